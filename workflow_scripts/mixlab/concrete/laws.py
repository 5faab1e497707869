"""How a property may change with time. No learned curve can break its law."""

from typing import Any

import numpy as np

# In °C. Anything hotter is an autoclave or a fire.
HOTTEST_CURING = 100
# The activation energy of hydration over the gas constant, in K, as in EN 1992-1-1, annex B.
ACTIVATION = 4000


class Law:
    """No law: a value may take any course between the tested times, and is level outside them."""

    never_falls = False

    def exposure(self, times: np.ndarray, co2: np.ndarray) -> np.ndarray:
        """What a learned level is multiplied by to give the property."""
        return np.ones(len(times))

    def follow(
        self, curves: np.ndarray, knots: np.ndarray, anchor: int, times: np.ndarray
    ) -> np.ndarray:
        """Each row's level at its own time, from its curve at the knots."""
        return _interpolate(curves, knots, times.clip(knots[0], knots[-1]))


class Hydration(Law):
    """Strength never falls. Before the earliest tested age it falls to zero as a power of age."""

    never_falls = True
    early_growth = 1 / 3

    def follow(
        self, curves: np.ndarray, knots: np.ndarray, anchor: int, times: np.ndarray
    ) -> np.ndarray:
        curves, inside = never_falling(curves, anchor), times.clip(knots[0], knots[-1])
        if knots[0] <= 0:
            return _interpolate(curves, knots, inside)
        youth = (times / knots[0]).clip(0, 1) ** self.early_growth
        return youth * _interpolate(curves, np.log(knots), np.log(inside))


class SquareRoot(Law):
    """Fick's law: a depth is a rate times the root of time x CO2. The level is that rate."""

    never_falls = True

    @staticmethod
    def growth(factor: Any) -> Any:
        """How many times deeper the front gets with this many times the time, or the CO2."""
        return np.sqrt(factor)

    def exposure(self, times: np.ndarray, co2: np.ndarray) -> np.ndarray:
        return self.growth(times.clip(0) * co2.clip(0))

    def follow(
        self, curves: np.ndarray, knots: np.ndarray, anchor: int, times: np.ndarray
    ) -> np.ndarray:
        roots, inside = self.growth(knots), self.growth(times.clip(knots[0], knots[-1]))
        return _interpolate(never_falling(curves * roots, anchor), roots, inside) / inside


def maturing_rate(celsius: np.ndarray) -> np.ndarray:
    """How many days at 20 °C one day is worth. An unknown temperature counts as 20 °C."""
    kelvin = 273 + np.nan_to_num(celsius, nan=20).clip(-40, HOTTEST_CURING)
    return np.exp(ACTIVATION * (1 / 293 - 1 / kelvin))


def never_falling(curves: np.ndarray, anchor: int) -> np.ndarray:
    """Level out each curve's dips, working outwards from the knot that is known best."""
    later = np.maximum.accumulate(curves[:, anchor:], axis=1)
    earlier = np.minimum.accumulate(curves[:, anchor::-1], axis=1)
    return np.hstack([earlier[:, :0:-1], later])


def _interpolate(curves: np.ndarray, knots: np.ndarray, times: np.ndarray) -> np.ndarray:
    place = np.interp(times, knots, np.arange(len(knots)))
    rows, below = np.arange(len(curves)), place.astype(int)
    low, high = curves[rows, below], curves[rows, np.ceil(place).astype(int)]
    return low + (place - below) * (high - low)
