"""The recommended model on all rows, and how its error grows from a new row to a new study."""

import logging
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from mixlab.data.splits import assign_folds
from mixlab.data.table import Table
from mixlab.evaluation.intervals import Interval, calibrate
from mixlab.evaluation.metrics import score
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


class FullFit:
    def __init__(self, table: Table, factory: ModelFactory, level: float) -> None:
        self.table, self.level, self.seed = table, level, factory.seed
        self.observed = table.target.to_numpy()
        # A table of very few mixes can be split by row alone.
        unit = "mix" if table.mixes.nunique() >= FOLDS else "row"
        groups = table.groups(unit)
        folds = assign_folds(groups, FOLDS, self.seed)
        self.model: Any = factory.estimator({}).fit(table.inputs, self.observed, folds=folds)
        self.held_out = {unit: HeldOut(groups, folds, self.model.oof_)}
        self.interval = self.calibrate(unit)
        self.study_interval = None
        if unit != "row":
            self.held_out = {"row": self._leave_out("row", FOLDS), **self.held_out}
        if table.studies is not None and table.studies.nunique() > 1:
            count = max(FOLDS, ROWS_TO_REFIT // len(groups))
            self.held_out["study"] = self._leave_out("study", count)
            self.study_interval = self.calibrate("study")

    def calibrate(self, unit: str, rows: np.ndarray | slice = slice(None)) -> Interval:
        held_out = self.held_out[unit]
        return calibrate(
            self.observed[rows],
            held_out.predicted[rows],
            self.level,
            non_negative=self.table.never_negative(rows),
            # A study's rows share most of their error.
            independent=len(set(held_out.groups[rows])) if unit == "study" else None,
        )

    def errors(self) -> pd.DataFrame:
        """One row for each kind of novelty. A fold's interval is calibrated on the other folds."""
        rows = []
        for unit, held_out in self.held_out.items():
            lower, upper = np.empty((2, len(self.observed)))
            for fold in np.unique(held_out.folds):
                inside = held_out.folds == fold
                interval = self.calibrate(unit, ~inside)
                lower[inside], upper[inside] = interval.bounds(held_out.predicted[inside])
            rows.append(
                {
                    "new": unit,
                    "groups": len(set(held_out.groups)),
                    "folds": len(set(held_out.folds)),
                    **score(self.observed, held_out.predicted),
                    "coverage": np.mean((lower <= self.observed) & (self.observed <= upper)),
                    "interval_width": np.mean(upper - lower),
                }
            )
        return pd.DataFrame(rows)

    def _leave_out(self, unit: str, count: int) -> HeldOut:
        groups = self.table.groups(unit)
        folds = assign_folds(groups, count, self.seed)
        log.info("Leaving out by %s in %d folds", unit, folds.max() + 1)
        model, splitter = self.model.with_fixed_weights(), PredefinedSplit(folds)
        predicted = cross_val_predict(model, self.table.inputs, self.observed, cv=splitter)
        return HeldOut(groups, folds, predicted)
