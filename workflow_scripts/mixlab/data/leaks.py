"""Columns that would flatter a model if they were inputs."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from mixlab.data import vocabulary
from mixlab.data.repeats import FEW_LEVELS, is_of_mixes, per_row_columns
from mixlab.data.schema import Schema

_SPREAD = r"std|sd|stdev|dev|deviation|standard|cov|cv|variance|measurements|replicates"
_QUALIFIER = (
    rf"{_SPREAD}|mean|avg|average|median|min|max|error|range|log|ln|sqrt|predicted|pred|calc"
    r"|measured|exp|test|rep|specimen|sample|cube|cylinder|number|no|n|of|at|days?|d|#|\d+"
)
_PLACEHOLDERS = {"x", "v", "var", "col", "column", "feature"}
_DATE = r"(\d{1,4}[./ -]+(\d\d?|[^\W\d]{3,9})|[^\W\d]{3,9}\.? \d\d?)[.,/ -]+\d{2,4}([ T].*)?"
_RELATIVE = r"\b(?:ratio|relative|rel|normali[sz]ed|norm|gain|loss|retention|change)\b"
MAX_CATEGORIES = 100
# In log units. Tests of concrete scatter more than this, so only arithmetic fits as closely.
ROUNDING = 0.015


def find_leaks(frame: pd.DataFrame, schema: Schema, trusted: Collection[str]) -> dict[str, str]:
    """The inputs to leave out, each with the reason. The `trusted` ones are never among them."""
    leaks = {}
    for name in schema.inputs:
        if name not in trusted and name != schema.time:
            reason = _label_reason(frame[name], schema) or _result_reason(frame, name, schema)
            if reason:
                leaks[name] = reason
    if is_of_mixes(frame, schema):
        kept = [name for name in schema.mix_columns() if name not in leaks]
        parting = [name for name in per_row_columns(frame, kept, schema) if name not in trusted]
        reason = "it differs within a mix, so it would turn each row into a mix of its own"
        leaks |= dict.fromkeys(parting, reason)
    return leaks


def _label_reason(column: pd.Series, schema: Schema) -> str | None:
    name, values = str(column.name), column.dropna()
    if vocabulary.is_study(name):
        return "it names the study"
    if vocabulary.is_id(name):
        return "it is an id"
    if vocabulary.is_remark(name):
        return "it holds notes or dates"
    if name in schema.categorical:
        if values.astype(str).str.fullmatch(_DATE).mean() > 0.5:
            return "it holds notes or dates"
        too_many = min(max(FEW_LEVELS, len(column) / 2), MAX_CATEGORIES)
        return "it has too many labels to be a category" if values.nunique() > too_many else None
    is_quantity = name in schema.units or vocabulary.role_of(name) or len(schema.inputs) == 1
    return "it numbers the rows" if not is_quantity and _counts_rows(values) else None


def _counts_rows(values: pd.Series) -> bool:
    if len(values) <= FEW_LEVELS or (values % 1 != 0).any():
        return False
    return bool((values.sort_values().diff() == 1).mean() > 0.8)


def _result_reason(frame: pd.DataFrame, name: str, schema: Schema) -> str | None:
    if name in schema.categorical:
        return None
    pairs = frame[[name, schema.target]].dropna()
    kind = vocabulary.property_of(schema.target) if schema.property == "other" else schema.property
    if _named_like_target(pairs, name, schema, kind):
        return "it is another measurement of the target, or a statistic of it"
    if _named_as_ratio(name, schema, kind) or (kind != "other" and _undoes(frame, name, schema)):
        return "it is worked out from the target"
    if kind != "other" and vocabulary.is_footprint(name):
        return "it is worked out from the mix, and would go stale in a new one"
    if len(schema.inputs) > 1 and not vocabulary.role_of(name) and _repeats_target(pairs):
        return "its values all but repeat the target's"
    return None


def _named_like_target(pairs: pd.DataFrame, name: str, schema: Schema, kind: str) -> bool:
    if kind == "strength" and vocabulary.is_strength_result(name):
        return True
    if kind == "carbonation" and vocabulary.is_carbonation_result(name):
        return True
    quantity = _quantity(name)
    if any(re.fullmatch(_SPREAD, word) for word in vocabulary.words(name).split()):
        return quantity <= _quantity(schema.target)
    # `x1` and `x9` share a name that means nothing.
    alike = quantity == _quantity(schema.target) and not quantity <= _PLACEHOLDERS
    if not quantity and any(map(str.isdigit, name)):
        # `7 days` and `Cube 1` leave the quantity unspoken.
        in_its_unit = schema.units.get(name) in (None, schema.units.get(schema.target), "MPa")
        alike = in_its_unit and (kind == "strength" or not _quantity(schema.target))
    return alike and _agreement(pairs) > 0.5


def _named_as_ratio(name: str, schema: Schema, kind: str) -> bool:
    """Such as `fc/fc0` or `Relative depth`."""
    sides = [side.strip() for side in re.split(rf"/|{_RELATIVE}", vocabulary.words(name)) if side]
    if sides == [vocabulary.words(name)] or vocabulary.role_of(name):
        return False
    quantity = _quantity(schema.target) - _PLACEHOLDERS
    return any(
        (quantity and _quantity(side) == quantity)
        or (kind == "strength" and side.startswith("f") and vocabulary.is_concrete_strength(side))
        for side in sides
    )


def _undoes(frame: pd.DataFrame, name: str, schema: Schema) -> bool:
    """Whether the column and a power of one known input give the target, as depth = k√t does."""
    if vocabulary.role_of(name):
        return False
    for partner in (n for n in schema.numeric() if n == schema.time or vocabulary.role_of(n)):
        rows = np.column_stack([frame[column] for column in (name, partner, schema.target)])
        own, other, target = np.log(rows[(rows > 0).all(axis=1)].astype(float)).T
        if len(own) > FEW_LEVELS:
            line, rests = np.vander(other, 2), np.c_[target - own, target + own]
            misfit = (rests - line @ np.linalg.lstsq(line, rests)[0]).std(axis=0).min()
            if misfit < min(ROUNDING, own.std() / 10):
                return True
    return False


def _quantity(name: str) -> set[str]:
    """The words of a header that say what was measured, not when, how often or on which cube."""
    return {word for word in vocabulary.words(name).split() if not re.fullmatch(_QUALIFIER, word)}


def _repeats_target(pairs: pd.DataFrame) -> bool:
    """In any unit if the ranks are the same; as a replicate if the values nearly are."""
    values, target = pairs.iloc[:, 0], pairs.iloc[:, 1]
    if values.nunique() <= FEW_LEVELS:
        return False
    return _agreement(pairs) > 0.998 or (values - target).abs().mean() < 0.25 * target.std()


def _agreement(pairs: pd.DataFrame) -> float:
    return abs(pairs.rank().corr().iloc[0, 1])
