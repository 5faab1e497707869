"""Gather a dataset's jobs into its predictions, metrics, comparison and stability tables."""

from mixlab.training.dataset import DatasetResults, gather, write_tables
from mixlab.workflow.step import Task


def run(task: Task) -> None:
    results = DatasetResults(task.folder)
    tables = gather([results.job(model, seed) for model, seed in task["jobs"]])
    write_tables(task.folder, tables, results.table.synthetic)
