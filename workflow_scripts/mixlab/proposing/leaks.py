"""Columns that give the target away: other measurements of it, and figures worked out from it."""

import re

import numpy as np
import pandas as pd

from mixlab.concrete.kinds import Kind
from mixlab.concrete.properties import CARBONATION, OTHER, STRENGTH
from mixlab.proposing import vocabulary
from mixlab.proposing.draft import FEW_LEVELS, Draft, Guess, title_of
from mixlab.proposing.quantities import PLACEHOLDERS, SPREAD, quantity_of

_RELATIVE = r"\b(ratio|relative|rel|normali[sz]ed|norm|gain|loss|retention|change)\b"
_TO_A_CONTROL = r"^((ratio|relative|percent\w*) )?(of|to) (the )?(control|reference)( mix)?$"
_AT_AN_AGE = r"\b\d+ (d|days?)\b"
_PER_STRENGTH = r"^(cement|binder|co 2|carbon) (efficiency|intensity)|/ mpa\b|\bmpa /"
# In log units. Tests of concrete scatter more than this, so only arithmetic fits as closely.
ROUNDING = 0.015


def leak_by_name(draft: Draft, name: str) -> Guess | None:
    if name not in draft.numeric or vocabulary.role_of(name):
        return None
    if _is_named_like_target(draft, name):
        return Guess(Kind.result, "it is another measurement of the target, or a statistic of it")
    if _is_named_as_ratio(draft, name):
        return Guess(Kind.result, "it is worked out from the target")
    if draft.property is not OTHER and vocabulary.is_footprint(name):
        return Guess(Kind.other, "it is worked out from the mix, and would go stale in a new one")
    return None


def leak_by_values(draft: Draft, name: str, partners: list[np.ndarray]) -> Guess | None:
    """`partners` are the quantities with which a column might make the target."""
    if draft.property is not OTHER and _gives_target(draft.frame[name], draft.target, partners):
        return Guess(Kind.result, "it is worked out from the target")
    if draft.frame.shape[1] > 2 and _repeats_target(draft.frame[name], draft.target):
        return Guess(Kind.result, "its values all but repeat the target's")
    return None


def _is_named_like_target(draft: Draft, name: str) -> bool:
    title = title_of(draft.sheet, name)
    quantity, target = quantity_of(title), quantity_of(draft.target_name)
    if any(re.fullmatch(SPREAD, word) for word in vocabulary.words(name).split()):
        return quantity <= target
    # `x1` and `x9` share a name that means nothing.
    alike = quantity == target and not quantity <= PLACEHOLDERS
    if not quantity and any(map(str.isdigit, name)):
        # `7 days` and `Cube 1` leave the quantity unspoken.
        in_its_unit = draft.units.get(name) in (None, draft.units.get(draft.results[0]), "MPa")
        alike = in_its_unit and (draft.property is STRENGTH or not target)
    # `Air curing 7 d` is some result at an age.
    is_aged = re.search(_AT_AN_AGE, vocabulary.words(name)) and not vocabulary.result_in(title)
    alike |= bool(is_aged) and draft.frame[name].nunique() > FEW_LEVELS
    return alike and _agreement(draft.frame[name], draft.target) > 0.5


def _is_named_as_ratio(draft: Draft, name: str) -> bool:
    text, target = vocabulary.words(name), quantity_of(draft.target_name) - PLACEHOLDERS
    return bool(
        re.search(_TO_A_CONTROL, text)
        or _is_relative(text, target)
        or _is_fraction(text, target)
        or (draft.property is STRENGTH and _is_of_strength(text))
        or (draft.property is CARBONATION and re.match(r"k\b", text))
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
    symbols = [side for side in sides if side.startswith("f") and len(sides) > 1]
    is_symbol = STRENGTH.name in map(vocabulary.result_in, symbols)
    return is_symbol or bool(re.search(_PER_STRENGTH, text))


def _gives_target(values: pd.Series, target: pd.Series, partners: list[np.ndarray]) -> bool:
    """Whether the column and a power of one partner make the target, as in depth = k√t."""
    for partner in partners:
        rows = np.column_stack([values, partner, target])
        own, other, result = np.log(rows[(rows > 0).all(axis=1)]).T
        if len(own) > FEW_LEVELS:
            line, rests = np.vander(other, 2), np.c_[result - own, result + own]
            misfit = (rests - line @ np.linalg.lstsq(line, rests)[0]).std(axis=0).min()
            if misfit < min(ROUNDING, own.std() / 10):
                return True
    return False


def _repeats_target(values: pd.Series, target: pd.Series) -> bool:
    """In any unit if the ranks are the same; as a replicate if the values nearly are."""
    if values[target.notna()].nunique() <= FEW_LEVELS:
        return False
    is_close = (values - target).abs().mean() < 0.25 * target[values.notna()].std()
    return bool(is_close) or _agreement(values, target) > 0.998


def _agreement(values: pd.Series, target: pd.Series) -> float:
    pairs = pd.DataFrame({"values": values, "target": target}).dropna()
    return abs(pairs.rank().corr().iloc[0, 1])
