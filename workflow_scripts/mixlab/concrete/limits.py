"""The values that a column cannot hold, whatever the mix."""

from math import inf

from mixlab.concrete.roles import BINDERS

_SIGNED = (None, "temperature", "material_property")
_PARTS_OF_A_WHOLE = (*BINDERS, "replacement_ratio", "co2", "humidity")
_WHOLE = {"%": 100.0, "fraction": 1.0}
# Every concrete has some of these.
NEVER_ZERO = ("binder", "water", "water_binder", "water_cement")


def possible_range(role: str | None, unit: str | None) -> tuple[float, float]:
    low = -inf if role in _SIGNED and unit != "kg/m3" else 0.0
    return low, _WHOLE.get(unit or "", inf) if role in _PARTS_OF_A_WHOLE else inf
