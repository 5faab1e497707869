"""Units that no header gives, where a column's group or the values leave little doubt."""

from collections.abc import Mapping

from mixlab.concrete.arithmetic import in_percent
from mixlab.concrete.kinds import Kind
from mixlab.concrete.materials import CONCRETE_DENSITIES
from mixlab.concrete.properties import STRENGTH
from mixlab.concrete.roles import AMOUNTS, CONSTITUENTS, RATIOS, TIME, USUAL_UNIT
from mixlab.concrete.units import DURATIONS, convert
from mixlab.config.table import ColumnSpec
from mixlab.proposing.ages import holds_days
from mixlab.proposing.draft import Draft
from mixlab.proposing.ingredients import LEAST_BULK
from mixlab.proposing.results import STRESSES, measured_property

# Of a table's median strength.
MOST_MPA, LEAST_PSI = 200, 1500


def unstated_units(draft: Draft, columns: Mapping[str, ColumnSpec]) -> dict[str, str]:
    inputs = {n: column for n, column in columns.items() if column.is_input and n in draft.numeric}
    amounts = _unit_of_amounts(draft, inputs)
    units = {name: _unit(draft, name, column, amounts) for name, column in inputs.items()}
    return {name: unit for name, unit in units.items() if unit}


def unit_of_target(draft: Draft) -> str | None:
    first = draft.results[0]
    if unit := draft.units.get(first) or draft.sheet.group_unit(first):
        return unit
    if draft.property is not STRENGTH:
        return None
    strengths = [name for name in draft.numeric if measured_property(draft, name) is STRENGTH]
    stated = [draft.units[name] for name in strengths if draft.units.get(name) in STRESSES]
    if stated:
        return stated[0]
    # In between, a strength may be in kgf/cm2.
    usual = draft.target.median()
    return "MPa" if usual < MOST_MPA else "psi" if usual > LEAST_PSI else None


def _unit(draft: Draft, name: str, column: ColumnSpec, amounts: str | None) -> str | None:
    of_group, role, values = draft.sheet.group_unit(name), column.role, draft.frame[name]
    if role == TIME:
        in_days = draft.property is STRENGTH or holds_days(values)
        return of_group if of_group in DURATIONS else USUAL_UNIT[TIME] if in_days else None
    if role in RATIOS:
        return "%" if in_percent(values) else None
    if role in (*AMOUNTS, "binder"):
        # A small dose of anything else may as well be a percentage.
        is_mass = role in (*CONSTITUENTS, "binder") or draft.usual(name) > LEAST_BULK
        return of_group or (amounts if is_mass else None)
    return of_group if column.kind != Kind.condition and not role else None


def _unit_of_amounts(draft: Draft, inputs: Mapping[str, ColumnSpec]) -> str | None:
    """By what the ingredients add up to."""
    names = [name for name, column in inputs.items() if column.role in CONSTITUENTS]
    for unit in ("kg/m3", "lb/yd3"):
        alike = [name for name in names if (inputs[name].unit or unit) == unit]
        total = draft.frame[alike].sum(axis=1).median()
        least, most = CONCRETE_DENSITIES
        if total > least and least <= convert(total, unit, "kg/m3") <= most:
            return unit
    return None
