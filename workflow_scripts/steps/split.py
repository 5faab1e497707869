"""Draw one seed's test rows and inner folds, once for all models."""

from mixlab.data.splits import make_split
from mixlab.data.table import Table
from mixlab.workflow.step import Task


def run(task: Task) -> None:
    table = Table.load(task.dataset_folder)
    make_split(table, **task["split"]).save(task.dataset_folder, task["split"]["seed"])
