"""Tune, evaluate and explain one model on one split."""

from mixlab.data.splits import Split
from mixlab.data.table import Table
from mixlab.training.single import Training
from mixlab.tuning.checkpoint import Checkpoint
from mixlab.workflow.step import Task


def run(task: Task) -> None:
    recipe = task["recipe"]
    table, split = Table.load(task.dataset_folder), Split.load(task.dataset_folder, recipe.seed)
    Training(table, split, recipe).run(task.folder, Checkpoint(task["checkpoint"]))
