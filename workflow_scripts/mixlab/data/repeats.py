"""Columns that part the rows of one mix, and so would turn a split by mix into one by row."""

import numpy as np
import pandas as pd

from mixlab.config.roles import DERIVED, INGREDIENTS
from mixlab.data import vocabulary
from mixlab.data.schema import Schema

# With no more distinct values than this, a column is taken for a factor that was varied on purpose.
FEW_LEVELS = 12


def is_of_mixes(frame: pd.DataFrame, schema: Schema) -> bool:
    """Whether the headers or the ages say that this is a table of concrete."""
    if len(_recipe(schema)) >= 2:
        return True
    if not schema.time:
        return False
    return schema.property != "other" or vocabulary.holds_ages(frame[schema.time])


def per_row_columns(frame: pd.DataFrame, columns: list[str], schema: Schema) -> list[str]:
    """Columns, such as a specimen's mass, that part rows which the others show to be one mix."""
    known = is_of_mixes(frame, schema)
    ages = frame[schema.time] if known and schema.time else None
    ages = ages if ages is not None and ages.nunique() > 1 else None
    recipe = _recipe(schema)
    levels = frame[[name for name in columns if name not in recipe]].nunique()
    # With one age, only its many values tell a measurement from a dose that was varied on purpose.
    few = max(FEW_LEVELS, len(frame) / 3) if ages is None else FEW_LEVELS
    # Where nothing is known, any column may be the age.
    suspects = list(levels.index[levels > (few if known else 1)])
    # Two such columns would hide each other, so the likeliest are set aside together.
    settled = [name for name in columns if name not in suspects]
    keys = _keys(frame[columns])
    aside = {n for n in suspects if levels[n] > len(frame) / 2 or _parts(keys, n, settled, ages)}
    found: list[str] = []
    for name in sorted(suspects, key=aside.__contains__):
        others = [other for other in columns if other not in {name, *aside, *found}]
        parts = len(others) >= len(aside) and _parts(keys, name, others, ages)
        if parts and (known or _recur(frame[others])):
            found.append(name)
    return found


def _recipe(schema: Schema) -> list[str]:
    declared = schema.columns(*INGREDIENTS, *DERIVED)
    return [name for name in schema.inputs if name in declared or vocabulary.is_dose(name)]


def _keys(frame: pd.DataFrame) -> dict[str, np.ndarray]:
    """A random number for each value of each column, so that equal rows have equal sums.

    Grouping by one sum is far quicker than by a hundred columns, and it is done for each of them.
    """
    random = np.random.default_rng(0)
    draws = {name: random.integers(2**64, size=len(frame) + 1, dtype=np.uint64) for name in frame}
    return {name: draws[name][pd.factorize(frame[name])[0]] for name in draws}


def _parts(
    keys: dict[str, np.ndarray], name: str, others: list[str], ages: pd.Series | None
) -> bool:
    """Whether the other columns show mixes that were tested again, and with this one few remain."""
    if len(others) < 2:
        return False
    mixes = np.sum([keys[other] for other in others], axis=0)
    before = _share_repeated(mixes, ages)
    enough = 0.5 if ages is None else 0.2
    return before >= enough and _share_repeated(mixes + keys[name], ages) <= before / 4


def _share_repeated(mixes: np.ndarray, ages: pd.Series | None) -> float:
    """The share of rows whose mix is tested again (at another age)."""
    mix_of_row, distinct = pd.factorize(mixes)
    if len(distinct) < len(mixes) / 40:
        return 0.0  # groups this large are kinds of concrete, not mixes
    tests = np.arange(len(mixes), dtype=float) if ages is None else ages.to_numpy(float)
    first, last = np.full((2, len(distinct)), np.nan)
    np.fmin.at(first, mix_of_row, tests)
    np.fmax.at(last, mix_of_row, tests)
    return float((last > first)[mix_of_row].mean())


def _recur(frame: pd.DataFrame) -> bool:
    """Whether rows agree far more often than they would if the columns were unrelated."""
    shuffled = frame.apply(np.random.default_rng(0).permutation)
    return len(frame.drop_duplicates()) < 0.6 * len(shuffled.drop_duplicates())
