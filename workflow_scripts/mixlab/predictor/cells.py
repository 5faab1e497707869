"""From a user's columns and cells to the inputs that the model was fitted on."""

from collections.abc import Container, Iterable, Mapping
from math import nan
from typing import Any

import numpy as np
import pandas as pd

from mixlab.data.schema import Schema
from mixlab.data.table import Table
from mixlab.data.vocabulary import role_of
from mixlab.errors import InputError, suggest
from mixlab.predictor.remarks import Remarks
from mixlab.reading.names import fold, match_columns, split_unit
from mixlab.reading.values import Written, label, read_cell

# Larger numbers overflow in a model, and no quantity of concrete comes near them.
LARGEST = 1e15


def find_inputs(
    schema: Schema, names: Iterable[str], units: Mapping[str, str] | None = None
) -> dict[str, str]:
    """The name that stands for each input: its own, the same without its unit, or its role."""
    names = list(names)
    found = match_columns(schema.inputs, names)
    aliases = {"age": schema.time, "time": schema.time}
    aliases |= {role: columns[0] for role, columns in schema.roles.items() if len(columns) == 1}
    aliases |= {_stem(column): column for column in schema.inputs}
    for name in names:
        column = aliases.get(_stem(name))
        if column and column not in found and name not in found.values():
            found[column] = name
    for column, name in found.items():
        given, needed = (units or {}).get(name, split_unit(name)[1]), schema.units.get(column)
        if name != column and given and needed and given != needed:
            raise InputError(f"'{name}' is in {given}, but the model takes '{column}' in {needed}.")
    return found


def input_cells(frame: pd.DataFrame, schema: Schema, optional: Container[str]) -> pd.DataFrame:
    """The user's cells under the inputs' names. An `optional` input that is absent is blank."""
    names = [str(name) for name in frame]
    found = find_inputs(schema, names)
    if missing := [name for name in schema.inputs if name not in found and name not in optional]:
        raise _missing(schema, missing, [name for name in names if name not in found.values()])
    for name in found.values():
        if names.count(name) > 1:
            raise InputError(f"Two columns are called '{name}'.")
    cells = frame.iloc[:, [names.index(name) for name in found.values()]]
    return cells.set_axis(list(found), axis=1).reset_index(drop=True).reindex(columns=schema.inputs)


def input_named(schema: Schema, name: str) -> str:
    for column in find_inputs(schema, [name]):
        return column
    raise InputError(f"The model has no input '{name}'. {suggest(name, schema.inputs)}")


def read_inputs(cells: pd.DataFrame, table: Table, faults: Remarks) -> pd.DataFrame:
    """Floats, and labels as the table spells them. A cell that is neither is a fault."""
    schema = table.schema
    return pd.DataFrame(
        {
            name: _labels(column, table.frame[name])
            if name in schema.categorical
            else _numbers(column, schema.units.get(name), faults)
            for name, column in cells.items()
        },
        cells.index,
    )


def read_number(cell: Any, unit: str | None = None) -> float:
    """NaN for a blank, and infinity for all that is not one plain number in the right unit."""
    if isinstance(cell, float):
        return cell
    if cell is None or cell is pd.NA:
        return nan
    read = read_cell(str(cell), ".")
    if isinstance(read, Written):
        readings = set(read.readings.values())
        return readings.pop() if len(readings) == 1 and read.unit in (None, unit) else np.inf
    return np.inf if read is None else read


def _missing(schema: Schema, missing: list[str], spare: list[str]) -> InputError:
    """A `spare` column that sounds right is only a hint: `FA` may be fly ash or fine aggregate."""
    hints = [
        f"If '{name}' is '{column}', rename it."
        for name in spare
        for column in missing
        if column in schema.roles.get(role_of(name) or "", [])
    ]
    names = ", ".join(f"'{column}'" for column in missing)
    return InputError(" ".join([f"Missing inputs: {names}.", *hints]))


def _stem(name: str) -> str:
    return fold(split_unit(name)[0].replace(" ", "_"))


def _labels(column: pd.Series, tested: pd.Series) -> pd.Series:
    spelling = {fold(text): text for text in tested.dropna().unique()}

    def spell(cell: Any) -> Any:
        text = label(cell if isinstance(cell, float) else str(cell))
        return spelling.get(fold(text), text or nan)

    return column.astype(object).map(spell, na_action="ignore").astype(object)


def _numbers(column: pd.Series, unit: str | None, faults: Remarks) -> np.ndarray:
    if pd.api.types.is_any_real_numeric_dtype(column):
        cells = numbers = column.to_numpy(dtype=float, na_value=nan)
    else:
        cells = column.to_numpy(dtype=object)
        numbers = np.array([read_number(cell, unit) for cell in cells], dtype=float)
    bad = np.abs(numbers) > LARGEST
    wanted = f"a number in {unit}" if unit else "a number"
    faults.add(bad, (f"'{column.name}' must be {wanted}, not '{cell}'." for cell in cells[bad]))
    return np.where(bad, nan, numbers)
