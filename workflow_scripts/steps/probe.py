"""Search a grid at random, and nudge an optimum, on the first seed's folds."""

from mixlab.data.splits import Split
from mixlab.training.dataset import DatasetResults, write_tables
from mixlab.training.probes import probe
from mixlab.workflow.step import Task


def run(task: Task) -> None:
    results = DatasetResults(task.folder)
    split = Split.load(task.folder, task["seed"])
    tables = probe(results, split, task["recipes"], task["grids"], task["sensitivity"])
    write_tables(task.folder, tables, results.table.synthetic)
