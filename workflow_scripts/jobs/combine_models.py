"""Build an ensemble from its members' finished jobs."""

from mixlab.config.recipe import EnsembleRecipe
from mixlab.data.splits import Split
from mixlab.training.combined import Combination
from mixlab.training.dataset import DatasetResults
from mixlab.workflow.processes import Files


def main(input: Files, output: Files, recipe: EnsembleRecipe, seed: int) -> None:
    results = DatasetResults(input.table.parent)
    members = [results.job(member, seed) for member in recipe.members]
    combination = Combination(results.table, Split.load(results.folder, seed), recipe, members)
    combination.run(output.predictions.parent)
