"""Bind the datasets' chapters into one page."""

from mixlab.layout import REPORT
from mixlab.report.page import write_page
from mixlab.workflow.step import Task


def run(task: Task) -> None:
    write_page(REPORT, [task.folder / dataset for dataset in task["datasets"]])
