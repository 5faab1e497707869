"""Out-of-fold predictions for any parameters, with each fold's preprocessing done once."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from mixlab.config.dataset import Parameters
from mixlab.models.pipeline import ModelFactory
from mixlab.tuning.forests import TreeNursery
from mixlab.tuning.shortcuts import fit_and_predict


@dataclass(frozen=True)
class Fold:
    held_out: np.ndarray
    train_inputs: Any
    train_target: np.ndarray
    held_out_inputs: Any


class CrossValidation:
    """`folds` gives each row's fold, numbered from 0."""

    def __init__(
        self, factory: ModelFactory, X: pd.DataFrame, y: np.ndarray, folds: np.ndarray
    ) -> None:
        self.factory = factory
        self.observed = y
        self.folds = [_prepare(factory, X, y, folds == fold) for fold in range(folds.max() + 1)]
        self._nurseries = [
            TreeNursery(fold.train_inputs, fold.train_target, fold.held_out_inputs)
            for fold in self.folds
        ]

    def predict_fold(self, parameters: Parameters, number: int) -> np.ndarray:
        estimator, fold = self.factory.estimator(parameters), self.folds[number]
        if TreeNursery.can_grow(estimator):
            return self._nurseries[number].predict(estimator)
        rows = fold.train_inputs, fold.train_target, fold.held_out_inputs
        return np.asarray(fit_and_predict(estimator, *rows), dtype=float)

    def mse(self, number: int, predicted: np.ndarray) -> float:
        return float(np.mean((predicted - self.observed[self.folds[number].held_out]) ** 2))

    def fold_errors(self, parameters: Parameters) -> np.ndarray:
        """Each fold's mean squared error."""
        numbers = range(len(self.folds))
        return np.array([self.mse(n, self.predict_fold(parameters, n)) for n in numbers])

    def predict(
        self, parameters: Parameters, known: dict[int, np.ndarray] | None = None
    ) -> np.ndarray:
        """Every row's out-of-fold prediction. The folds in `known` are not fitted again."""
        predicted = np.empty(len(self.observed))
        for number, fold in enumerate(self.folds):
            found = (known or {}).get(number)
            predicted[fold.held_out] = (
                self.predict_fold(parameters, number) if found is None else found
            )
        return predicted


def _prepare(factory: ModelFactory, X: pd.DataFrame, y: np.ndarray, held_out: np.ndarray) -> Fold:
    preprocessing = factory.preprocessing()
    train_inputs = preprocessing.fit_transform(X[~held_out])
    return Fold(held_out, train_inputs, y[~held_out], preprocessing.transform(X[held_out]))
