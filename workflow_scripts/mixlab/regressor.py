"""The recommended model as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from mixlab import api
from mixlab.data.loading import FEWEST_MIXES
from mixlab.errors import InputError


class Regressor(RegressorMixin, BaseEstimator):
    """A DataFrame is read as `mixlab.fit` reads it. Every column of an array is an input.

    The arguments are those of a dataset's entry. The name of `y` says what it measures, unless
    `property` does. After fitting, `predictor_` also gives intervals and explanations.

    >>> import mixlab
    >>> mixes = pd.DataFrame({"cement": [280, 320, 360, 400], "water": 170, "age": 28})
    >>> strength = pd.Series([31.0, 37.5, 44.0, 49.5], name="strength")
    >>> model = mixlab.Regressor(time="age").fit(mixes, strength)
    >>> model.predict(mixes[:1].assign(cement=340)).round(-1)
    array([40.])
    """

    def __init__(
        self,
        time: str | None = None,
        property: str | None = None,
        columns: dict[str, dict[str, Any]] | None = None,
        roles: dict[str, Any] | None = None,
        units: dict[str, str] | None = None,
        conditions: list[str] | None = None,
        study: list[str] | None = None,
        ignore: list[str] | None = None,
        inputs: list[str] | None = None,
        categorical: list[str] | None = None,
    ) -> None:
        self.time = time
        self.property = property
        self.columns = columns
        self.roles = roles
        self.units = units
        self.conditions = conditions
        self.study = study
        self.ignore = ignore
        self.inputs = inputs
        self.categorical = categorical

    def fit(self, X: Any, y: Any) -> Self:
        entry = {key: value for key, value in self.get_params().items() if value is not None}
        target = name if isinstance(name := getattr(y, "name", None), str) else "y"
        if _has_names(X):
            validate_data(self, X, y, skip_check_array=True)
            frame, y = X, column_or_1d(y, warn=True)
        else:
            X, y = validate_data(
                self,
                X,
                y,
                y_numeric=True,
                ensure_all_finite="allow-nan",
                ensure_min_samples=FEWEST_MIXES,
            )
            frame = _named(X)
            entry = {"columns": {name: {"kind": "material"} for name in frame}} | entry
        if target in frame:
            raise InputError(f"X has a column '{target}', as y is called. Drop it, or rename y.")
        self.predictor_ = api.fit(frame.assign(**{target: y}), target, None, **entry)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """A number for every row, however unlikely its mix: `predictor_` refuses the impossible."""
        check_is_fitted(self)
        if hasattr(self, "feature_names_in_"):
            validate_data(self, X, reset=False, skip_check_array=True)
            frame = X if _has_names(X) else pd.DataFrame(X, columns=self.feature_names_in_)
        else:
            frame = _named(validate_data(self, X, reset=False, ensure_all_finite="allow-nan"))
        return self.predictor_.contents.model.predict(self.predictor_.read(frame))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def _has_names(X: Any) -> bool:
    return isinstance(X, pd.DataFrame) and all(isinstance(name, str) for name in X)


def _named(array: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(array, dtype=float).add_prefix("x")
