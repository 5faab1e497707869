"""Filling in a dataset's entry from its headers. What the user has said is never overruled."""

from dataclasses import dataclass

import pandas as pd

from mixlab.config.roles import BINDERS, CONDITIONS, INGREDIENTS, MATERIAL_PROPERTIES
from mixlab.config.table import TableSpec
from mixlab.data import vocabulary
from mixlab.data.entry import named_columns, respell, study_labels
from mixlab.data.loading import build_table, open_sheet
from mixlab.data.schema import Schema
from mixlab.data.selection import select_columns
from mixlab.data.table import Table
from mixlab.reading.sheet import Sheet

# The units that suit an amount, best first. None is a header with no unit.
_AMOUNTS = ("kg/m3", "l/m3", "lb/yd3", "kg", "g", None)
_CONCRETE_DENSITIES = (1900, 2700)
_MOST_MPA = 300


@dataclass(frozen=True)
class Proposal:
    """A full entry, the table that it gives, and why each other column is no input."""

    spec: TableSpec
    table: Table
    left_out: dict[str, str]


def propose(given: TableSpec) -> Proposal:
    sheet, spec = _open_with_study(given)
    if "property" not in given.model_fields_set:
        spec = spec.model_copy(update={"property": vocabulary.property_of(spec.target)})
    spec = spec.model_copy(update={"conditions": _conditions(sheet, spec)})
    chosen = select_columns(sheet, spec)
    roles = _roles(chosen.frame, chosen.schema) | chosen.schema.roles
    units = _unstated_units(sheet, chosen.frame, chosen.schema, roles)
    settled = {"time": chosen.schema.time, "conditions": chosen.schema.conditions}
    spec = spec.model_copy(update=settled | {"roles": roles, "units": units})
    return Proposal(spec, build_table(sheet, spec), chosen.left_out)


def _open_with_study(given: TableSpec) -> tuple[Sheet, TableSpec]:
    """The study's columns change how the file is read: labels are filled down, properties not."""
    sheet, spec = open_sheet(given.model_copy(update={"study": []}))
    labels = filter(vocabulary.is_study, _undeclared(sheet, spec))
    study = given.study or [name for name in labels if sheet.column(name).filled.any()][:1]
    if not study:
        return sheet, spec
    spec = respell(spec.model_copy(update={"study": study}), list(sheet.cells))
    roles = {role: [*names] for role, names in spec.roles.items()}
    for name in study_labels(spec):
        role = vocabulary.role_of(name)
        is_label = vocabulary.is_label(name) or sheet.column(name).is_text
        if not is_label and (role or len(spec.study) > 1):
            role = role if role in MATERIAL_PROPERTIES else "material_property"
            roles.setdefault(role, []).append(name)
    return open_sheet(spec.model_copy(update={"roles": roles}))


def _undeclared(sheet: Sheet, spec: TableSpec) -> list[str]:
    declared = {name for names in named_columns(spec).values() for name in names}
    return [name for name in sheet.cells if name not in declared]


def _conditions(sheet: Sheet, spec: TableSpec) -> list[str]:
    names = [name for name in _undeclared(sheet, spec) if not vocabulary.is_label(name)]
    numbers = {n: sheet.column(n).readable() for n in names if not sheet.column(n).is_text}
    time = spec.time or vocabulary.time_among(pd.DataFrame(numbers), sheet.units, spec.property)
    roles = {name: vocabulary.role_by_values(numbers[name], spec.property) for name in numbers}
    found = [
        name
        for name in names
        if vocabulary.is_condition(name) or roles.get(name, vocabulary.role_of(name)) in CONDITIONS
    ]
    return [*spec.conditions, *(name for name in found if name != time)]


def _roles(frame: pd.DataFrame, schema: Schema) -> dict[str, list[str]]:
    taken = {schema.time, *schema.columns(*schema.roles)}
    candidates: dict[str, list[str]] = {}
    for name in schema.numeric():
        role = None if name in taken else vocabulary.role_by_values(frame[name], schema.property)
        if role == "recycled_aggregate" and schema.units.get(name) == "%":
            role = "replacement_ratio"
        if role and (role in CONDITIONS or name not in schema.conditions):
            candidates.setdefault(role, []).append(name)
    roles = {role: _one_quantity(role, names, schema) for role, names in candidates.items()}
    return {role: names for role, names in roles.items() if names}


def _one_quantity(role: str, names: list[str], schema: Schema) -> list[str]:
    """The columns of a role add up, so they must be parts of one amount in one unit."""
    if role not in (*INGREDIENTS, "binder"):
        return names[:1]
    for unit in (*_AMOUNTS, "%") if role in BINDERS else _AMOUNTS:
        if alike := [name for name in names if schema.units.get(name) == unit]:
            # `Total water` and `Effective water` overlap; two kinds of sand do not.
            totals = [name for name in alike if "total" in vocabulary.words(name)]
            return (totals or alike)[:1] if totals or role in ("water", "binder") else alike
    return []


def _unstated_units(
    sheet: Sheet, frame: pd.DataFrame, schema: Schema, roles: dict[str, list[str]]
) -> dict[str, str]:
    """Units that no header gives, where the values leave little doubt."""
    units: dict[str, str] = {}
    amounts = [name for role in INGREDIENTS for name in roles.get(role, [])]
    least, most = _CONCRETE_DENSITIES
    if least <= frame[amounts].sum(axis=1).median() <= most:
        units |= dict.fromkeys(amounts, "kg/m3")
    if schema.time and (schema.property == "strength" or vocabulary.holds_days(frame[schema.time])):
        units[schema.time] = "d"
    if schema.property == "strength":
        stated = (unit for n, unit in sheet.units.items() if vocabulary.is_concrete_strength(n))
        if unit := next(stated, "MPa" if frame[schema.target].max() < _MOST_MPA else None):
            units[schema.target] = unit
    return {name: unit for name, unit in units.items() if name not in schema.units}
