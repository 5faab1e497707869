"""Where a blank or a dash means that none of an ingredient was used."""

import numpy as np

from mixlab.concrete.arithmetic import Mixes
from mixlab.concrete.roles import ADDITIONS, ADMIXTURES, AMOUNTS, COARSE, DERIVED, EXTRAS

NONE, UNKNOWN = "none", "unknown"


def none_used(
    mixes: Mixes, name: str, empty: np.ndarray, dashed: np.ndarray, meaning: str | None
) -> np.ndarray:
    """Which of a column's empty and dashed cells stand for 0. `meaning` is the config's word."""
    blank = empty | dashed
    role = next((role for role, names in mixes.roles.items() if name in names), None)
    if meaning or not blank.any() or role not in (*AMOUNTS, "replacement_ratio"):
        return blank & (meaning == NONE)
    # A row that gives no amount at all says nothing of this one either.
    others = [other for other in mixes.columns(*AMOUNTS, *DERIVED) if other != name]
    if others:
        blank &= mixes.rows[others].notna().any(axis=1).to_numpy()
    if role in ADMIXTURES:
        # Whoever writes 0 for none has left a cell empty for another reason.
        return blank & dashed if (mixes.rows[name] == 0).any() else blank
    if role in (*ADDITIONS, *EXTRAS):
        return blank
    if role == "replacement_ratio":
        return blank & ~_any_used(mixes, mixes.columns("recycled_aggregate"))
    # Every concrete has cement, water and aggregate: one is absent only where another stands in.
    alike = [n for n in mixes.columns(*_stand_ins(role)) if n != name]
    return blank if role == "recycled_aggregate" and not alike else blank & _any_used(mixes, alike)


def _stand_ins(role: str) -> tuple[str, ...]:
    return COARSE if role in COARSE else (role,)


def _any_used(mixes: Mixes, names: list[str]) -> np.ndarray:
    return (mixes.rows[names] > 0).any(axis=1).to_numpy(dtype=bool)
