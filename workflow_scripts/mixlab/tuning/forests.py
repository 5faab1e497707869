"""A forest's held-out predictions, equal to the last bit, without growing any tree twice.

A seeded forest's k-th tree does not depend on how many trees follow it, nor on a depth limit
that it never reaches. So the trials of a search can share most of their trees.
"""

from collections import OrderedDict
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.base import clone
from sklearn.ensemble import ExtraTreesRegressor, RandomForestRegressor

# Held-out predictions kept for each fold; the least recently used go first.
MAX_BYTES = 50_000_000
BYTES_OF_BOOKKEEPING = 400
LARGEST_SEED = np.iinfo(np.int32).max


class TreeNursery:
    """Grows and remembers trees for one fold."""

    def __init__(self, X: np.ndarray, y: np.ndarray, held_out: np.ndarray) -> None:
        self._X, self._y, self._held_out = X, y, held_out
        self._grown: OrderedDict[tuple, tuple[int, np.ndarray]] = OrderedDict()
        self._capacity = MAX_BYTES // (8 * len(held_out) + BYTES_OF_BOOKKEEPING)
        # Seeding a generator again is far cheaper than making one.
        self._random = np.random.RandomState()

    @staticmethod
    def can_grow(estimator: Any) -> bool:
        return (
            type(estimator) in (RandomForestRegressor, ExtraTreesRegressor)
            and estimator.max_samples is None
            and estimator.max_leaf_nodes is None
            and not estimator.ccp_alpha  # a pruned tree hides how deep it grew
        )

    def predict(self, forest: Any) -> np.ndarray:
        """What `forest.fit(X, y).predict(held_out)` returns."""
        forest._validate_params()
        self._X = np.asarray(self._X, dtype=np.float32)
        self._held_out = np.ascontiguousarray(self._held_out, dtype=np.float32)
        settings = {name: getattr(forest, name) for name in forest.estimator_params}
        tree = clone(forest.estimator).set_params(**settings | {"random_state": self._random})
        kind = _kind(settings, forest.bootstrap)
        seeds = np.random.RandomState(forest.random_state).randint(
            LARGEST_SEED, size=forest.n_estimators
        )
        total = np.zeros(len(self._held_out))
        with config_context(skip_parameter_validation=True):
            for seed in seeds.tolist():
                total += self._predict_tree(tree, kind, seed, forest.bootstrap)
        return total / forest.n_estimators

    def _predict_tree(self, tree: Any, kind: str, seed: int, bootstrap: bool) -> np.ndarray:
        limit = tree.max_depth or np.inf
        # A tree just as deep as the limit may have drawn random numbers that the limit saves.
        for key, deepest in [((kind, seed, None), limit - 1), ((kind, seed, limit), limit)]:
            if key in self._grown and self._grown[key][0] <= deepest:
                self._grown.move_to_end(key)
                return self._grown[key][1]
        depth, predicted = self._grow(tree, seed, bootstrap)
        self._grown[kind, seed, None if depth < limit else limit] = depth, predicted
        if len(self._grown) > self._capacity:
            self._grown.popitem(last=False)
        return predicted

    def _grow(self, tree: Any, seed: int, bootstrap: bool) -> tuple[int, np.ndarray]:
        rows, counts = len(self._y), None
        if bootstrap:
            self._random.seed(seed)
            counts = np.bincount(self._random.randint(0, rows, rows), minlength=rows).astype(float)
        self._random.seed(seed)
        tree.fit(self._X, self._y, sample_weight=counts, check_input=False)
        return tree.tree_.max_depth, tree.tree_.predict(self._held_out)[:, 0]


def _kind(settings: dict[str, Any], bootstrap: bool) -> str:
    """All that shapes a tree, but for its seed and its depth limit."""
    split, leaf = settings["min_samples_split"], settings["min_samples_leaf"]
    if isinstance(split, int) and isinstance(leaf, int):
        split = max(split, 2 * leaf)  # a smaller node could not be split anyway
    shaping = settings | {"min_samples_split": split, "max_depth": None, "random_state": None}
    return repr((bootstrap, *shaping.values()))
