"""Bind the datasets' chapters into one page."""

from mixlab.report.page import write_page
from mixlab.workflow.processes import Files


def main(input: Files, output: Files) -> None:
    write_page(output.report, [chapter.parent for chapter in input.chapters])
