"""What every step does around its own work: a log, a plain word on failure, a stamp on success."""

import logging
import multiprocessing
import os
import runpy
import sys
import threading
import time
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from mixlab.errors import InputError
from mixlab.layout import STATE
from mixlab.startup import finish_starting
from mixlab.workflow.stamps import write_stamp

FAILED = "FAILED: "


@dataclass(frozen=True)
class Task:
    """A job's folder and its settings, which are read as `task["name"]`."""

    folder: Path
    settings: dict[str, Any]
    fingerprint: str
    script: Path
    stamp: Path
    log: Path

    def __getitem__(self, name: str) -> Any:
        return self.settings[name]

    @property
    def dataset_folder(self) -> Path:
        return Path(*self.folder.parts[:2])


def perform(task: Task, inputs: list[str], extras: dict[str, Any]) -> None:
    """The whole life of a job's process."""
    threading.Thread(target=_end_with_snakemake, daemon=True).start()
    # The same job of a killed run may still be alive on another host.
    with FileLock(STATE / "locks" / "-".join(task.stamp.parts)):
        _send_output_to(task.log)
        try:
            run = runpy.run_path(str(task.script))["run"]
            imports = time.process_time()
            finish_starting()
            run(task, **extras)
            print(f"Finished in {time.process_time():.2f} CPU s, {imports:.2f} of them on imports")
            write_stamp(task.stamp, task.fingerprint, inputs)
        except Exception as error:
            print(describe_failure(error), file=sys.stderr)
            sys.exit(1)
        finally:
            # An estimator's idle worker processes would keep this one from ending.
            for child in multiprocessing.active_children():
                child.terminate()


def describe_failure(error: Exception) -> str:
    """The end of a failed job's log. The run's summary shows its last line."""
    reason = " ".join(str(error).split())
    if isinstance(error, InputError):
        return FAILED + reason
    if isinstance(error, MemoryError):
        reason = f"out of memory. {reason}"
    return f"{''.join(traceback.format_exception(error))}{FAILED}{type(error).__name__}: {reason}"


def _send_output_to(log: Path) -> None:
    with log.open("w") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("mixlab").setLevel(logging.INFO)
    logging.getLogger("mixlab").info("Started")


def _end_with_snakemake() -> None:
    """A job would otherwise outlive a killed Snakemake, and write beside the next run's."""
    if snakemake := multiprocessing.parent_process():
        snakemake.join()
        os._exit(1)
