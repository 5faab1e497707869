"""From a dataset's entry in the config to its table."""

import pandas as pd

from mixlab.config.table import TableSpec
from mixlab.data.entry import named_columns, respell, study_labels
from mixlab.data.selection import select_columns
from mixlab.data.table import Table
from mixlab.errors import InputError
from mixlab.reading.sheet import Sheet, read_sheet
from mixlab.reading.values import label

MIN_ROWS = 20
MIN_GROUPS = {"mix": ("mixes", 8), "study": ("studies", 4)}


def load_table(spec: TableSpec) -> Table:
    """Read the file and match the entry to its columns. An InputError starts with the wrong key."""
    return build_table(*open_sheet(spec))


def open_sheet(spec: TableSpec) -> tuple[Sheet, TableSpec]:
    """The rows of the file that have a target, and the entry in the file's own spelling."""
    wanted = [name for names in named_columns(spec).values() for name in names]
    sheet = read_sheet(spec.file, spec.sheet, spec.encoding, wanted)
    spec = respell(spec, list(sheet.cells))
    sheet.skip_remarks(headings=study_labels(spec))
    target = sheet.column(spec.target)
    target.require_numbers("target")
    sheet.skip(target.cells.index[~target.filled], f"with no '{spec.target}'")
    if sheet.cells.empty:
        raise InputError(f"target: no row of {spec.file} has a number under '{spec.target}'.")
    return sheet, spec


def build_table(sheet: Sheet, spec: TableSpec) -> Table:
    """The table that an entry describes, from a sheet that is open already."""
    chosen = select_columns(sheet, spec)
    if spec.drop_incomplete:
        sheet.skip(chosen.frame.index[chosen.frame.isna().any(axis=1)], "with a blank input")
    left_out = [f"Left out '{name}': {reason}." for name, reason in chosen.left_out.items()]
    return Table(
        chosen.frame.loc[sheet.cells.index].reset_index(drop=True),
        chosen.schema,
        _studies(sheet, spec.study) if spec.study else None,
        [*sheet.notices, *left_out, *chosen.notices],
    )


def require_trainable(table: Table, split: str, folds: int) -> None:
    """Refuse a table that is too small to test a model on, or has nothing to predict."""
    rows, needed, target = len(table.frame), max(MIN_ROWS, 2 * folds), table.schema.target
    if rows < needed:
        raise InputError(
            f"file: too few rows. {rows} have a '{target}', and training needs at least {needed}."
        )
    if table.target.nunique() == 1:
        raise InputError(f"target: '{target}' is constant: {table.target[0]:g} in every row.")
    if split in MIN_GROUPS:
        plural, needed = MIN_GROUPS[split]
        if (groups := len(set(table.groups(split)))) < needed:
            raise InputError(
                f"split: too few {plural}. The table has {groups}, and testing on {plural} that "
                f"the model has not seen needs at least {needed}."
            )


def _studies(sheet: Sheet, names: list[str]) -> pd.Series:
    parts = [sheet.column(name).values().map(label).tolist() for name in names]
    return pd.Series([" / ".join(row) for row in zip(*parts, strict=True)])
