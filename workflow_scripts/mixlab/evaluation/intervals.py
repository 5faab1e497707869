"""Conformal prediction intervals, calibrated on out-of-fold residuals."""

from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

# The width may be constant, or grow with the prediction's square root or in proportion to it.
POWERS = (0.0, 0.5, 1.0)
# Where the literature vouches for a spread, it counts as this many mixes, up to this level.
LITERATURE_MIXES, LITERATURE_LEVEL = 12, 0.95


@dataclass(frozen=True)
class Interval:
    """`level` is the one that its residuals support, which may be under the one asked for."""

    level: float
    factor: float
    power: float
    # Below this prediction the width stops shrinking.
    floor: float
    non_negative: bool
    # Whether the width is also in proportion to each row's own spread.
    by_spread: bool = False

    def around(self, model: Any, inputs: pd.DataFrame) -> np.ndarray:
        """The model's predictions, their lower bounds and their upper ones."""
        predicted, spread = (
            model.predict_with_spread(inputs) if self.by_spread else (model.predict(inputs), None)
        )
        return np.array([predicted, *self.bounds(predicted, spread)], dtype=float)

    def bounds(
        self, predicted: np.ndarray, spread: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        margin = self.factor * _scale(predicted, self.floor, self.power)
        if self.by_spread:
            margin = margin * spread
        lower = predicted - margin
        if self.non_negative:
            lower = np.maximum(lower, np.minimum(predicted, 0))
        # A doubtful row's interval gets no narrower by running into zero.
        return lower, lower + 2 * margin if self.by_spread else predicted + margin


def supported_level(level: float, residuals: int) -> float:
    """A new result is the worst of them all once in `residuals` + 1 times."""
    return min(level, residuals / (residuals + 1))


def calibrate(
    observed: np.ndarray,
    predicted: np.ndarray,
    level: float,
    *,
    spread: np.ndarray | None = None,
    non_negative: bool = False,
    independent: int | None = None,
    powers: tuple[float, ...] = POWERS,
) -> Interval:
    """`independent` counts the independent residuals, where that is far fewer than the rows."""
    errors = np.abs(predicted - observed) / (1 if spread is None else spread)
    floor = float(np.quantile(np.abs(observed), 0.1) or np.abs(observed).mean() or 1)

    def laplace_width(power: float) -> float:
        scale = _scale(predicted, floor, power)
        return np.mean(errors / scale) * np.exp(np.log(scale).mean())

    # In proportion to it, a low prediction would get a narrow interval however absurd its mix.
    power = min(powers if spread is None else powers[:2], key=laplace_width)
    count = independent or len(errors)
    scores = errors / _scale(predicted, floor, power)
    factor = float(np.quantile(scores, min(1.0, level * (1 + 1 / count)), method="inverted_cdf"))
    level = supported_level(level, count)
    return Interval(level, factor, power, floor, non_negative, by_spread=spread is not None)


def calibrate_with_literature(
    observed: np.ndarray, predicted: np.ndarray, level: float, spread: np.ndarray, mixes: int
) -> Interval:
    """For few mixes, whose spreads are true standard deviations in the published laboratories."""
    level = max(min(level, LITERATURE_LEVEL), supported_level(level, mixes))
    own = calibrate(observed, predicted, level, spread=spread, non_negative=True, powers=(0.0,))
    normal = NormalDist().inv_cdf((1 + level) / 2)
    factor = (mixes * own.factor + LITERATURE_MIXES * normal) / (mixes + LITERATURE_MIXES)
    return replace(own, level=level, factor=factor)


def _scale(predicted: np.ndarray, floor: float, power: float) -> np.ndarray:
    return np.maximum(np.abs(predicted), floor) ** power
