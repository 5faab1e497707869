"""Reading mixes for the literature's law, which takes any table whose columns have roles."""

from dataclasses import replace

import pandas as pd

from mixlab.concrete.arithmetic import in_percent
from mixlab.concrete.kinds import Kind
from mixlab.concrete.roles import ADDITIONS, CONSTITUENTS, DERIVED, RATIOS, TIME, USUAL_UNIT
from mixlab.data.notices import quoted
from mixlab.data.schema import Schema
from mixlab.errors import InputError
from mixlab.models.law_inputs import law_inputs
from mixlab.predictor.remarks import Remarks
from mixlab.predictor.rows import CheckedRows, RowReader, read_columns
from mixlab.proposing.amounts import amounts_and_age
from mixlab.proposing.draft import Guess
from mixlab.reading.column import Column
from mixlab.reading.names import unknown_unit
from mixlab.reading.sheet import Sheet

TAKEN = (*CONSTITUENTS, *DERIVED, TIME)


class RoleReader(RowReader):
    """An addition that has no column is none. Aggregates and superplasticizer may be unknown."""

    def check(self, frame: pd.DataFrame) -> CheckedRows:
        faults, notes, outside = (Remarks(len(frame)) for _ in range(3))
        inputs = self._read(frame, faults, notes, outside)
        for name in ("cement", "water", str(self.schema.time)):
            faults.add(inputs[name].isna() & ~faults.any(), f"The {name} is unknown.")
        self._limits.check(inputs, faults)
        notes.add_listing(inputs.isna(), "Unknown, and taken as typical: {}.")
        return CheckedRows(inputs, faults, notes, outside)

    def read(self, frame: pd.DataFrame, faults: Remarks, notes: Remarks) -> pd.DataFrame:
        return self._read(frame, faults, notes, Remarks(len(frame)))

    def headings(self, sheet: Sheet) -> dict[str, str]:
        """A ratio goes under the water, which it stands for."""
        roles = {
            n: guess.role for n, guess in amounts_and_age(sheet).items() if guess.role in TAKEN
        }
        own = {role: role for role in CONSTITUENTS} | {TIME: str(self.schema.time)}
        return {name: own.get(str(role), "water") for name, role in roles.items()}

    def require_known(self, names: list[str]) -> None:
        guesses = amounts_and_age(
            Sheet.of_frame(pd.DataFrame([[100.0] * len(names)], columns=names))
        )
        if unknown := [n for n in names if n not in guesses or guesses[n].role not in TAKEN]:
            raise InputError(
                f"The law has no input {quoted(unknown)}. It takes {', '.join(TAKEN)}."
            )

    def _read(
        self, frame: pd.DataFrame, faults: Remarks, notes: Remarks, outside: Remarks
    ) -> pd.DataFrame:
        sheet = Sheet.of_frame(frame)
        guesses = amounts_and_age(sheet)
        own = self._own_schema(sheet, {n: g for n, g in guesses.items() if g.role in TAKEN})
        columns = {
            name: Column.typed(sheet.cells[name].reset_index(drop=True)) for name in own.inputs
        }
        given = read_columns(columns, own, {}, faults, notes)
        for name in own.inputs:
            faults.add((given[name] < 0) & ~faults.any(), f"'{name}' is negative.")
        for name in own.columns(*ADDITIONS):
            notes.add(given[name].isna(), f"'{name}' is unknown, and was taken as none.")
        for name, guess in guesses.items():
            if guess.role and guess.role not in TAKEN:
                is_used = sheet.column(name).readable().to_numpy() > 0
                remarks = outside if guess.kind == Kind.ingredient else notes
                remarks.add(is_used, f"The model knows nothing of '{name}', and ignores it.")
        return law_inputs(given, own)[self.schema.inputs]

    def _own_schema(self, sheet: Sheet, guesses: dict[str, Guess]) -> Schema:
        roles: dict[str, list[str]] = {}
        units = {}
        for name, guess in guesses.items():
            if unit := unknown_unit(name):
                raise InputError(f"'{name}' is given in {unit}, which cannot be converted.")
            roles.setdefault(str(guess.role), []).append(name)
            column = sheet.column(name)
            stated = column.header_unit or (None if column.bare.any() else column.unit)
            is_percent = guess.role in RATIOS and not stated and in_percent(column.readable())
            units[name] = (
                stated or guess.unit or ("%" if is_percent else USUAL_UNIT[str(guess.role)])
            )
        needed = {
            "cement": ("cement", "binder", "water_cement", "water_binder"),
            "water": ("water", "water_cement", "water_binder"),
            "age": (TIME,),
        }
        if missing := [what for what, any_of in needed.items() if not roles.keys() & set(any_of)]:
            raise InputError(f"Missing inputs: {quoted(missing)}.")
        (time,) = roles.pop(TIME)
        return replace(self.schema, inputs=list(guesses), time=time, roles=roles, units=units)
