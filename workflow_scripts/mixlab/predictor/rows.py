"""From a user's rows to checked inputs, with a note on all that was filled in or converted."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from mixlab.concrete.roles import AMOUNTS, EXPOSURE, TIME, USUAL_AGE
from mixlab.concrete.units import SHARES
from mixlab.data.inputs import read_inputs
from mixlab.data.schema import Schema
from mixlab.data.table import Table
from mixlab.errors import InputError
from mixlab.predictor.columns import find_inputs, input_named, missing_inputs, unit_in
from mixlab.predictor.derived import Derived
from mixlab.predictor.impossible import Limits
from mixlab.predictor.remarks import Remarks
from mixlab.proposing.ages import is_named_as_age
from mixlab.proposing.vocabulary import role_of
from mixlab.reading.column import Column
from mixlab.reading.names import MAX_NAME, fold
from mixlab.reading.sheet import Sheet
from mixlab.reading.values import category, label


@dataclass(frozen=True)
class CheckedRows:
    """A row with a fault is no possible mix."""

    inputs: pd.DataFrame
    faults: Remarks
    notes: Remarks
    # Why a row lies outside the data, whatever its inputs.
    outside: Remarks
    # The columns that tell these rows from others, and that the model has no input for.
    ignored: list[str]


class RowReader:
    def __init__(self, table: Table, derived: Derived) -> None:
        self.table, self.schema, self.derived = table, table.schema, derived
        self._limits = Limits(self.schema, derived.complete(table.inputs))

    def check(self, frame: pd.DataFrame) -> CheckedRows:
        faults, notes = Remarks(len(frame)), Remarks(len(frame))
        given = self.read(frame, faults, notes)
        faults.add(given.isna().all(axis=1) & ~faults.any(), "Every input is blank.")
        absent = {name: self._typical[name] for name in self.schema.optional() if name not in given}
        if absent:
            values = ", ".join(f"'{name}' = {_shown(value)}" for name, value in absent.items())
            notes.add(np.ones(len(frame), bool), f"Not given, so taken as typical: {values}.")
        given = given.assign(**absent).reindex(columns=self.schema.inputs)
        inputs = self.derived.complete(given)
        self._limits.check(inputs, faults)
        for name in given.columns[given.isna().any()]:
            unknown = inputs[name].isna()
            is_needed = self.schema.role(name) in (TIME, *EXPOSURE)
            if is_needed and not self.table.frame[name].hasnans:
                faults.add(unknown & ~faults.any(), f"'{name}' is blank.")
            notes.add(unknown, self._on_unknown(name))
            notes.add(given[name].isna() & ~unknown, f"'{name}' was worked out from its parts.")
        self.derived.check(inputs, self.derived.tolerances, notes)
        ignored = self._ignored(frame)
        return CheckedRows(inputs, faults, notes, on_ignoring(ignored, len(frame)), list(ignored))

    def read(self, frame: pd.DataFrame, faults: Remarks, notes: Remarks) -> pd.DataFrame:
        """The inputs that the frame has, in the table's units and spelling."""
        columns = self._columns(frame)
        given = read_columns(columns, self.schema, dict(self._other_units(columns)), faults, notes)
        return given.assign(
            **{n: self._spelt(given[n]) for n in self.schema.categorical if n in given}
        )

    def headings(self, sheet: Sheet) -> dict[str, str]:
        return {heading: name for name, heading in find_inputs(self.schema, sheet.cells).items()}

    def require_known(self, names: list[str]) -> None:
        for name in names:
            input_named(self.schema, name)

    def _columns(self, frame: pd.DataFrame) -> dict[str, Column]:
        names = [str(name) for name in frame]
        found = find_inputs(self.schema, names)
        optional = {*self.derived.columns, *self.schema.optional()}
        if missing := [n for n in self.schema.inputs if n not in found and n not in optional]:
            raise missing_inputs(
                self.schema, missing, [n for n in names if n not in found.values()]
            )
        for name in found.values():
            if names.count(name) > 1:
                raise InputError(f"Two columns are called '{name}'.")
        rows = frame.reset_index(drop=True)
        return {
            column: Column.typed(rows.iloc[:, names.index(name)], unit_in(name, column))
            for column, name in found.items()
        }

    def _ignored(self, frame: pd.DataFrame) -> dict[str, np.ndarray]:
        """The rows that use each ingredient, or an age, of which the model knows nothing."""
        ignored, used = {}, find_inputs(self.schema, map(str, frame)).values()
        for heading, cells in frame.items() if self.schema.has_recipe() else []:
            name = str(heading)[:MAX_NAME]
            role = role_of(name)
            if heading not in used and role in AMOUNTS and role not in self.schema.roles:
                ignored[name] = Column.typed(cells).readable() > 0
            elif heading not in used and not self.schema.time and is_named_as_age(name):
                ignored[name] = Column.typed(cells).readable().fillna(USUAL_AGE) != USUAL_AGE
        return {name: rows.to_numpy() for name, rows in ignored.items() if rows.any()}

    def _other_units(self, columns: dict[str, Column]) -> Iterator[tuple[str, str]]:
        """A header's unit, or the share that every cell is. Other cells convert on their own."""
        for name, column in columns.items():
            is_share = column.unit in SHARES and not column.bare.any()
            is_amount = self.schema.role(name) in AMOUNTS
            unit = column.header_unit or (column.unit if is_share and is_amount else None)
            if unit and unit != self.schema.units.get(name) and name not in self.schema.categorical:
                yield name, unit

    def _spelt(self, labels: pd.Series) -> pd.Series:
        tested = self.table.frame[labels.name].dropna().unique()
        spelling = {fold(category(text)).rstrip("."): text for text in tested}
        spell = {
            text: spelling.get(fold(text).rstrip("."), text) for text in labels.dropna().unique()
        }
        return labels.astype(object).map(spell).astype(object)

    def _on_unknown(self, name: str) -> str:
        if name in self.schema.categorical:
            return f"'{name}' is unknown, and counts as none of the tested labels."
        median = _shown(self._typical[name])
        return f"'{name}' is unknown, and was taken as the tested median, {median}."

    @cached_property
    def _typical(self) -> dict[str, Any]:
        """Each input's median, or its commonest label."""
        return {
            name: next(iter(column.mode()), np.nan)
            if name in self.schema.categorical
            else column.median()
            for name, column in self.table.inputs.items()
        }


def on_ignoring(ignored: dict[str, np.ndarray], rows: int) -> Remarks:
    remarks = Remarks(rows)
    for name, is_used in ignored.items():
        remarks.add(is_used, f"The model knows nothing of '{name}', and ignores it.")
    return remarks


def read_columns(
    columns: dict[str, Column],
    schema: Schema,
    units: dict[str, str],
    faults: Remarks,
    notes: Remarks,
) -> pd.DataFrame:
    """As in training, with what is unclear as a row's fault, and what was changed as its note."""
    read = read_inputs(columns, schema, units)
    for name, unclear in read.unclear.items():
        cells = columns[name].cells
        bad = cells.isin(list(unclear))
        faults.add(bad, (f"'{name}': '{label(cell)}' {unclear[cell]}" for cell in cells[bad]))
    for name, unit in units.items():
        if wanted := schema.units.get(name):
            notes.add(columns[name].filled, f"'{name}' was converted from {unit} to {wanted}.")
    for name, column in columns.items():
        if name not in schema.categorical:
            notes.add(column.marked, f"'{name}' was read without its footnote mark or ±.")
    notes.add_listing(pd.DataFrame(read.none_used), "A blank or dash was read as none: {}.")
    return read.frame


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else f"{value:.4g}"
