"""Running a rule's script in a process of its own.

`script:` would do, but importing the libraries takes longer than most jobs. So on Linux each
process is forked from a server that has imported them once. Nothing else depends on the fork.
"""

import logging
import multiprocessing
import os
import runpy
import signal
import sys
import tempfile
import time
import traceback
from multiprocessing.connection import wait
from pathlib import Path
from threading import Event, Lock, Semaphore, Thread, current_thread, main_thread
from types import SimpleNamespace
from typing import Any

from filelock import FileLock
from snakemake.utils import available_cpu_count

from mixlab.errors import InputError
from mixlab.layout import STATE
from mixlab.startup import finish_starting
from mixlab.workflow.fingerprint import SCRIPTS
from snakemake_logger_plugin_mixlab import FAILED

# A rule's named inputs or outputs, each a path or a list of paths.
Files = SimpleNamespace
THREAD_LIMITS = [f"{name}_NUM_THREADS" for name in ("OMP", "OPENBLAS", "MKL")]
# A user's own estimator may start threads on import, which a fork would lose.
SAFE_TO_FORK = {"mixlab", "sklearn", "xgboost", "lightgbm", "catboost", "shap"}
# macOS's libraries do not survive a fork, and the server's socket needs a short path.
CAN_FORK = sys.platform == "linux" and len(os.fsencode(tempfile.gettempdir())) <= 70

_context: Any = multiprocessing.get_context("forkserver" if CAN_FORK else "spawn")
# More jobs than the machine has cores would only evict each other from its caches.
_free_core = Semaphore(available_cpu_count())
# Starting a process polls the others, and an exit code can be read only once.
_polling = Lock()
interrupted = Event()


def preload(rules: set[str], modules: set[str]) -> None:
    """Have the server import these rules' scripts and these libraries."""
    if CAN_FORK:
        scripts = [f"{rule}.py" for rule in rules if (SCRIPTS / f"{rule}.py").exists()]
        safe = [name for name in modules if name.partition(".")[0] in SAFE_TO_FORK]
        os.environ["MIXLAB_PRELOAD"] = " ".join(sorted(scripts) + sorted(safe))
        # Each job first reads the program that its parent runs, which imports Snakemake.
        _context.set_forkserver_preload(["snakemake.cli", "mixlab.workflow.preload"])


def watch_for_ctrl_c() -> None:
    """Jobs that are waiting for a core would otherwise start after it."""

    def note(*details: Any) -> None:
        interrupted.set()
        signal.default_int_handler(*details)

    heeded = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if heeded and current_thread() is main_thread():
        signal.signal(signal.SIGINT, note)


def run_script(script: str, input: Any, output: Any, log: Any, settings: dict[str, Any]) -> None:
    """Call `main(input, output, **settings)` of a script in workflow_scripts/jobs/."""
    os.environ.update(dict.fromkeys([*THREAD_LIMITS, "VECLIB_MAXIMUM_THREADS"], "1"))
    arguments = {"input": _paths(input), "output": _paths(output), **settings}
    job = _context.Process(target=_work, args=(SCRIPTS / script, arguments, Path(log[0])))
    try:
        with _free_core:
            _see_through(job)
    finally:
        if interrupted.is_set() and job.exitcode != 0:
            raise KeyboardInterrupt  # which Snakemake does not count as a failure
    if job.exitcode:
        with Path(log[0]).open("a+", encoding="utf-8", errors="replace") as file:
            file.seek(0)
            if FAILED not in file.read():
                cause = "It crashed, or was killed from outside: most often for lack of memory."
                print(f"\n{FAILED}{cause}", file=file)
        raise ChildProcessError(f"{FAILED}see {log[0]}")


def _see_through(job: Any) -> None:
    with _polling:
        if interrupted.is_set():
            return
        job.start()
    if interrupted.is_set():  # the Ctrl-C came while it waited for the server, and so missed it
        job.terminate()
    wait([job.sentinel])
    with _polling:
        job.join()


def _paths(files: Any) -> Files:
    named = files.items()
    return Files(**{k: Path(v) if isinstance(v, str) else [*map(Path, v)] for k, v in named})


def _work(script: Path, arguments: dict[str, Any], log: Path) -> None:
    """The whole life of a job's process."""
    Thread(target=_end_with_snakemake, daemon=True).start()
    # The same job of a killed run may still be alive on another host.
    with FileLock(STATE / "locks" / "-".join(log.parts)):
        with log.open("w") as file:
            for stream in (sys.stdout, sys.stderr):
                os.dup2(file.fileno(), stream.fileno())
        logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
        logging.getLogger("mixlab").setLevel(logging.INFO)
        logging.getLogger("mixlab").info("Started")
        try:
            main, imports = runpy.run_path(str(script))["main"], time.process_time()
            finish_starting()
            main(**arguments)
            print(f"Finished in {time.process_time():.2f} CPU s, {imports:.2f} of them on imports")
        except Exception as error:
            reason = " ".join(str(error).split())
            if not isinstance(error, InputError):
                traceback.print_exc()
                kind = "out of memory" if isinstance(error, MemoryError) else type(error).__name__
                reason = f"{kind}: {reason}"
            sys.exit(FAILED + reason)
        finally:
            # An estimator's idle worker processes would keep this one from ending.
            for child in multiprocessing.active_children():
                child.terminate()


def _end_with_snakemake() -> None:
    """A job would otherwise outlive a killed Snakemake, and write beside the next run's."""
    if snakemake := multiprocessing.parent_process():
        snakemake.join()
        os._exit(1)
