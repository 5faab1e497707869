"""Gather a dataset's jobs into its predictions, metrics, comparison and stability tables."""

from mixlab.training.dataset import DatasetResults, gather, write_tables
from mixlab.workflow.processes import Files


def main(input: Files, output: Files, jobs: list[tuple[str, int]]) -> None:
    results = DatasetResults(input.table.parent)
    tables = gather([results.job(model, seed) for model, seed in jobs])
    write_tables(output.comparison.parent, tables, results.table.synthetic)
