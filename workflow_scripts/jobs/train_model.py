"""Tune, evaluate and explain one model on one split."""

from pathlib import Path

from mixlab.config.recipe import Recipe
from mixlab.data.splits import Split
from mixlab.data.table import Table
from mixlab.training.single import Training
from mixlab.tuning.checkpoint import Checkpoint
from mixlab.workflow.processes import Files


def main(input: Files, output: Files, recipe: Recipe, checkpoint: str) -> None:
    table, split = Table.load(input.table.parent), Split.load(input.table.parent, recipe.seed)
    Training(table, split, recipe).run(output.predictions.parent, Checkpoint(Path(checkpoint)))
