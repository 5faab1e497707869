"""From a frame of named columns to the plain array that every library can fit."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import StandardScaler

from mixlab.models import format_1

MAX_LEVELS = 30


class Encoder(TransformerMixin, BaseEstimator):
    """Median imputation and z-scores for numbers; an indicator for each common category.

    A missing, rare or unseen category has no indicator set. `sources_` names the column that
    each output came from.
    """

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(format_1.encoder(state))

    def fit(self, X: pd.DataFrame, y: object = None) -> Self:
        self.numeric_ = [name for name in X if pd.api.types.is_numeric_dtype(X[name])]
        self.levels_ = {
            name: sorted(X[name].value_counts().index[:MAX_LEVELS])
            for name in X
            if name not in self.numeric_
        }
        self.sources_ = self.numeric_ + [n for n, levels in self.levels_.items() for _ in levels]
        numbers = self._as_numbers(X)
        # A column that is empty in these rows stays, so that every output keeps its place.
        self.medians_ = np.nanmedian(np.where(np.isnan(numbers).all(axis=0), 0, numbers), axis=0)
        scaler = StandardScaler().fit(self._filled(numbers))
        self.means_, self.scales_ = scaler.mean_, scaler.scale_
        return self

    def transform(self, X: pd.DataFrame) -> np.ndarray:
        return (self._filled(self._as_numbers(X)) - self.means_) / self.scales_

    def _filled(self, numbers: np.ndarray) -> np.ndarray:
        return np.where(np.isnan(numbers), self.medians_, numbers)

    def _as_numbers(self, X: pd.DataFrame) -> np.ndarray:
        indicators = [
            pd.Index(levels).get_indexer(X[name])[:, None] == np.arange(len(levels))
            for name, levels in self.levels_.items()
        ]
        return np.hstack([X[self.numeric_].to_numpy(dtype=float), *indicators])
