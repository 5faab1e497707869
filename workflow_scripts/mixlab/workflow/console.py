"""What a run shows: a line for each finished job, then the leaderboard or what failed."""

import logging
import os
import shlex
import shutil
import sys
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table

from mixlab.layout import REPORT, RESULTS
from mixlab.tracking.location import redact, team_uri
from mixlab.training.dataset import DatasetResults
from mixlab.workflow.environment import COMMAND
from mixlab.workflow.plan import Plan
from mixlab.workflow.step import FAILED

ROUTINE = (
    "Select jobs",
    "Execute ",
    "Shutting down",
    "RuleException",
    "Removing output files",
    "Exiting because",
)
REPLACED_EVENTS = ("job_", "progress", "shellcmd")
INTERRUPTED = ("Terminating processes", "Will exit after")
UI = "mixlab ui, or mlflow ui, under 'Model training'"
FULL_DISK_BYTES = 2_000_000


class Progress(logging.Filter):
    """Shortens Snakemake's messages on the terminal, and notes which jobs fail.

    Snakemake's own log file keeps every message whole.
    """

    def __init__(self) -> None:
        super().__init__()
        self.names: dict[int, str] = {}
        self.failed: dict[int, Any] = {}
        self.interrupted = False
        self._finished = ""

    def filter(self, record: Any) -> bool:
        event, message = getattr(getattr(record, "event", None), "value", ""), str(record.msg)
        if event == "job_info":
            self.names[record.jobid] = " ".join([record.rule_name, *record.wildcards.values()])
        elif event == "job_finished":
            self._finished = self.names.get(record.job_id, "")
            self.failed.pop(record.job_id, None)  # a retry has mended it
        elif event == "progress":
            print(f"[{record.done:>4}/{record.total}] {self._finished}", file=sys.stderr)
        elif event == "job_error" and not self.interrupted and record.jobid not in self.failed:
            self.failed[record.jobid] = record
            print(f"{FAILED}{self.names.get(record.jobid)}", file=sys.stderr)
        elif message.startswith(INTERRUPTED):
            self.interrupted = True
        return not (event.startswith(REPLACED_EVENTS) or message.startswith(ROUTINE))


def show_failures(progress: Progress) -> None:
    if progress.interrupted:
        print(f"\nStopped. To carry on from here:\n  {_command()}", file=sys.stderr)
        return
    by_cause = defaultdict(list)
    for jobid, record in progress.failed.items():
        by_cause[_cause(Path(record.log[0]))].append((progress.names.get(jobid), record))
    if not by_cause:
        return
    lines = [f"\n{len(progress.failed)} failed. The jobs that do not depend on them finished."]
    for cause, jobs in by_cause.items():
        lines.append(f"\n{cause}")
        lines += [f"  {name}  (log: {record.log[0]})" for name, record in jobs]
    lines.append(f"\nThis reruns what failed and what depends on it, and no more:\n  {_command()}")
    print("\n".join(lines), file=sys.stderr)


def show_leaderboard(plan: Plan, tracking_fault: str | None) -> None:
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    for dataset in plan.datasets:
        console.print()
        console.print(_leaderboard(plan, dataset))
    console.print(f"\nReport:  {REPORT}\nTables and figures:  {RESULTS}/<dataset>/")
    if tracking_fault:
        missed = ", ".join(plan.datasets)
        console.print(f"Not logged to MLflow: the new results of {missed}. {tracking_fault}")
        console.print("The next run that reaches it logs them, without training.")
    else:
        console.print(f"MLflow runs:  {redact(team_uri() or UI)}")


def _leaderboard(plan: Plan, dataset: str) -> Table:
    entry, schema = plan.config.datasets[dataset], plan.tables[dataset].schema
    name = f"{dataset} (synthetic data)" if entry.synthetic else dataset
    seeds = ", ".join(map(str, plan.config.seeds_of(dataset)))
    how = f"Tested by {entry.split}; {plan.config.budget_of(dataset)} budget; seeds {seeds}"
    title = f"{name}: {schema.label(schema.target)}\n{how}"
    table = Table("Model", title=title, title_justify="left", box=None, min_width=78)
    for heading in ("CV RMSE", "Test RMSE", "SD", "Test R2", "Coverage"):
        table.add_column(heading, justify="right")
    for row in DatasetResults(RESULTS / dataset).read("comparison").itertuples():
        figures = [f"{value:#.4g}" for value in (row.cv_rmse, row.test_rmse, row.test_rmse_sd)]
        cells = [*figures, f"{row.test_r2:.3f}", f"{row.coverage:.0%}"]
        label = row.model + (" (best by CV)" if row.best else "")
        table.add_row(label, *(cell.replace("nan", "") for cell in cells))
    return table


def _cause(log: Path) -> str:
    lines = log.read_text(errors="replace").splitlines() if log.exists() else []
    if reasons := [line for line in lines if line.startswith(FAILED)]:
        return reasons[-1].removeprefix(FAILED)
    if shutil.disk_usage(".").free < FULL_DISK_BYTES:
        return "No space left on the disk."
    if not lines:
        return "It could not start: the reason is printed above."
    return "It crashed, or was killed from outside: most often for running out of memory."


def _command() -> str:
    """As it was typed, less any flag that would force finished jobs to run again."""
    typed = shlex.split(os.environ.get(COMMAND, "")) or ["snakemake", *sys.argv[1:]]
    forcing = ArgumentParser(add_help=False, allow_abbrev=False)
    forcing.add_argument("--forcerun", "-R", nargs="*")
    forcing.add_argument("--forceall", "-F", "--force", "-f", action="store_true")
    return shlex.join(forcing.parse_known_args(typed)[1])
