"""Any table's mixes as the literature's law takes them: by role, in kg/m3 and days."""

import numpy as np
import pandas as pd

from mixlab.concrete.arithmetic import Mixes, divide, known_or
from mixlab.concrete.properties import STRENGTH
from mixlab.concrete.roles import ADDITIONS, USUAL_AGE, USUAL_WATER
from mixlab.concrete.units import convert, convertible
from mixlab.data.schema import Schema

AGE = "age"
# In kg/m3. Amounts whose water lies outside this are those of a batch, or proportions.
WATER_PER_CUBIC_METRE = (50, 600)


def law_inputs(rows: pd.DataFrame, schema: Schema) -> pd.DataFrame:
    """An addition that has no column is none. Any other such ingredient is unknown."""
    mixes = schema.arithmetic(rows)
    water, binder = _water_and_binder(mixes)
    least, most = WATER_PER_CUBIC_METRE
    scale = np.where((water < least) | (water > most), USUAL_WATER / water.clip(1e-9), 1.0)
    shares = {role: np.nan_to_num(mixes.shares[role]) for role in ADDITIONS}
    cement = known_or(mixes.shares["cement"], 1 - np.sum(list(shares.values()), axis=0))
    natural, recycled = _coarse_aggregates(mixes)
    amounts = {
        "cement": cement * binder,
        **{role: share * binder for role, share in shares.items()},
        "water": water,
        "superplasticizer": mixes.amount("superplasticizer"),
        "fine_aggregate": mixes.amount("fine_aggregate"),
        "natural_aggregate": natural,
        "recycled_aggregate": recycled,
    }
    scaled = {role: amount * scale for role, amount in amounts.items()}
    return pd.DataFrame(scaled | {AGE: days(rows, schema)}, rows.index)


def days(rows: pd.DataFrame, schema: Schema) -> np.ndarray:
    if not schema.time:
        return np.full(len(rows), USUAL_AGE)
    return convert(rows[schema.time].to_numpy(float), schema.units[schema.time], "d")


def megapascals(schema: Schema) -> float:
    """How many MPa one of the target's unit is. NaN if it has none."""
    unit = schema.units.get(schema.target)
    return float(convert(1.0, str(unit), "MPa")) if convertible(unit, "MPa") else np.nan


def counts_in_days(schema: Schema) -> bool:
    """Whether the table is of strengths at ages that can be put in days."""
    is_timed = not schema.time or convertible(schema.units.get(schema.time), "d")
    return schema.measures() is STRENGTH and is_timed


def law_applies(rows: pd.DataFrame, schema: Schema) -> bool:
    """Whether these are strengths of mixes with cement, most of whose water/binder is known."""
    if not counts_in_days(schema) or schema.columns("activator"):
        return False
    inputs = law_inputs(rows, schema)
    return bool(((inputs["cement"] > 0) & (inputs["water"] > 0)).mean() > 0.5)


def _water_and_binder(mixes: Mixes) -> tuple[np.ndarray, np.ndarray]:
    """From their ratio where one or both are not given."""
    cement = known_or(mixes.shares["cement"], np.ones(len(mixes.rows)))
    ratio = known_or(mixes.ratio("water_binder"), mixes.ratio("water_cement") * cement)
    stated = mixes.amount("water")
    water = known_or(np.where(stated > 0, stated, np.nan), ratio * mixes.binder)
    water = known_or(water, np.where(np.isnan(ratio), np.nan, USUAL_WATER))
    return water, known_or(mixes.binder, divide(water, ratio))


def _coarse_aggregates(mixes: Mixes) -> tuple[np.ndarray, np.ndarray]:
    natural = mixes.amount("natural_aggregate")
    if mixes.columns("recycled_aggregate"):
        return natural, mixes.amount("recycled_aggregate")
    share = np.nan_to_num(mixes.ratio("replacement_ratio"))
    return natural * (1 - share), np.where(share > 0, natural * share, 0.0)
