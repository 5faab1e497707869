"""Linear combinations of models, weighted on the members' predictions alone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import nnls
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import PredefinedSplit

RIDGE_PENALTIES = (0.1, 1.0, 10.0)


@dataclass(frozen=True)
class Weights:
    coefficients: np.ndarray
    intercept: float = 0.0

    def __call__(self, by_member: np.ndarray) -> np.ndarray:
        """Combine values whose last axis runs over the members."""
        return by_member @ self.coefficients + self.intercept


@dataclass(frozen=True)
class Ensemble:
    members: list[Any]
    weights: Weights
    never_negative: bool = False

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        predicted = self.weights(np.column_stack([member.predict(X) for member in self.members]))
        return np.maximum(predicted, 0) if self.never_negative else predicted


def ridge_weights(by_member: np.ndarray, observed: np.ndarray, folds: np.ndarray) -> Weights:
    """Stacking. The penalty is chosen on the members' own folds, so groups stay whole."""
    splitter = PredefinedSplit(folds) if len(set(folds)) > 1 else None
    ridge = RidgeCV(RIDGE_PENALTIES, cv=splitter, scoring="neg_mean_squared_error")
    ridge.fit(by_member, observed)
    return Weights(ridge.coef_, float(ridge.intercept_))


def nnls_weights(by_member: np.ndarray, observed: np.ndarray, folds: np.ndarray) -> Weights:
    """Voting: non-negative least squares, scaled to add up to 1."""
    solution = nnls(by_member, observed)[0]
    shares = solution if solution.any() else np.ones_like(solution)
    return Weights(shares / shares.sum())


COMBINERS: dict[str, Callable[[np.ndarray, np.ndarray, np.ndarray], Weights]] = {
    "ridge": ridge_weights,
    "nnls": nnls_weights,
}
