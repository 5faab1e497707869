"""Columns of unknown meaning that differ between the rows of one mix.

Such a column is a measurement of each specimen, or a condition that was varied on purpose.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from mixlab.concrete.identity import equal_rows
from mixlab.proposing.draft import FEW_LEVELS

MANY_LEVELS = 100
LARGE_MIX = 40  # rows
# In a plan, nearly every group has the same number of specimens.
EVEN, UNEVEN = 0.9, 0.7


@dataclass(frozen=True)
class PerRowSearch:
    """Finds the columns of many values that part rows which the others show to be one mix.

    Without `large_mixes`, a group of very many rows is a kind of concrete and not a mix.
    """

    frame: pd.DataFrame
    ages: pd.Series | None
    of_mixes: bool
    large_mixes: bool

    def among(self, doubtful: list[str]) -> list[str]:
        frame = self.frame
        levels = frame[doubtful].nunique()
        # With one age, only its many values tell a measurement from a dose varied on purpose.
        few = np.clip(len(frame) / 3, FEW_LEVELS, MANY_LEVELS) if self.ages is None else FEW_LEVELS
        # Where nothing is known, any column may be the age.
        suspects = list(levels.index[levels > (few if self.of_mixes else 1)])
        # Two such columns would hide each other, so the likeliest are set aside together.
        settled = [name for name in frame if name not in suspects]
        aside = {n for n in suspects if levels[n] > len(frame) / 2 or self._parts(n, settled)}
        found: list[str] = []
        for name in sorted(suspects, key=aside.__contains__):
            others = [other for other in frame if other not in {name, *aside, *found}]
            is_shown = len(others) >= len(aside) and self._parts(name, others)
            if is_shown and (self.of_mixes or _recur(frame[others])):
                found.append(name)
        return found

    def _parts(self, name: str, others: list[str]) -> bool:
        """Whether the others show mixes that were tested again, and this would shatter them."""
        if len(others) < 2:
            return False
        mixes = np.sum([self._keys[other] for other in others], axis=0)
        parted, count = mixes + self._keys[name], len(pd.unique(mixes))
        before = _share_repeated(mixes, self.ages)
        is_too_large = count < len(mixes) / LARGE_MIX and not self.large_mixes
        if is_too_large or before < (0.5 if self.ages is None else 0.2):
            return False
        # Among hundreds of specimens, rounded readings repeat by chance.
        is_shattered = len(pd.unique(parted)) > FEW_LEVELS * count
        is_shattered &= _evenness(pd.DataFrame(parted)) < UNEVEN
        return is_shattered or _share_repeated(parted, self.ages) <= before / 4

    @cached_property
    def _keys(self) -> dict[str, np.ndarray]:
        """A random number for each value of each column, so that equal rows have equal sums.

        Grouping by one sum is far quicker than by a hundred columns, and is done for each of them.
        """
        draw, size = np.random.default_rng(0).integers, len(self.frame) + 1
        return {
            name: draw(2**64, size=size, dtype=np.uint64)[pd.factorize(column)[0]]
            for name, column in self.frame.items()
        }


def follows_no_plan(column: pd.Series, mixes: np.ndarray, ages: pd.Series | None) -> bool:
    """Whether a column of few values falls on a mix's specimens by chance, as an operator does.

    A factor that is varied on purpose is tested at the same ages, with as many replicates.
    """
    if not differs_within(column, mixes):
        return False
    rows = pd.DataFrame({"mix": mixes, "level": pd.factorize(column)[0]})
    rows["age"] = 0 if ages is None else ages.to_numpy()
    counts = rows.groupby("mix").nunique()
    counts["pairs"] = rows.drop_duplicates().groupby("mix").size()
    telling = counts[(counts["level"] > 1) & (counts["age"] > 1)]
    if len(telling) > 2 and (telling["pairs"] == telling["age"]).mean() > 0.7:
        return True
    return _evenness(rows[["mix", "age"]]) > EVEN and _evenness(rows) < UNEVEN


def differs_within(column: pd.Series, mixes: np.ndarray) -> bool:
    """Whether it does in most of the mixes that have several rows, and those are not rare."""
    groups = pd.Series(pd.factorize(column)[0]).groupby(mixes)
    sizes, levels = groups.size(), groups.nunique()
    return bool(sizes[sizes > 1].sum() >= 0.2 * len(mixes) and (levels[sizes > 1] > 1).mean() > 0.5)


def _evenness(rows: pd.DataFrame) -> float:
    """The share of the distinct rows that occur as often as most do."""
    sizes = np.bincount(equal_rows(rows))
    return float(np.bincount(sizes).max() / len(sizes))


def _share_repeated(mixes: np.ndarray, ages: pd.Series | None) -> float:
    """The share of rows whose mix is tested again (at another age)."""
    mix_of_row, distinct = pd.factorize(mixes)
    tests = np.arange(len(mixes), dtype=float) if ages is None else ages.to_numpy(float)
    first, last = np.full((2, len(distinct)), np.nan)
    np.fmin.at(first, mix_of_row, tests)
    np.fmax.at(last, mix_of_row, tests)
    return float((last > first)[mix_of_row].mean())


def _recur(frame: pd.DataFrame) -> bool:
    """Whether rows agree far more often than they would if the columns were unrelated."""
    shuffled = frame.apply(np.random.default_rng(0).permutation)
    return len(frame.drop_duplicates()) < 0.6 * len(shuffled.drop_duplicates())
