"""Write one dataset's figures, tables and workbook, and its chapter of the report."""

from mixlab.analysis.dataset import DatasetAnalysis
from mixlab.analysis.protocol import Protocol
from mixlab.config.outputs import Outputs
from mixlab.report.chapter import write_chapter
from mixlab.training.dataset import DatasetResults
from mixlab.workflow.processes import Files


def main(input: Files, output: Files, protocol: Protocol, outputs: Outputs) -> None:
    write_chapter(DatasetAnalysis(DatasetResults(input.table.parent), protocol), outputs)
