"""The start and the end of a run."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from filelock import FileLock, Timeout
from snakemake.utils import available_cpu_count

from mixlab.layout import STATE
from mixlab.startup import finish_starting
from mixlab.workflow.console import Progress, show_failures, show_leaderboard
from mixlab.workflow.logbook import Logbook
from mixlab.workflow.plan import Plan
from mixlab.workflow.stamps import level_dates
from mixlab.workflow.workers import Workers


class Run:
    def __init__(self, plan: Plan, *, in_charge: bool) -> None:
        """A Snakemake that runs a single job on a cluster's node is not `in_charge`."""
        self.plan, self.logbook, self.progress = plan, Logbook(plan), Progress()
        self.workers = Workers(available_cpu_count(), interrupted=lambda: self.progress.interrupted)
        # The system frees this lock however the run ends; Snakemake's own outlives a kill.
        self._lock = FileLock(STATE / "locks" / "run", timeout=0, thread_local=False)
        if in_charge:
            with suppress(Timeout), self._lock:  # a dry run may look on while another works
                level_dates()
            self.logbook.take_stock()

    def start(self, logger: Any, jobs: Iterable[Any]) -> None:
        try:
            self._lock.acquire()
        except Timeout:
            message = "Another run is already working in this folder. Wait for it, or stop it."
            raise SystemExit(message) from None
        finish_starting()
        steps = [job for job in jobs if "task" in job.params.keys()]  # noqa: SIM118
        models = {job.wildcards.get("model") for job in steps} - {None}
        self.workers.preload({job.params.task.script for job in steps}, self.plan.libraries(models))
        for handler in logger.handlers:
            if not isinstance(handler, logging.FileHandler):
                handler.filters.insert(0, self.progress)

    def succeed(self, complete: bool) -> None:
        """`complete` is false when the user asked for only some of the jobs."""
        if not self.logbook.fault:
            self.logbook.take_stock()  # now, while MLflow is loaded, to spare the next start
        if complete:
            show_leaderboard(self.plan, self.logbook.fault)

    def fail(self) -> None:
        show_failures(self.progress)
