"""Draw one seed's test rows and inner folds, once for all models."""

from typing import Any

from mixlab.data.splits import make_split
from mixlab.data.table import Table
from mixlab.workflow.processes import Files


def main(input: Files, output: Files, split: dict[str, Any]) -> None:
    make_split(Table.load(input.table.parent), **split).save(input.table.parent, split["seed"])
