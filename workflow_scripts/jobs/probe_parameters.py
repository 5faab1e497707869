"""Search a grid at random, and nudge an optimum, on the first seed's folds."""

from mixlab.config.dataset import Sensitivity
from mixlab.config.recipe import Recipe
from mixlab.data.splits import Split
from mixlab.training.dataset import DatasetResults, write_tables
from mixlab.training.probes import probe
from mixlab.workflow.processes import Files


def main(
    input: Files,
    output: Files,
    seed: int,
    recipes: dict[str, Recipe],
    grids: dict[str, dict[str, list]],
    sensitivity: Sensitivity | None,
) -> None:
    results = DatasetResults(input.table.parent)
    tables = probe(results, Split.load(results.folder, seed), recipes, grids, sensitivity)
    write_tables(output.sensitivity.parent, tables, results.table.synthetic)
