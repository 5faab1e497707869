"""Write one dataset's figures, tables and workbook, and its chapter of the report."""

from mixlab.analysis.dataset import DatasetAnalysis
from mixlab.report.chapter import Chapter
from mixlab.training.dataset import DatasetResults
from mixlab.workflow.step import Task


def run(task: Task) -> None:
    Chapter(DatasetAnalysis(DatasetResults(task.folder), task["protocol"]), task["outputs"]).write()
