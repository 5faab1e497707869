"""From columns of cells to a model's inputs. Training and predicting both read through this."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mixlab.concrete.arithmetic import Mixes
from mixlab.concrete.blanks import NONE, none_used
from mixlab.concrete.roles import AMOUNTS, RATIOS, USUAL_UNIT
from mixlab.concrete.units import PER_VOLUME, SHARES, convert, convertible
from mixlab.data.schema import Schema
from mixlab.errors import InputError
from mixlab.reading.column import Column
from mixlab.reading.grids import Cell


@dataclass(frozen=True)
class Inputs:
    """`frame` holds labels, and numbers in the schema's units. The rest is by column."""

    frame: pd.DataFrame
    # Why each cell that should hold a number does not.
    unclear: dict[str, dict[Cell, str]]
    # The rows in which a blank or a dash was read as 0.
    none_used: dict[str, np.ndarray]


def read_inputs(
    columns: Mapping[str, Column],
    schema: Schema,
    given_units: Mapping[str, str] | None = None,
    *,
    ranges: bool = False,
) -> Inputs:
    """`given_units` are those of the columns that are not in the schema's."""
    units = schema.units | dict(given_units or {})
    numbers = {
        name: column.numbers(units.get(name) or _assumed_unit(schema, name), ranges=ranges)
        for name, column in columns.items()
        if name not in schema.categorical
    }
    values = {
        name: numbers[name].values if name in numbers else column.labels().to_numpy()
        for name, column in columns.items()
    }
    as_written = Mixes(pd.DataFrame(values), schema.roles, units)
    zeros = {
        name: _read_as_zero(as_written, name, column, schema)
        for name, column in columns.items()
        if name in numbers and not column.filled.all()
    }
    values |= {name: np.where(rows, 0.0, values[name]) for name, rows in zeros.items()}
    mixes = Mixes(pd.DataFrame(values), schema.roles, units)
    converted = {name: _converted(mixes, name, schema) for name in given_units or {}}
    return Inputs(
        pd.DataFrame(values | converted) if converted else mixes.rows,
        {name: read.unclear for name, read in numbers.items() if read.unclear},
        {name: rows for name, rows in zeros.items() if rows.any()},
    )


def _read_as_zero(mixes: Mixes, name: str, column: Column, schema: Schema) -> np.ndarray:
    if name in schema.ingredients() and name not in schema.blanks:
        return none_used(mixes, name, schema.role(name), column.empty, column.dashed)
    return (column.empty | column.dashed) & (schema.blanks.get(name) == NONE)


def _assumed_unit(schema: Schema, name: str) -> str | None:
    """With no unit, a ratio is a fraction, and CO2 or humidity a percentage."""
    role = schema.role(name)
    return USUAL_UNIT[str(role)] if role in (*RATIOS, "co2", "humidity") else None


def _converted(mixes: Mixes, name: str, schema: Schema) -> np.ndarray:
    values, role = mixes.rows[name].to_numpy(dtype=float), schema.role(name)
    given, wanted = mixes.units[name], schema.units.get(name) or _assumed_unit(schema, name)
    if wanted is None:
        if given == USUAL_UNIT.get(role or ""):
            return values
        raise InputError(
            f"'{name}' is given in {given}, but the model's table states no unit for it. Give it "
            "as that table does, or state the table's unit in the config and run again."
        )
    if convertible(given, wanted):
        return convert(values, given, wanted)
    if role in (*AMOUNTS, "binder") and {given, wanted} <= {*SHARES, *PER_VOLUME}:
        with np.errstate(divide="ignore", invalid="ignore"):
            amounts = values * mixes.scale(name, given) / mixes.scale(name, wanted)
        amounts = np.where(values == 0, 0.0, amounts.round(9))
        if np.isfinite(amounts).any() or not np.isfinite(values).any():
            return np.where(np.isfinite(amounts), amounts, np.nan)
    raise InputError(
        f"'{name}' is given in {given}, which cannot be converted to the model's {wanted}."
    )
