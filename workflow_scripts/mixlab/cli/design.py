"""`mixlab design`: the mixes of least CO2 that meet a strength."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mixlab.cli import mix_options as options
from mixlab.cli.outputs import OutputGuard
from mixlab.decisions.trade import Trade

if TYPE_CHECKING:
    import pandas as pd


def design(
    dataset: options.Dataset,
    target: Annotated[float, typer.Option(help="The strength that the lower bound must meet.")],
    age: Annotated[float | None, typer.Option(help="When it must. Default: 28 days.")] = None,
    trade: Annotated[Trade | None, typer.Option(help="What to weigh against CO2.")] = None,
    values: options.Values = None,
    row: options.Row = None,
    same_materials: options.SameMaterials = False,
    output: options.Output = None,
    force: options.Force = False,
    project: options.Project = Path(),
) -> None:
    """Propose the mixes of least CO2 that meet a strength.

    Fix an ingredient with --set slag=0, or bound it with --set cement=250..400. Properties of
    the materials are held at what --set gives, or else at those of --row, or of the best tested
    mix. The table and its plot go to results/DATASET/decisions/, or to --output.
    """
    predictor = options.open_predictor(dataset, project)
    guard = OutputGuard(project, force)
    path = options.decision_file(output, guard, predictor.name, "design")

    from mixlab.decisions import design as decisions
    from mixlab.decisions.brief import Brief
    from mixlab.decisions.ingredients import load_materials
    from mixlab.figures.decisions import trade_off

    brief = Brief(target, age, options.parse_values(values), row, trade, same_materials)
    found = decisions.design(predictor, load_materials(project), brief, _progress)
    typer.echo(f"Mixes for {found.goal}")
    _print_table(found.summary())
    options.print_notes(found.notes)
    options.write_decision(path, found.table(), trade_off(found), predictor.synthetic, guard)


def _progress(rounds: range) -> Iterator[int]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    yield from track(
        rounds, "Searching", console=console, transient=True, disable=not console.is_terminal
    )


def _print_table(summary: "pd.DataFrame") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    mixes = [Column("\n".join(name.split(maxsplit=1)), justify="right") for name in summary]
    table = Table("", *mixes, box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    for line in summary.itertuples():
        table.add_row(*line)
    # Wider than a narrow terminal, where numbers would otherwise be cut short.
    Console(markup=False, emoji=False, highlight=False, width=200).print(table)
