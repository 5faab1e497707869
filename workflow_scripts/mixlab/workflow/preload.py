"""The server from which jobs are forked imports this, and with it all that they will need."""

import json
import os
import runpy
import sys
import time
from contextlib import suppress
from importlib import import_module

from mixlab.files import write_text
from mixlab.layout import LOGS
from mixlab.versions import library_versions
from mixlab.workflow.environment import PRELOAD

scripts, modules = json.loads(os.environ[PRELOAD])
try:
    for load, names in ((runpy.run_path, scripts), (import_module, modules)):
        for name in names:
            with suppress(Exception):  # the job that needs it fails in its turn, and says why
                load(name)
except KeyboardInterrupt:
    sys.exit(1)
library_versions()
write_text(
    LOGS / "imports.log", f"Imported the jobs' libraries in {time.process_time():.2f} CPU s\n"
)
