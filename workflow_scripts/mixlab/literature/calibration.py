"""What a laboratory's own results say about its other mixes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtri

from mixlab.literature.departures import FLOOR, Points
from mixlab.literature.law import Law
from mixlab.literature.recipes import Recipes

CHUNK = 2000


@dataclass(frozen=True)
class Calibration:
    law: Law
    points: Points
    expected: np.ndarray
    residuals: np.ndarray
    precision: np.ndarray

    @classmethod
    def of(
        cls, law: Law, rows: pd.DataFrame, observed: np.ndarray, expected: np.ndarray | None = None
    ) -> "Calibration":
        points, expected = _read(law, rows, expected)
        residuals = np.log(np.maximum(observed, FLOOR) / np.maximum(expected, FLOOR))
        covariance = law.departures.covariance(points, points)
        precision = np.linalg.inv(covariance + np.diag(law.departures.scatter(points)))
        return cls(law, points, expected, np.asarray(residuals), precision)

    def predict(self, rows: pd.DataFrame, expected: np.ndarray | None = None) -> np.ndarray:
        return self._posterior(*_read(self.law, rows, expected))[0]

    def bounds(
        self, rows: pd.DataFrame, level: float, expected: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        centre, sd = self._posterior(*_read(self.law, rows, expected))
        factor = np.exp(ndtri((1 + level) / 2) * sd)
        return centre / factor, centre * factor

    def spread(self, rows: pd.DataFrame, expected: np.ndarray | None = None) -> np.ndarray:
        centre, sd = self._posterior(*_read(self.law, rows, expected))
        return centre * sd

    def left_out(self) -> tuple[np.ndarray, np.ndarray]:
        variance = 1 / np.diag(self.precision)
        miss = self.precision @ self.residuals * variance
        return self.expected * np.exp(self.residuals - miss), miss / np.sqrt(variance)

    def level(self) -> float:
        if not len(self.points):
            return 1.0
        return float(self._posterior(self.points, self.expected)[0].sum() / self.expected.sum())

    def _posterior(self, points: Points, expected: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        departures = self.law.departures
        mean = np.zeros(len(points))
        variance = departures.variance(points) + departures.scatter(points)
        for start in range(0, len(points), CHUNK):
            part = slice(start, start + CHUNK)
            cross = departures.covariance(points.take(part), self.points)
            pull = cross @ self.precision
            mean[part] = pull @ self.residuals
            variance[part] -= (pull * cross).sum(axis=1)
        return expected * np.exp(mean), np.sqrt(variance)


def _read(law: Law, rows: pd.DataFrame, expected: np.ndarray | None) -> tuple[Points, np.ndarray]:
    expected = law.predict(rows) if expected is None else np.asarray(expected, dtype=float)
    return Points.of(Recipes.of(rows, law.typical), expected), expected
