"""The literature's law, calibrated on a table, as a member of the blend."""

from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin

from mixlab.concrete.identity import equal_rows
from mixlab.concrete.roles import CONSTITUENTS, DERIVED
from mixlab.data.schema import Schema
from mixlab.literature.calibration import Calibration
from mixlab.literature.law import shipped_law
from mixlab.models.law_inputs import law_applies, law_inputs, megapascals

MOST_ROWS = 2000
MOST_WEIGHT = 0.7


class CalibratedLaw(RegressorMixin, BaseEstimator):
    def __init__(self, schema: Schema, random_state: int = 0) -> None:
        self.schema = schema
        self.random_state = random_state

    def fit(self, X: pd.DataFrame, y: np.ndarray) -> Self:
        observed = np.asarray(y, dtype=float) * megapascals(self.schema)
        self.calibration_ = Calibration.of(shipped_law(), law_inputs(X, self.schema), observed)
        return self

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        return self.calibration_.predict(law_inputs(X, self.schema)) / megapascals(self.schema)

    def spread(self, X: pd.DataFrame) -> np.ndarray:
        return self.calibration_.spread(law_inputs(X, self.schema)) / megapascals(self.schema)


def law_weight(X: pd.DataFrame, schema: Schema, half_at: float) -> float:
    """How much of a blend the law should be. It has lost half of that at `half_at` mixes."""
    seen = {schema.time, *schema.columns(*CONSTITUENTS, *DERIVED)}
    unseen = [name for name in schema.inputs if name not in seen and X[name].nunique() > 1]
    # The law cannot tell one curing from another, and would average over them.
    is_blind = bool(set(unseen) & set(schema.conditions)) or len(X) > MOST_ROWS
    if not half_at or is_blind or np.isnan(megapascals(schema)) or not law_applies(X, schema):
        return 0.0
    mixes = len(set(equal_rows(X[schema.mix_columns()])))
    return MOST_WEIGHT / (1 + (mixes * np.sqrt(1 + len(unseen)) / half_at) ** 2)
