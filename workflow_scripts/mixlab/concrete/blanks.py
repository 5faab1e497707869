"""Where a blank or a dash means that none of an ingredient was used."""

import numpy as np

from mixlab.concrete.arithmetic import Mixes
from mixlab.concrete.materials import CONCRETE_DENSITIES
from mixlab.concrete.roles import (
    ADDITIONS,
    ADMIXTURES,
    AGGREGATES,
    AMOUNTS,
    COARSE,
    DERIVED,
    EXTRAS,
)

NONE, UNKNOWN = "none", "unknown"
# In kg/m3. This much of another ingredient, such as pumice, takes an aggregate's place.
LEAST_AGGREGATE = 150


def none_used(
    mixes: Mixes, name: str, role: str | None, empty: np.ndarray, dashed: np.ndarray
) -> np.ndarray:
    """Which of an ingredient's empty and dashed cells stand for 0."""
    blank = empty | dashed
    if role in DERIVED and role != "replacement_ratio":
        return np.zeros_like(blank)
    # A row that gives no amount at all says nothing of this one either.
    if others := [other for other in mixes.columns(*AMOUNTS, *DERIVED) if other != name]:
        blank &= mixes.rows[others].notna().any(axis=1).to_numpy()
    if role in ADMIXTURES:
        # Whoever writes 0 for none has left a cell empty for another reason.
        return blank & dashed if (mixes.rows[name] == 0).any() else blank
    if role is None or role in (*ADDITIONS, *EXTRAS):
        return blank
    if role == "replacement_ratio":
        return blank & ~_any_used(mixes, mixes.columns("recycled_aggregate"))
    # Every concrete has cement, water and sand: one is absent only where another stands in.
    alike = [n for n in mixes.columns(*(COARSE if role in COARSE else [role])) if n != name]
    replaced = _any_used(mixes, alike) | (role == "recycled_aggregate" and not alike)
    if role in AGGREGATES:
        replaced |= mixes.amount("other_ingredient") > LEAST_AGGREGATE
    if role in COARSE:
        # In a mortar, the sand does: the other ingredients fill the cubic metre.
        replaced |= mixes.amount(*AMOUNTS) > CONCRETE_DENSITIES[0]
    return blank & replaced


def _any_used(mixes: Mixes, names: list[str]) -> np.ndarray:
    return (mixes.rows[names] > 0).any(axis=1).to_numpy(dtype=bool)
