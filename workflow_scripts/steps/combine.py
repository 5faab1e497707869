"""Build an ensemble from its members' finished jobs."""

from mixlab.data.splits import Split
from mixlab.training.combined import Combination
from mixlab.training.dataset import DatasetResults
from mixlab.workflow.step import Task


def run(task: Task) -> None:
    recipe, seed, results = task["recipe"], task["seed"], DatasetResults(task.dataset_folder)
    members = [results.job(member, seed) for member in recipe.members]
    Combination(results.table, Split.load(results.folder, seed), recipe, members).run(task.folder)
