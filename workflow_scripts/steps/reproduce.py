"""Set each figure that a paper prints beside the one that its protocol gives here."""

from mixlab.analysis.reproduction import Reproduction
from mixlab.files import write_csv
from mixlab.training.dataset import DatasetResults
from mixlab.workflow.step import Task


def run(task: Task) -> None:
    reproduction = Reproduction(DatasetResults(task.folder), task["seed"], task["strata"])
    write_csv(task.folder / "reproduction.csv", reproduction.compare(task["blocks"]))
