"""Completing a dataset's entry. What the user has said is never overruled."""

from dataclasses import dataclass

import pandas as pd

from mixlab.concrete.kinds import Kind
from mixlab.concrete.properties import OTHER, PROPERTIES, Property
from mixlab.concrete.roles import KIND_OF_ROLE, TIME
from mixlab.concrete.units import known_unit
from mixlab.config.table import ColumnSpec, TableSpec
from mixlab.proposing import vocabulary
from mixlab.proposing.draft import Draft, Guess, title_of
from mixlab.proposing.kinds import Guesser
from mixlab.proposing.labels import study_column
from mixlab.proposing.results import property_of
from mixlab.proposing.unstated_units import unit_of_target, unstated_units
from mixlab.reading.sheet import Sheet
from mixlab.reading.stated import made_by_stacking, stated_columns


@dataclass(frozen=True)
class Proposal:
    """An entry whose `columns` describe every column, and why each guess was made."""

    spec: TableSpec
    reasons: dict[str, str]
    # The columns whose unit no header, cell or entry gives.
    guessed_units: list[str]
    # The inputs of a table of mixes about which nothing is known.
    doubtful: list[str]


def with_study(sheet: Sheet, spec: TableSpec) -> TableSpec:
    """The entry with its study's columns. They come first, since their labels are filled down."""
    stated = stated_columns(spec, list(sheet.cells))
    study = spec.study or [name for name, column in stated.items() if column.kind == Kind.study]
    if not study:
        free = [name for name, column in stated.items() if not column.kind and column.input is None]
        study = list(filter(None, [study_column(sheet, free)]))
    return spec.model_copy(update={"study": study})


def with_study_materials(sheet: Sheet, spec: TableSpec) -> TableSpec:
    """A number among the study's columns is a material's property, and so an input too."""
    roles = {role: [*names] for role, names in spec.roles.items()}
    for name, column in stated_columns(spec, spec.study).items():
        checks = (vocabulary.is_id, vocabulary.is_study, vocabulary.is_remark)
        is_label = sheet.column(name).is_text or any(check(name) for check in checks)
        role = vocabulary.role_of(name)
        if not (column.role or is_label) and (role or len(spec.study) > 1):
            is_material = KIND_OF_ROLE.get(role or "") == Kind.material
            roles.setdefault(str(role) if is_material else "material_property", []).append(name)
    return spec.model_copy(update={"roles": roles})


def target_property(sheet: Sheet, spec: TableSpec) -> Property:
    first = next(iter(spec.stack), spec.target)
    unit = sheet.column(first).unit or sheet.group_unit(first)
    return property_of(title_of(sheet, first), spec.units.get(spec.target, unit))


def propose(sheet: Sheet, spec: TableSpec) -> Proposal:
    """For an entry in the file's own spelling."""
    results = list(spec.stack or [spec.target])
    stated = stated_columns(spec, [name for name in sheet.cells if name not in results])
    made = stated_columns(spec, made_by_stacking(spec) or [spec.target])
    draft = _draft(sheet, spec, stated | made, results)
    has_time = any(column.role == TIME for column in (stated | made).values())
    guesser = Guesser(draft, stated, has_time=has_time)
    guesses = guesser.guess()
    columns = {
        name: _settled(draft, name, column, guesses.get(name)) for name, column in stated.items()
    }
    # A column that the entry describes in full keeps even its lack of a unit.
    described = {name for name, column in spec.columns.items() if column.kind}
    units = unstated_units(draft, columns)
    units = {n: unit for n, unit in units.items() if n not in described and not columns[n].unit}
    for name, column in made.items():
        kind = Kind.result if name == spec.target else column.kind
        columns[name] = ColumnSpec(kind=kind, role=column.role, unit=draft.units.get(name))
    if not columns[spec.target].unit and spec.target not in described:
        units |= {spec.target: unit} if (unit := unit_of_target(draft)) else {}
    columns |= {name: columns[name].model_copy(update={"unit": u}) for name, u in units.items()}
    reasons = {name: guess.reason for name, guess in guesses.items()} | _given_reasons(spec, stated)
    guessed = [name for name, guess in guesses.items() if guess.unit]
    guessed += [n for n in units if not sheet.group_unit(results[0] if n in made else n)]
    return Proposal(
        spec.model_copy(update={"columns": columns}), reasons, guessed, guesser.unknown()
    )


def _draft(
    sheet: Sheet, spec: TableSpec, stated: dict[str, ColumnSpec], results: list[str]
) -> Draft:
    frame, units = {}, {}
    for name in sheet.cells:
        column = sheet.column(name)
        said = stated.get(name, ColumnSpec())
        is_text = name not in results and (said.categorical or (column.is_text and not said.role))
        frame[name] = column.labels().astype(object) if is_text else column.readable()
        units[name] = sheet.units.get(name) if is_text else column.unit
    units[spec.target] = units[results[0]]
    units |= {name: known_unit(c.unit) or c.unit for name, c in stated.items() if c.unit}
    known = PROPERTIES[spec.property]
    # Even where no law is asked for, the target's name says which columns would give it away.
    measured = target_property(sheet, spec) if known is OTHER else known
    target_name = spec.target if spec.stack else title_of(sheet, spec.target)
    stated_units = {name: unit for name, unit in units.items() if unit}
    return Draft(sheet, pd.DataFrame(frame), stated_units, results, target_name, measured)


def _settled(draft: Draft, name: str, stated: ColumnSpec, guess: Guess | None) -> ColumnSpec:
    is_number = name in draft.numeric
    update = {"unit": draft.units.get(name) if is_number else None, "categorical": not is_number}
    if guess:
        update |= {
            "kind": guess.kind,
            "role": guess.role,
            "unit": update["unit"] or guess.unit,
            "input": guess.input if stated.input is None else stated.input,
            "blank": stated.blank or guess.blank,
        }
    return stated.model_copy(update=update)


def _given_reasons(spec: TableSpec, stated: dict[str, ColumnSpec]) -> dict[str, str]:
    """Why the entry itself leaves a column out."""
    reasons = {}
    for name, column in stated.items():
        if column.kind == Kind.study:
            reasons[name] = "it names the study"
        elif name in spec.ignore:
            reasons[name] = "it is listed under `ignore`"
        elif spec.inputs and name not in spec.inputs:
            reasons[name] = "it is not listed under `inputs`"
        elif column.input is False:
            reasons[name] = "its entry says `input: false`"
        elif column.kind and not column.is_input:
            reasons[name] = f"its kind is `{column.kind}`"
    return reasons
