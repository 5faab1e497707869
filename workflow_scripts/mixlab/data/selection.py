"""Which of a sheet's columns are inputs, and what each one means."""

from dataclasses import dataclass, replace

import pandas as pd

from mixlab.config.roles import CONDITIONS
from mixlab.config.table import TableSpec
from mixlab.data.entry import study_labels
from mixlab.data.leaks import find_leaks
from mixlab.data.repeats import is_of_mixes, per_row_columns
from mixlab.data.schema import Schema
from mixlab.data.vocabulary import time_among
from mixlab.errors import InputError
from mixlab.reading.names import known_unit
from mixlab.reading.sheet import Sheet

_CATEGORY_ADVICE = "Correct it, or list the column under `categorical` or `ignore`."


@dataclass(frozen=True)
class Selection:
    """The inputs and the target, and why each other column is not among them."""

    frame: pd.DataFrame
    schema: Schema
    left_out: dict[str, str]
    notices: list[str]


def select_columns(sheet: Sheet, spec: TableSpec) -> Selection:
    """Take the columns that the entry asks for, and of the rest all that are safe."""
    with_role = {name for names in spec.roles.values() for name in names}
    asked = {*(spec.inputs or []), *with_role, spec.time or "", *spec.conditions, *spec.categorical}
    left_out = _unwanted(sheet, spec, asked)
    names = [n for n in spec.inputs or sheet.cells if n != spec.target and n not in left_out]
    frame = pd.DataFrame({name: _draft(sheet, spec, name) for name in [*names, spec.target]})
    left_out |= find_leaks(frame, _describe(sheet, spec, frame), trusted=asked)
    frame = frame.drop(columns=frame.columns.intersection(list(left_out)))
    if frame.shape[1] == 1:
        reasons = "".join(f" '{name}': {reason}." for name, reason in left_out.items())
        raise InputError(f"inputs: {spec.file} has no column to predict from.{reasons}")
    schema = _describe(sheet, spec, frame)
    if sheet.repeat_above(schema.mix_columns()):
        return select_columns(sheet, spec)
    _require_numbers(sheet, spec, schema)
    schema, notices = _keep_mixes_whole(frame, schema)
    return Selection(frame, schema, left_out, [*_cautions(spec, frame, schema), *notices])


def _unwanted(sheet: Sheet, spec: TableSpec, asked: set[str]) -> dict[str, str]:
    reasons = {}
    for name in sheet.cells.columns.drop(spec.target):
        if name in study_labels(spec):
            reasons[name] = "it names the study"
        elif name in spec.ignore:
            reasons[name] = "it is listed under `ignore`"
        elif spec.inputs:
            if name not in spec.inputs:
                reasons[name] = "it is not listed under `inputs`"
        elif not sheet.column(name).filled.any():
            reasons[name] = "it is empty"
        elif name in sheet.unnamed and name not in asked:
            reasons[name] = "it has no header"
        elif name in sheet.aside and name not in asked and sheet.column(name).filled.mean() < 0.5:
            reasons[name] = "it stands beside the table"
    return reasons


def _draft(sheet: Sheet, spec: TableSpec, name: str) -> pd.Series:
    """A column's values. Stray words are no fault yet, for the column may be left out."""
    column = sheet.column(name)
    return column.labels() if name in spec.categorical or column.is_text else column.readable()


def _describe(sheet: Sheet, spec: TableSpec, frame: pd.DataFrame) -> Schema:
    inputs = list(frame.columns.drop(spec.target))
    categorical = [n for n in inputs if n in spec.categorical or sheet.column(n).is_text]
    declared = {name: known_unit(unit) or unit for name, unit in spec.units.items()}
    in_cells = {n: unit for n in frame if n not in categorical and (unit := sheet.column(n).unit)}
    units = sheet.units | in_cells | declared
    roles = {role: [n for n in names if n in inputs] for role, names in spec.roles.items()}
    conditions = {*spec.conditions, *(name for role in CONDITIONS for name in roles.get(role, []))}
    taken = {*categorical, *conditions, *(name for names in roles.values() for name in names)}
    # An age that is not known as one would put a mix's other ages among its training rows.
    free = [name for name in inputs if name not in taken]
    time = spec.time or time_among(frame[free], units, spec.property)
    return Schema(
        target=spec.target,
        inputs=inputs,
        categorical=categorical,
        property=spec.property,
        time=time if time in inputs else None,
        conditions=[name for name in inputs if name in conditions and name != time],
        roles={role: names for role, names in roles.items() if names},
        units={name: units[name] for name in frame if name in units},
    )


def _require_numbers(sheet: Sheet, spec: TableSpec, schema: Schema) -> None:
    keys = {name: f"roles.{role}" for role, names in schema.roles.items() for name in names}
    keys |= {spec.time: "time"} if spec.time else {}
    for name in schema.inputs:
        if name in keys:
            sheet.column(name).require_numbers(keys[name])
        elif name not in schema.categorical:
            sheet.column(name).require_numbers("file", _CATEGORY_ADVICE)


def _cautions(spec: TableSpec, frame: pd.DataFrame, schema: Schema) -> list[str]:
    notices = []
    if schema.time and not spec.time:
        notices.append(f"Took '{schema.time}' for the time.")
    for name in schema.categorical:
        figures = frame[name].dropna().astype(str).str.match(r"[~≈<>≤≥]? ?-?\d")
        if name not in spec.categorical and figures.any():
            notices.append(
                f"Read '{name}' as categories: some cells hold figures, but most are not plain "
                "numbers. If it is a quantity, leave only the numbers."
            )
    return notices


def _keep_mixes_whole(frame: pd.DataFrame, schema: Schema) -> tuple[Schema, list[str]]:
    """Where the headers say nothing, a column that parts equal rows may well be a fair input."""
    parting = per_row_columns(frame, schema.mix_columns(), schema)
    if is_of_mixes(frame, schema):
        return schema, [
            f"'{name}' differs within a mix, so holding out mixes holds out little more than "
            "rows. List it under `conditions` to keep each mix whole."
            for name in parting
        ]
    conditions = [name for name in schema.inputs if name in (*schema.conditions, *parting)]
    return replace(schema, conditions=conditions), [
        f"Took '{name}' for a condition: rows that differ in little else are held out together."
        for name in parting
    ]
