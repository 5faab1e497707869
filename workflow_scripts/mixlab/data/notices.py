"""What a user should know of how their columns were read."""

from collections.abc import Iterable, Iterator

from mixlab.data.inputs import Inputs
from mixlab.data.schema import Schema
from mixlab.proposing.entry import Proposal
from mixlab.reading.sheet import Sheet

MOST_LINES = 7
PLURALS = {"mix": "mixes", "study": "studies"}


def quoted(names: Iterable[str]) -> str:
    return ", ".join(f"'{name}'" for name in names)


def plural(noun: str) -> str:
    return PLURALS.get(noun, f"{noun}s")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def reading_notices(
    sheet: Sheet, proposal: Proposal, schema: Schema, inputs: Inputs
) -> Iterator[str]:
    if stack := proposal.spec.stack:
        yield f"Stacked {quoted(stack)} into '{schema.target}', one row for each result."
    yield from _on_columns(proposal, schema)
    yield from _on_cells(sheet, proposal, schema, inputs)


def _on_columns(proposal: Proposal, schema: Schema) -> Iterator[str]:
    left_out: dict[str, list[str]] = {}
    for name in proposal.spec.columns:
        if name not in (*schema.inputs, schema.target):
            left_out.setdefault(proposal.reasons[name], []).append(name)
    for reason, names in left_out.items():
        if len(names) > MOST_LINES:
            yield f"Left out {len(names)} columns, each since {reason}: {quoted(names)}."
        else:
            yield from (f"Left out '{name}': {reason}." for name in names)
    apart = " It does not tell mixes apart." if schema.of_mixes() else ""
    for name in schema.results:
        yield (
            f"Kept '{name}' as an input, though its kind is {proposal.spec.columns[name].kind}: "
            f"every prediction needs it measured or specified.{apart}"
        )
    if doubtful := [name for name in proposal.doubtful if name in schema.inputs]:
        yield (
            f"Could not tell the kind of {quoted(doubtful)}. Such a column is an input but does "
            "not tell mixes apart, which errs towards a larger error. If it is an ingredient, give "
            "it that `kind`. If it was measured on the concrete, it flatters the models: ignore it."
        )
    guessed = {name: schema.units[name] for name in proposal.guessed_units if name in schema.units}
    for unit in dict.fromkeys(guessed.values()):
        names = [name for name in guessed if guessed[name] == unit]
        yield f"Took {quoted(names)} to be in {unit}, since no header says."


def _on_cells(sheet: Sheet, proposal: Proposal, schema: Schema, inputs: Inputs) -> Iterator[str]:
    if zeros := inputs.none_used:
        count = sum(rows.sum() for rows in zeros.values())
        yield f"Read a blank or a dash as none in {quoted(zeros)} ({counted(count, 'cell')})."
    numeric = [name for name in inputs.frame if name not in schema.categorical]
    unknown = [name for name in numeric if inputs.frame[name].hasnans]
    if unknown and not proposal.spec.drop_incomplete:
        medians = ", ".join(f"'{name}' = {inputs.frame[name].median():.4g}" for name in unknown)
        yield f"An unknown value takes its column's median, fold by fold. Over all rows: {medians}."
    columns = {n: sheet.column(n) for n in [*numeric, *(proposal.spec.stack or [schema.target])]}
    for what, cells in (
        ("the number before a footnote mark or ±", {n: c.marked for n, c in columns.items()}),
        ("a range as its middle", {name: column.ranged for name, column in columns.items()}),
    ):
        if counts := {name: rows.sum() for name, rows in cells.items() if rows.any()}:
            yield f"Read {what} in {quoted(counts)} ({counted(sum(counts.values()), 'cell')})."
    for name in (name for name in schema.categorical if sheet.column(name).is_text):
        figures = inputs.frame[name].dropna().astype(str).str.match(r"[~≈<>≤≥]? ?-?\d")
        if figures.any():
            yield (
                f"Read '{name}' as categories: some cells hold figures, but most are not plain "
                "numbers. If it is a quantity, leave only the numbers."
            )
