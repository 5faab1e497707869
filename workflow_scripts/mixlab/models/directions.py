"""Keeping a model of strength from losing by more cement, or by less water."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from mixlab.concrete.arithmetic import divide, kilograms_per, known_or
from mixlab.concrete.identity import equal_rows
from mixlab.concrete.properties import STRENGTH
from mixlab.concrete.roles import DERIVED
from mixlab.concrete.units import PER_VOLUME
from mixlab.data.schema import Schema
from mixlab.models.gaussian_process import GaussianProcess
from mixlab.models.law_inputs import megapascals

# In kg/m3.
STEPS = {"cement": 30.0, "water": -10.0}
# In MPa. A loss this small is within any test's scatter, and not worth a bend.
TOLERATED = 0.4
MOST_ROWS, MOST_PAIRS = 2000, 400


def richer(rows: pd.DataFrame, schema: Schema, role: str, part: float = 1) -> pd.DataFrame | None:
    """The same mixes a step richer in cement or drier, with their ratios. None if not by mass."""
    name = next(iter(schema.columns(role)), "")
    if schema.units.get(name) not in PER_VOLUME:
        return None
    moved = rows.assign(
        **{name: rows[name] + part * STEPS[role] / kilograms_per(schema.units[name], role)}
    )
    before, after = schema.arithmetic(rows), schema.arithmetic(moved)
    for derived in DERIVED:
        factor = divide(after.derived(derived), before.derived(derived))
        # Where the table gives a ratio in place of its other part, that part stays as it is.
        if derived in ("water_binder", "water_cement") and role == "water":
            factor = known_or(factor, divide(after.amount(role), before.amount(role)))
        factor = known_or(factor, np.ones(len(rows)))
        moved = moved.assign(**{n: rows[n] * factor for n in schema.columns(derived)})
    return moved


def keep_directions(
    predict: Callable[[pd.DataFrame], np.ndarray],
    member: GaussianProcess,
    weight: float,
    tested: pd.DataFrame,
) -> None:
    """Bend a member of a blend as little as it takes for no tested mix to lose by either step."""
    schema = member.schema
    if schema.measures() is not STRENGTH:
        return
    rows = tested.drop_duplicates().iloc[:: 1 + len(tested) // MOST_ROWS]
    steps = [moved for role in STEPS if (moved := richer(rows, schema, role)) is not None]
    if not steps:
        return
    starts, ends = pd.concat([rows] * len(steps)), pd.concat(steps)
    gains = predict(ends) - np.tile(predict(rows), len(steps))
    gains += TOLERATED / np.nan_to_num(megapascals(schema), nan=np.inf)
    # A bend is the same at every age, so each mix counts at its worst one.
    order = np.argsort(gains, kind="stable")
    mixes = equal_rows(ends.drop(columns=[schema.time] if schema.time else []))
    worst = order[~pd.Series(mixes[order]).duplicated()][:MOST_PAIRS]
    if gains[worst[0]] < 0:
        member.bend(starts.iloc[worst], ends.iloc[worst], -gains[worst] / weight)
