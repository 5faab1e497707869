"""CatBoost's trees as plain arrays, which predict without CatBoost."""

import json
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import numpy as np
from scipy import sparse

BATCH = 2048


@dataclass(frozen=True)
class SymmetricTrees:
    """A tree asks one question a level: is this column above that border? The answers name a leaf.

    `columns` and `borders` are trees by levels, and `leaves` is trees by 2 ** levels.
    """

    columns: np.ndarray
    borders: np.ndarray
    leaves: np.ndarray
    bias: float

    @classmethod
    def of(cls, catboost: Any) -> Self:
        with TemporaryDirectory() as folder:
            catboost.save_model(str(path := Path(folder, "trees.json")), format="json")
            model = json.loads(path.read_bytes())
        trees = model["oblivious_trees"]
        scale, (bias,) = model["scale_and_bias"]
        depth = max(len(tree["splits"] or []) for tree in trees)
        columns = np.zeros((len(trees), depth), dtype=np.int32)
        # A shallower tree's further questions are never answered with yes.
        borders = np.full((len(trees), depth), np.inf, dtype=np.float32)
        leaves = np.zeros((len(trees), 2**depth))
        for number, tree in enumerate(trees):
            for level, split in enumerate(tree["splits"] or []):
                columns[number, level] = split["float_feature_index"]
                borders[number, level] = split["border"]
            leaves[number, : len(tree["leaf_values"])] = tree["leaf_values"]
        return cls(columns, borders, scale * leaves, float(bias))

    def curves(self, inputs: np.ndarray, column: int | None, values: np.ndarray) -> np.ndarray:
        """Each row's prediction with each of these values in turn in one column."""
        count, size = self.leaves.shape
        on_column = self.columns == column
        bits = 1 << np.arange(self.columns.shape[1])
        answers = values.astype(np.float32)[:, None, None] > self.borders
        by_value = (answers & on_column) @ bits
        # For each tree and each way to answer its other questions, its leaf at every value.
        places = np.arange(size)[None, :, None] | by_value.T[:, None, :]
        table = self.leaves[np.arange(count)[:, None, None], places].reshape(count * size, -1)
        borders = np.where(on_column, np.float32(np.inf), self.borders)
        curves = np.empty((len(inputs), len(values)))
        for start in range(0, len(inputs), BATCH):
            rows = slice(start, start + BATCH)
            curves[rows] = self._reached(inputs[rows], borders) @ table
        return curves + self.bias

    def _reached(self, inputs: np.ndarray, borders: np.ndarray) -> sparse.csr_array:
        """Rows by all the trees' leaves, with a 1 where a row ends up."""
        count, size = self.leaves.shape
        by_column = np.ascontiguousarray(inputs.T, dtype=np.float32)
        leaf = np.zeros((count, len(inputs)), dtype=np.uint8)
        for level in range(self.columns.shape[1]):
            leaf |= (by_column[self.columns[:, level]] > borders[:, [level]]).view(
                np.uint8
            ) << level
        places = (leaf.T + size * np.arange(count, dtype=np.int32)).ravel()
        starts = np.arange(0, len(places) + 1, count, dtype=np.int32)
        return sparse.csr_array((np.ones(len(places)), places, starts), (len(inputs), count * size))
