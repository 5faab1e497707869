"""The amounts and the age in any table of mixes, for a model that takes them by role."""

import pandas as pd

from mixlab.concrete.kinds import Kind
from mixlab.concrete.properties import STRENGTH
from mixlab.concrete.roles import CONSTITUENTS, TIME
from mixlab.proposing import ingredients, results, vocabulary
from mixlab.proposing.ages import time_among
from mixlab.proposing.draft import Draft, Guess
from mixlab.reading.sheet import Sheet


def amounts_and_age(sheet: Sheet) -> dict[str, Guess]:
    """Each column that is an ingredient or a condition. A role's own name is taken as it is."""
    names = list(sheet.cells)
    frame = pd.DataFrame({name: sheet.column(name).readable() for name in names})
    units = {name: unit for name in names if (unit := sheet.column(name).unit)}
    draft = Draft(sheet, frame, units, [], "", STRENGTH)
    guesses = {name: Guess(Kind.ingredient, "", name) for name in names if name in CONSTITUENTS}
    others = [
        name
        for name in names
        if name not in guesses
        and not (results.measured_property(draft, name) or vocabulary.is_footprint(name))
        and (
            frame[name].notna().any()
            or not sheet.column(name).filled.any()
            or vocabulary.role_of(name)
        )
    ]
    if time := time_among(draft, others):
        guesses[time] = Guess(Kind.condition, "", TIME)
    for name in (name for name in others if name != time):
        if guess := ingredients.role_guess(draft, name) or ingredients.dose_guess(draft, name):
            guesses[name] = guess
    guesses |= ingredients.one_quantity_a_role(draft, guesses, taken=())
    return {
        name: guess
        for name, guess in guesses.items()
        if guess.kind in (Kind.ingredient, Kind.condition)
    }
