"""The mixes that may be proposed: buildable, within the user's limits, and near tested ones."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from mixlab.concrete.roles import AGGREGATES
from mixlab.concrete.units import SHARES
from mixlab.data.schema import Schema
from mixlab.decisions.ingredients import Ingredients
from mixlab.errors import InputError
from mixlab.predictor.predictor import Predictor

Bounds = Mapping[str, tuple[float, float]]

NO_MIX = "No buildable blend of the tested mixes keeps to these limits. Loosen one of them."
VOLUME_TOLERANCE = 0.005
# Ingredients of which no tested mix has more than this many kg are weighed to 0.1 kg.
FINELY_WEIGHED = 50
# And those under this many percent of the binder, to 0.01%.
FINELY_DOSED = 5
MAX_SEEDS = 3000


class Space:
    """`held` has a value for every input that is neither an ingredient nor derived from them.

    Amounts are arrays with a row for each mix and a column for each ingredient. `seeds` are
    the tested mixes that keep to the bounds, and blends of the others that just do.
    """

    def __init__(
        self,
        predictor: Predictor,
        ingredients: Ingredients,
        held: Mapping[str, Any],
        bounds: Bounds,
    ) -> None:
        self.predictor, self.ingredients, self.held = predictor, ingredients, held
        mixes = predictor.domain.mixes[ingredients.names]
        self._volumes = ingredients.volume(mixes.to_numpy())
        self.low, self.high = np.array([_limits(mixes[name], bounds) for name in mixes]).T
        self._least_dose = np.maximum(mixes[mixes > 0].min().fillna(0).to_numpy(), self.low)
        self._steps_per_kg = np.array([_steps(mixes[name], predictor.schema) for name in mixes])
        aggregates = predictor.schema.columns(*AGGREGATES)
        self._fillers = mixes.columns.isin(aggregates) & (self.low < self.high)
        self.seeds = tested = mixes.dropna().to_numpy()
        for column, (low, high) in enumerate(zip(self.low, self.high, strict=True)):
            self.seeds = _cut(_cut(self.seeds, column, low, side=1), column, high, side=-1)
        # Materials unlike any in the table put every mix this far from the data to begin with.
        unavoidable = self._nearest(tested)[0].min()
        self._reach = np.hypot(predictor.domain.reach, unavoidable)

    def inputs(self, amounts: np.ndarray) -> pd.DataFrame:
        columns = dict(zip(self.ingredients.names, amounts.T, strict=True)) | dict(self.held)
        mixes = pd.DataFrame(columns).reindex(columns=self.predictor.schema.inputs)
        return self.predictor.derived.complete(mixes)

    def build(self, amounts: np.ndarray) -> np.ndarray:
        """Make mixes of rough amounts, and keep those that may be proposed."""
        amounts = self._weigh(amounts)
        volumes = self._volumes[self._nearest(amounts)[1]]
        amounts = np.unique(self._weigh(self._fill(amounts, volumes)), axis=0)
        distances, nearest = self._nearest(amounts)
        misfit = np.abs(self.ingredients.volume(amounts) / self._volumes[nearest] - 1)
        allowed = (distances <= self._reach) & (misfit <= VOLUME_TOLERANCE)
        mixes = self.inputs(amounts)
        for name in self.predictor.derived.columns:
            tested = self.predictor.table.frame[name]
            allowed &= mixes[name].between(tested.min(), tested.max()).to_numpy()
        return amounts[allowed]

    def _nearest(self, amounts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        distances, mixes = self.predictor.domain.nearest_mixes(self.inputs(amounts), 1)
        return distances[:, 0], mixes[:, 0]

    def _weigh(self, amounts: np.ndarray) -> np.ndarray:
        """Round as a plant weighs. A dose under any tested one becomes that one, or none."""
        amounts = np.round(amounts * self._steps_per_kg) / self._steps_per_kg
        dosed = np.where(amounts < self._least_dose / 2, 0, np.maximum(amounts, self._least_dose))
        return np.clip(dosed, self.low, self.high)

    def _fill(self, amounts: np.ndarray, volumes: np.ndarray) -> np.ndarray:
        """Scale the aggregates that are not fixed until each mix has its volume."""
        fillers = amounts * self._fillers
        lacking = np.nan_to_num(volumes - self.ingredients.volume(amounts))
        return amounts + fillers * (lacking / self.ingredients.volume(fillers).clip(1e-9))[:, None]


def _steps(tested: pd.Series, schema: Schema) -> int:
    """To how many steps a unit of an ingredient is weighed."""
    unit = schema.units.get(str(tested.name))
    if unit in SHARES:
        return 1000 if unit == "fraction" else 100 if tested.max() < FINELY_DOSED else 10
    return 1 if tested.max() > FINELY_WEIGHED else 10


def _cut(points: np.ndarray, column: int, limit: float, side: int) -> np.ndarray:
    """The points on one side of a limit, and where lines to them from the others cross it."""
    inside = side * (points[:, column] - limit) >= 0
    kept, dropped = points[inside], points[~inside]
    if not len(kept):
        raise InputError(NO_MIX)
    scale = points.std(axis=0).clip(1e-9)
    nearest = KDTree(kept / scale).query(dropped / scale, k=[1, 2, 3][: len(kept)])[1]
    starts, ends = dropped.repeat(nearest.shape[1], axis=0), kept[nearest.ravel()]
    share = (limit - starts[:, column]) / (ends - starts)[:, column]
    crossings = starts + share[:, None] * (ends - starts)
    crossings[:, column] = limit
    return np.unique(np.vstack([kept, crossings[:: 1 + len(crossings) // MAX_SEEDS]]), axis=0)


def _limits(tested: pd.Series, bounds: Bounds) -> tuple[float, float]:
    low, high = bounds.get(str(tested.name), (-np.inf, np.inf))
    if low > tested.max() or high < tested.min():
        raise InputError(
            f"Tested mixes have {tested.min():g} to {tested.max():g} of '{tested.name}', and "
            "design stays among them. Ask for an amount within that range."
        )
    return max(low, tested.min()), min(high, tested.max())
