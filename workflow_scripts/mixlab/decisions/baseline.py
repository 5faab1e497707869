"""The tested mixes that a design starts from, and has to beat."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from mixlab.data.table import Table
from mixlab.decisions.ingredients import CO2
from mixlab.decisions.space import Bounds

MEASURED = "measured"


class Baseline:
    """The tested mixes under the `circumstances` asked for, from the least CO2 up.

    Each goes by the number of its row at that age, or else of its first row.
    """

    def __init__(
        self,
        table: Table,
        circumstances: Mapping[str, Any],
        bounds: Bounds,
        assess: Callable[[pd.DataFrame], pd.DataFrame],
    ) -> None:
        alike = (table.frame[list(circumstances)] == pd.Series(circumstances)).all(axis=1)
        rows = alike.groupby(table.exact_mixes).idxmax()
        measured = table.target.where(alike).groupby(table.exact_mixes).mean().set_axis(rows)
        self.mixes = table.inputs.loc[rows].assign(**circumstances)
        figures = assess(self.mixes).assign(**{MEASURED: measured})
        self._all = self._allowed = figures.sort_values(CO2, kind="stable").dropna(subset=CO2)
        for name, (low, high) in bounds.items():
            self._allowed = self._allowed[self.mixes[name].between(low, high)[self._allowed.index]]

    def starting_row(self, target: float) -> int:
        """The mix of least CO2 whose lower bound meets the target, or else the strongest."""
        figures = self._allowed if len(self._allowed) else self._all
        return int(figures["lower"].clip(upper=target).idxmax())

    def to_beat(self, target: float) -> pd.Series:
        """The measured results, by row, of the best mix with the proposals' margin and without."""
        figures = self._allowed
        safe = (figures["lower"] >= target) & ~(figures[MEASURED] < target)
        best = [figures[meets][:1] for meets in (safe, figures[MEASURED] >= target)]
        measured = pd.concat(best)[MEASURED]
        return measured[~measured.index.duplicated()]
