"""The recommended model on all rows, and how its error grows from a new row to a new study."""

import logging
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from mixlab.data.loading import FEWEST_MIXES
from mixlab.data.splits import assign_folds
from mixlab.data.table import Table
from mixlab.evaluation.intervals import Interval, calibrate, calibrate_with_literature
from mixlab.evaluation.metrics import score
from mixlab.models.blend import LAW
from mixlab.models.pipeline import ModelFactory

log = logging.getLogger(__name__)

FOLDS = 5
# Each study is left out alone while studies x rows stays under this; then several at a time.
ROWS_TO_REFIT = 6000


@dataclass(frozen=True)
class HeldOut:
    """Predictions for rows whose whole group (a row, a mix or a study) was left out."""

    groups: np.ndarray
    folds: np.ndarray
    predicted: np.ndarray
    spread: np.ndarray


class FullFit:
    def __init__(self, table: Table, factory: ModelFactory, level: float) -> None:
        self.table, self.level, self.seed = table, level, factory.seed
        self.observed = table.target.to_numpy()
        # A table of one or two mixes can be split by row alone.
        self.unit = "mix" if table.mixes.nunique() >= FEWEST_MIXES else "row"
        groups = table.groups(self.unit)
        folds = assign_folds(groups, FOLDS, self.seed)
        self.model: Any = factory.estimator({}).fit(table.inputs, self.observed, folds=folds)
        self._held_out = HeldOut(groups, folds, self.model.oof_, self.model.oof_spread_)
        self.interval = self._calibrate(self.unit, self._held_out)
        self.study_interval = self._calibrate("study", self._by_study) if self._by_study else None

    def errors(self) -> pd.DataFrame:
        """One row for each kind of novelty. A fold's interval is calibrated on the other folds."""
        by_unit = {"row": self._leave_out("row", FOLDS)} if self.unit != "row" else {}
        by_unit |= {self.unit: self._held_out} | (
            {"study": self._by_study} if self._by_study else {}
        )
        rows = []
        for unit, held_out in by_unit.items():
            lower, upper = np.empty((2, len(self.observed)))
            for fold in np.unique(held_out.folds):
                inside = held_out.folds == fold
                interval = self._calibrate(unit, held_out, ~inside)
                bounds = interval.bounds(held_out.predicted[inside], held_out.spread[inside])
                lower[inside], upper[inside] = bounds
            rows.append(
                {
                    "new": unit,
                    "groups": len(set(held_out.groups)),
                    "folds": len(set(held_out.folds)),
                    **score(self.observed, held_out.predicted),
                    "coverage": np.mean((lower <= self.observed) & (self.observed <= upper)),
                    "interval_width": np.mean(upper - lower),
                    "level": self._calibrate(unit, held_out).level,
                }
            )
        return pd.DataFrame(rows)

    @cached_property
    def _by_study(self) -> HeldOut | None:
        if self.table.studies is None or self.table.studies.nunique() < 2:
            return None
        return self._leave_out("study", max(FOLDS, ROWS_TO_REFIT // len(self.observed)))

    def _calibrate(
        self, unit: str, held_out: HeldOut, rows: np.ndarray | slice = slice(None)
    ) -> Interval:
        observed, predicted = self.observed[rows], held_out.predicted[rows]
        # The rows of a mix or of a study share most of their error.
        count = len(set(held_out.groups[rows]))
        if unit != "study" and LAW in self.model.weights_:
            spread = held_out.spread[rows]
            return calibrate_with_literature(observed, predicted, self.level, spread, count)
        return calibrate(
            observed,
            predicted,
            self.level,
            # Other materials may differ however near their mix is to a tested one.
            spread=None if unit == "study" else held_out.spread[rows],
            non_negative=self.table.never_negative(rows),
            independent=count,
        )

    def _leave_out(self, unit: str, count: int) -> HeldOut:
        groups, inputs = self.table.groups(unit), self.table.inputs
        folds = assign_folds(groups, count, self.seed)
        log.info("Leaving out by %s in %d folds", unit, folds.max() + 1)
        predicted, spread = np.empty((2, len(folds)))
        for out in (folds == fold for fold in np.unique(folds)):
            model = self.model.with_fixed_weights().fit(inputs[~out], self.observed[~out])
            predicted[out], spread[out] = model.predict_with_spread(inputs[out])
        return HeldOut(groups, folds, predicted, spread)
