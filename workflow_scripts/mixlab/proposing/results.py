"""What a target measures, and which other columns are results too."""

import re

from mixlab.concrete.arithmetic import kilograms_per
from mixlab.concrete.kinds import Kind
from mixlab.concrete.properties import CAPACITY, MODULUS, OTHER, PROPERTIES, STRENGTH, Property
from mixlab.concrete.units import DURATIONS, PER_VOLUME, SHARES
from mixlab.proposing import vocabulary
from mixlab.proposing.draft import Draft, Guess, title_of
from mixlab.proposing.quantities import quantity_of

FORCES = ("kN", "MN", "kip", "kN·m")
STRESSES = ("MPa", "GPa", "kPa", "psi", "ksi", "kgf/cm2")
# Nothing is dosed or set in these, so they are read off an instrument.
_OF_TESTS = (*FORCES, *STRESSES, "s", "m/s", "km/s", "coulombs", "kΩ·cm", "Ω·m", "m2/s", "mm2/s")
# A few slips do not make a column something else.
SLIPS = 0.1
FEWEST_RESULTS, MANY_RESULTS = 7, 60
# In kg/m3. More than this is the whole concrete's density.
MOST_DOSE = 1500
_APPLIED = r"axial|applied|prestress|constant|^n$"


def property_of(target: str, unit: str | None) -> Property:
    if unit in FORCES:
        return CAPACITY
    named = vocabulary.target_in(target)
    if named is None and unit in STRESSES and not quantity_of(target):
        return STRENGTH  # such as `28 days (MPa)`
    is_relative = named == STRENGTH.name and (
        unit in SHARES or any(word in target.casefold() for word in ("ratio", "relative", "/f"))
    )
    is_steel = named == STRENGTH.name and "yield" in vocabulary.words(target)
    return OTHER if is_relative or is_steel else PROPERTIES[named or OTHER.name]


def measured_property(draft: Draft, name: str) -> Property | None:
    """What was measured on the concrete, by a column's name, if its unit and values agree."""
    title, unit = title_of(draft.sheet, name), draft.units.get(name)
    named = vocabulary.result_in(title)
    if not named or vocabulary.is_of_a_material(title):
        return None
    found = PROPERTIES[named]
    # With such a unit, `CS` is copper slag and `FC` a content of fibres.
    is_symbol = len(vocabulary.bare(vocabulary.words(title))) <= 3
    if is_symbol and found.unit == STRENGTH.unit and unit in (*PER_VOLUME, *SHARES, *DURATIONS):
        return None
    return None if _is_beyond_concrete(draft, name, found) else found


def result_by_name(draft: Draft, name: str, of_mixes: bool) -> Guess | None:
    if not (found := measured_property(draft, name)):
        return None
    is_given = draft.property.follows_from_strength or (draft.property is OTHER and not of_mixes)
    if found is STRENGTH and is_given:
        reason = "it is the concrete's strength, so a prediction needs that measured or specified"
        return Guess(Kind.result, reason, input=True)
    return Guess(Kind.result, "it is another measured result, unknown until a mix is cast")


def result_by_unit(draft: Draft, name: str) -> Guess | None:
    unit, is_of_material = draft.units.get(name), vocabulary.is_of_a_material(name)
    if draft.property is CAPACITY:
        is_result = unit in FORCES and not re.search(_APPLIED, vocabulary.words(name))
    elif unit in PER_VOLUME and name in draft.numeric and not vocabulary.role_of(name):
        is_result = draft.usual(name) * kilograms_per(unit, None) > MOST_DOSE
    else:
        # In GPa, only a modulus can be the concrete's.
        found = MODULUS if unit == "GPa" and not vocabulary.result_in(name) else STRENGTH
        is_result = unit in _OF_TESTS and not _is_beyond_concrete(draft, name, found)
    if not is_result or is_of_material:
        return None
    return Guess(Kind.result, f"its unit, {unit}, and its values suggest another measured result")


def result_by_place(draft: Draft, name: str, amounts: list[str], mixes: int) -> Guess | None:
    """A material serves many mixes, but each mix has a result of its own."""
    place, many = draft.frame.columns.get_loc, min(max(FEWEST_RESULTS, mixes / 3), MANY_RESULTS)
    is_after = len(amounts) > 1 and place(name) > max(map(place, amounts))
    if name in draft.numeric and is_after and draft.frame[name].nunique() > many:
        return Guess(
            Kind.result, "nothing says what it is, and like a result it changes with most mixes"
        )
    return None


def _is_beyond_concrete(draft: Draft, name: str, found: Property) -> bool:
    """Such as a strength of 2.9 GPa, which is a fibre's."""
    if name not in draft.numeric:
        return False
    return bool((draft.frame[name].dropna() > found.ceiling(draft.units.get(name))).mean() > SLIPS)
