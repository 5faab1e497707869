"""The server from which jobs are forked imports this, and with it all that they will need."""

import os
import runpy
import time
from contextlib import suppress
from importlib import import_module

from mixlab.files import write_text
from mixlab.layout import LOGS
from mixlab.versions import library_versions
from mixlab.workflow.fingerprint import SCRIPTS

try:
    for name in os.environ["MIXLAB_PRELOAD"].split():
        with suppress(Exception):  # the job that needs it fails in its turn, and says why
            runpy.run_path(str(SCRIPTS / name)) if name.endswith(".py") else import_module(name)
except KeyboardInterrupt:
    raise SystemExit(1) from None
library_versions()
write_text(LOGS / "imports.log", f"Imported the libraries in {time.process_time():.2f} CPU s\n")
