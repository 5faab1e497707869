"""Read the user's file into the table that every other step starts from."""

from dataclasses import replace

from mixlab.config.dataset import Dataset
from mixlab.data.loading import load_table
from mixlab.workflow.step import Task

# These must not stand beside a new table, should the run fail before it has replaced them.
FROM_THE_OLD_TABLE = (
    *("predictions", "metrics", "residuals", "importance", "timings", "comparison", "stability"),
    *("grid_search", "sensitivity", "errors", "reproduction"),
)


def run(task: Task, entry: Dataset) -> None:
    table = replace(load_table(entry), synthetic=task["synthetic"])
    print(*table.notices, sep="\n")
    for name in FROM_THE_OLD_TABLE:
        (task.folder / f"{name}.csv").unlink(missing_ok=True)
    table.save(task.folder)
