"""Columns that would flatter a model if they were inputs."""

import re
from collections.abc import Collection

import pandas as pd

from mixlab.data import vocabulary
from mixlab.data.quantities import PLACEHOLDERS, SPREAD, quantity_of
from mixlab.data.ratios import is_ratio_of_target
from mixlab.data.repeats import FEW_LEVELS, is_of_mixes, per_row_columns
from mixlab.data.schema import Schema

_DATE = r"(\d{1,4}[./ -]+(\d\d?|[^\W\d]{3,9})|[^\W\d]{3,9}\.? \d\d?)[.,/ -]+\d{2,4}([ T].*)?"
MAX_CATEGORIES = 100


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
    if is_ratio_of_target(frame, name, schema, kind):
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
    quantity = quantity_of(name)
    if any(re.fullmatch(SPREAD, word) for word in vocabulary.words(name).split()):
        return quantity <= quantity_of(schema.target)
    # `x1` and `x9` share a name that means nothing.
    alike = quantity == quantity_of(schema.target) and not quantity <= PLACEHOLDERS
    if not quantity and any(map(str.isdigit, name)):
        # `7 days` and `Cube 1` leave the quantity unspoken.
        in_its_unit = schema.units.get(name) in (None, schema.units.get(schema.target), "MPa")
        alike = in_its_unit and (kind == "strength" or not quantity_of(schema.target))
    return alike and _agreement(pairs) > 0.5


def _repeats_target(pairs: pd.DataFrame) -> bool:
    """In any unit if the ranks are the same; as a replicate if the values nearly are."""
    values, target = pairs.iloc[:, 0], pairs.iloc[:, 1]
    if values.nunique() <= FEW_LEVELS:
        return False
    return _agreement(pairs) > 0.998 or (values - target).abs().mean() < 0.25 * target.std()


def _agreement(pairs: pd.DataFrame) -> float:
    return abs(pairs.rank().corr().iloc[0, 1])
