"""From a dataset's entry in the config to its table."""

from mixlab.concrete.kinds import Kind
from mixlab.config.table import TableSpec
from mixlab.data.building import build_table
from mixlab.data.table import Table
from mixlab.errors import InputError
from mixlab.proposing.entry import (
    Proposal,
    propose,
    target_property,
    with_study,
    with_study_materials,
)
from mixlab.proposing.wide import entries_for
from mixlab.reading.sheet import Sheet, read_sheet
from mixlab.reading.stated import named_columns, respell, stated_columns

# For a predictor, and for comparing models on rows that they have not seen.
FEWEST_MIXES = 3
MIN_ROWS, MIN_MIXES, MIN_STUDIES = 20, 8, 4


def load_table(spec: TableSpec) -> Table:
    """The entry's table. An InputError starts with the wrong key."""
    sheet = _open(spec, [])
    if not spec.stack:
        spec = entries_for(sheet, spec, [spec.target])[0]
    return _read(sheet, respell(spec, list(sheet.cells)))[1]


def propose_tables(
    spec: TableSpec, targets: list[str], sheet: Sheet | None = None
) -> list[tuple[Proposal, Table]]:
    """For a new file: a complete entry and its table for each quantity among the targets."""
    sheet, found = sheet or _open(spec, targets), []
    for entry in entries_for(sheet, spec, targets):
        entry = with_study_materials(sheet, respell(entry, list(sheet.cells)))
        if "property" not in spec.model_fields_set:
            entry = entry.model_copy(update={"property": target_property(sheet, entry).name})
        found.append(_read(sheet.copy(), entry))
    return found


def require_fittable(table: Table) -> None:
    """Refuse a table that is too small even for a predictor, or has nothing to predict."""
    mixes, target = table.mixes.nunique(), table.schema.target
    if mixes < FEWEST_MIXES and len(table.frame) < MIN_ROWS:
        raise InputError(
            f"file: too few mixes. The table has {mixes}, and a predictor needs {FEWEST_MIXES}. "
            f"`mixlab calibrate` takes a single result.{_advice(table)}"
        )
    if table.target.nunique() == 1:
        raise InputError(f"target: '{target}' is constant: {table.target[0]:g} in every row.")


def is_small(table: Table, split: str, folds: int) -> bool:
    """Whether it is too small to spare rows for testing, so that models cannot be compared."""
    few_mixes = split != "row" and table.mixes.nunique() < MIN_MIXES
    return few_mixes or len(table.frame) < max(MIN_ROWS, 2 * folds)


def require_trainable(table: Table, split: str, folds: int) -> None:
    """Refuse a table that gives no predictor, or cannot be split as asked."""
    require_fittable(table)
    if split != "row" and (mixes := table.mixes.nunique()) < FEWEST_MIXES:
        raise InputError(
            f"split: too few mixes. The table has {mixes}, and testing on mixes that the model "
            f"has not seen needs at least {FEWEST_MIXES}.{_advice(table)}"
        )
    if split == "study" and (studies := len(set(table.groups(split)))) < MIN_STUDIES:
        raise InputError(
            f"split: too few studies. The table has {studies}, and testing on studies that the "
            f"model has not seen needs at least {MIN_STUDIES}."
        )


def _advice(table: Table) -> str:
    mixes = table.mixes.to_numpy()
    others = [name for name in table.schema.inputs if name != table.schema.time]
    varied = [name for name in others if table.frame[name].groupby(mixes).nunique().max() > 1]
    if not varied:
        return ""
    return (
        f" If {' or '.join(map(repr, varied[:5]))} makes another mix, give it the kind "
        "`ingredient`, as with --kind ingredient=COLUMN."
    )


def _open(spec: TableSpec, targets: list[str]) -> Sheet:
    wanted = [*targets, *(name for names in named_columns(spec).values() for name in names)]
    return read_sheet(spec.file, spec.sheet, spec.encoding, list(dict.fromkeys(wanted)))


def _read(sheet: Sheet, spec: TableSpec) -> tuple[Proposal, Table]:
    spec = with_study(sheet, spec)
    stated = stated_columns(spec, spec.study)
    sheet.skip_remarks([name for name, column in stated.items() if column.kind == Kind.study])
    _skip_rows_without_results(sheet, spec)
    proposal = propose(sheet, spec)
    of_a_mix = (Kind.ingredient, Kind.material)
    described = [n for n, c in proposal.spec.columns.items() if c.is_input and c.kind in of_a_mix]
    if sheet.repeat_above(described):
        proposal = propose(sheet, spec)
    return proposal, build_table(sheet, proposal)


def _skip_rows_without_results(sheet: Sheet, spec: TableSpec) -> None:
    """A row with only another dataset's result stays for now, since its mix counts in the split."""
    own, others = list(spec.stack or [spec.target]), spec.split_with
    if not sheet.filled(own).any():
        raise InputError(f"target: no row of {spec.file} has a number under '{spec.target}'.")
    sheet.skip(sheet.cells.index[~sheet.filled([*own, *others])], f"with no '{spec.target}'")
