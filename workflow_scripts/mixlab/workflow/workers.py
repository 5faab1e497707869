"""A process for each job, forked from a server that has imported the libraries once for all.

Importing them takes longer than most jobs do. A job still has its process to itself, so a crash
or a kill costs that job alone.
"""

import atexit
import json
import multiprocessing
import os
import sys
import tempfile
from collections.abc import Callable, Iterable
from multiprocessing.connection import wait
from pathlib import Path
from threading import Lock, Semaphore
from typing import Any

from mixlab.workflow.environment import PRELOAD
from mixlab.workflow.step import Task, perform

THREAD_LIMITS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
# A user's own estimator may start threads on import, which a fork would lose.
SAFE_TO_FORK = {"mixlab", "sklearn", "xgboost", "lightgbm", "catboost", "shap"}
# The server's socket lies two names below the temporary folder, in a path of at most 108 bytes.
LONGEST_FOLDER = 70
# macOS's system libraries do not survive a fork, and Windows has none.
CAN_FORK = sys.platform == "linux" and len(os.fsencode(tempfile.gettempdir())) <= LONGEST_FOLDER


class Workers:
    def __init__(self, cores: int, interrupted: Callable[[], bool]) -> None:
        # More jobs than the machine has cores would only evict each other from its caches.
        self._free_core = Semaphore(cores)
        self._interrupted = interrupted
        self._context: Any = multiprocessing.get_context("forkserver" if CAN_FORK else "spawn")
        # Starting a process polls the others, and an exit code can be read only once.
        self._polling = Lock()
        os.environ.update(dict.fromkeys(THREAD_LIMITS, "1"))

    def preload(self, scripts: Iterable[Path], modules: Iterable[str]) -> None:
        """Name what the coming jobs will import."""
        if not CAN_FORK:
            return
        safe = [name for name in modules if name.partition(".")[0] in SAFE_TO_FORK]
        # Each job first reads the program that its parent runs, which imports this.
        safe.append("snakemake.cli")
        os.environ[PRELOAD] = json.dumps([sorted(map(str, scripts)), sorted(safe)])
        self._context.set_forkserver_preload(["mixlab.workflow.preload"])
        atexit.register(_stop_server)

    def run(self, task: Task, inputs: Iterable[str], **extras: Any) -> None:
        """Call the task's step with these extras, which are no part of its fingerprint."""
        job = self._context.Process(target=perform, args=(task, list(map(str, inputs)), extras))
        with self._free_core:
            self._see_through(job)
        if job.exitcode:
            raise ChildProcessError(f"It ended with code {job.exitcode}: see {task.log}")

    def _see_through(self, job: Any) -> None:
        with self._polling:
            if self._interrupted():
                raise ChildProcessError("The run was stopped before this job started.")
            job.start()
        if self._interrupted():  # a Ctrl-C came while it waited for the server, and so missed it
            job.terminate()
        wait([job.sentinel])
        with self._polling:
            job.join()


def _stop_server() -> None:
    """Unless Snakemake waits for the server, `time snakemake` leaves out all the jobs' CPU."""
    from multiprocessing.forkserver import _forkserver

    _forkserver._stop()  # type: ignore[attr-defined]
