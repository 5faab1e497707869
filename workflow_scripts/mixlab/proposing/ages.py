"""Finding the column that gives the age, or the time of exposure."""

import re

import pandas as pd

from mixlab.concrete.properties import CARBONATION, STRENGTH
from mixlab.concrete.roles import USUAL_AGES
from mixlab.concrete.units import DURATIONS
from mixlab.proposing import vocabulary
from mixlab.proposing.draft import Draft


def time_among(draft: Draft, candidates: list[str]) -> str | None:
    """By its name, or else by its unit or its values."""
    frame, units = draft.frame, draft.units
    names = [n for n in candidates if n in draft.numeric and units.get(n, "d") in DURATIONS]
    text = {name: vocabulary.words(name) for name in names}
    # For a strength, an exposure is to fire or frost, and no age.
    exposure = [] if draft.property is STRENGTH else [vocabulary.EXPOSURE_TIME]
    named = [
        n
        for pattern in (*exposure, *vocabulary.TIMES)
        for n in names
        if re.search(pattern, text[n])
    ]
    symbols = [n for n in names if text[n] == "t" and (n in units or _is_time(draft, n))]
    unnamed = [n for n in names if not vocabulary.is_condition(n) and not vocabulary.role_of(n)]
    by_values = [name for name in unnamed if holds_ages(frame[name])]
    by_unit = [name for name in unnamed if units.get(name) not in (None, "min", "h")]
    return next(iter(named + symbols + by_values + by_unit), None)


def is_named_as_age(name: str) -> bool:
    return any(re.search(pattern, vocabulary.words(name)) for pattern in vocabulary.TIMES)


def holds_days(values: pd.Series) -> bool:
    """Whole weeks, counted in days."""
    return 28 in values.array and values.max() >= 56 and (values.dropna() % 7 == 0).mean() > 0.5


def holds_ages(values: pd.Series) -> bool:
    """Concrete is tested at 28 days, and at a few other ages that are the same everywhere."""
    usual = values[values.isin(USUAL_AGES)]
    return 28 in usual.array and usual.nunique() > 1 and len(usual) > 0.7 * len(values)


def _is_time(draft: Draft, name: str) -> bool:
    """A bare `T` may be a temperature or a thickness too, but nothing carbonates above 100 °C."""
    values = draft.frame[name]
    return holds_days(values) or (draft.property is CARBONATION and values.max() > 100)
