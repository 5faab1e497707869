"""A booster's held-out predictions, equal to the last bit, without work that a trial never uses."""

from typing import Any

import numpy as np

# Shallower CatBoost trees reuse the sums of the level above, which is as fast but rounds otherwise.
DEEP = 10
# With any of these set, XGBoost's own `fit` does more than add trees.
BEYOND_TREES = (
    "booster",
    "tree_method",
    "feature_weights",
    "feature_types",
    "callbacks",
    "early_stopping_rounds",
)


def fit_and_predict(estimator: Any, X: Any, y: np.ndarray, held_out: Any) -> np.ndarray:
    # By name, so that a job imports no library but its own.
    kind = f"{type(estimator).__module__}.{type(estimator).__name__}"
    if kind == "xgboost.sklearn.XGBRegressor" and _only_adds_trees(estimator):
        return _boost(estimator, X, y, held_out)
    if kind == "catboost.core.CatBoostRegressor" and _is_deep_on_cpu(estimator.get_params()):
        # Skips the empty leaves, which are nearly all of a deep tree's on a small table.
        estimator.set_params(dev_leafwise_scoring=True)
    estimator.fit(X, y)
    return estimator.predict(held_out)


def _is_deep_on_cpu(settings: dict[str, Any]) -> bool:
    depth: int = settings.get("depth") or settings.get("max_depth") or 0
    return depth >= DEEP and settings.get("task_type") != "GPU"


def _only_adds_trees(estimator: Any) -> bool:
    special = any(getattr(estimator, name) for name in BEYOND_TREES)
    return not special and isinstance(estimator.objective, str)


def _boost(estimator: Any, X: Any, y: np.ndarray, held_out: Any) -> np.ndarray:
    """A third of a small table's `fit` goes on callbacks, and on copying the finished model."""
    from xgboost import Booster, QuantileDMatrix

    blank = estimator.missing
    train = QuantileDMatrix(X, y, missing=blank, max_bin=estimator.max_bin, nthread=1)
    booster = Booster(estimator.get_xgb_params(), [train])
    for number in range(estimator.get_num_boosting_rounds()):
        booster.update(train, number)
    return np.asarray(booster.inplace_predict(held_out, missing=blank))
