"""Columns that were worked out from the target, and so give it away."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from mixlab.config.roles import BINDERS
from mixlab.data import vocabulary
from mixlab.data.quantities import PLACEHOLDERS, quantity_of
from mixlab.data.repeats import FEW_LEVELS
from mixlab.data.schema import Schema

_RELATIVE = r"\b(ratio|relative|rel|normali[sz]ed|norm|gain|loss|retention|change)\b"
_TO_A_CONTROL = r"^((ratio|relative|percent\w*) )?(of|to) (the )?(control|reference)( mix)?$"
_PER_STRENGTH = r"^(cement|binder|co 2|carbon) (efficiency|intensity)|/ mpa\b|\bmpa /"
# In log units. Tests of concrete scatter more than this, so only arithmetic fits as closely.
ROUNDING = 0.015


def is_ratio_of_target(frame: pd.DataFrame, name: str, schema: Schema, kind: str) -> bool:
    if vocabulary.role_of(name):
        return False
    text, target = vocabulary.words(name), quantity_of(schema.target) - PLACEHOLDERS
    return bool(
        re.search(_TO_A_CONTROL, text)
        or _is_relative(text, target)
        or _is_fraction(text, target)
        or (kind == "strength" and _is_of_strength(text))
        or (kind != "other" and _gives_target(frame, name, schema))
    )


def _is_relative(text: str, target: set[str]) -> bool:
    """Such as `Relative depth`, beside `Carbonation depth`."""
    rest, found = re.subn(_RELATIVE, " ", text)
    return bool(found and quantity_of(rest)) and quantity_of(rest) <= target


def _is_fraction(text: str, target: set[str]) -> bool:
    """Such as `Nu/N0`. One letter can mean many things, so it must stand on both sides."""
    sides = [quantity_of(side) == target for side in text.split("/")]
    return bool(target) and len(sides) > 1 and (any if len("".join(target)) > 1 else all)(sides)


def _is_of_strength(text: str) -> bool:
    """Such as `fc/fc0` or `Binder intensity`, however the target is spelt."""
    sides = [side.strip() for side in re.sub(_RELATIVE, "/", text).split("/")]
    symbol = any(side.startswith("f") and vocabulary.is_concrete_strength(side) for side in sides)
    return symbol or bool(re.search(_PER_STRENGTH, text))


def _gives_target(frame: pd.DataFrame, name: str, schema: Schema) -> bool:
    """Whether the column and a power of one partner make the target, as in depth = k√t."""
    for partner in _partners(frame, schema):
        rows = np.column_stack([frame[name], partner, frame[schema.target]]).astype(float)
        own, other, target = np.log(rows[(rows > 0).all(axis=1)]).T
        if len(own) > FEW_LEVELS:
            line, rests = np.vander(other, 2), np.c_[target - own, target + own]
            misfit = (rests - line @ np.linalg.lstsq(line, rests)[0]).std(axis=0).min()
            if misfit < min(ROUNDING, own.std() / 10):
                return True
    return False


def _partners(frame: pd.DataFrame, schema: Schema) -> Iterator[np.ndarray]:
    """The time, each input of known meaning, and all the binders together."""
    roles = {name: vocabulary.role_of(name) for name in schema.numeric()}
    yield from (frame[name].to_numpy() for name in roles if roles[name] or name == schema.time)
    yield np.nansum(frame[[name for name in roles if roles[name] in BINDERS]], axis=1)
