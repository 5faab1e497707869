"""How one laboratory's strengths depart from the expected ones: a Gaussian process."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from mixlab.concrete.roles import ADDITIONS
from mixlab.literature.recipes import Recipes

MIX_TERMS = (
    "water_binder",
    "water",
    *ADDITIONS,
    "recycled",
    "superplasticizer",
    "sand",
    "aggregate",
)
TERMS = ("level", *MIX_TERMS, "strength", "youth", "first_days", "old_age")
# Strengths under this, in MPa, are too small to take ratios of.
FLOOR = 0.5


@dataclass(frozen=True)
class Points:
    """Rows as the process sees them. `terms` has a column for each of TERMS."""

    terms: np.ndarray
    known: np.ndarray

    @classmethod
    def of(cls, recipes: Recipes, expected: np.ndarray) -> "Points":
        amounts, age = recipes.amounts, recipes.age
        terms = {
            "level": np.ones(len(age)),
            "water_binder": _bounded(np.log(amounts["water"] / recipes.binder / 0.47) / 0.3),
            "water": _bounded((amounts["water"] - 185) / 30),
            "fly_ash": recipes.shares["fly_ash"] / 0.3,
            "slag": recipes.shares["slag"] / 0.4,
            "silica_fume": _bounded(recipes.shares["silica_fume"] / 0.1),
            "other_binder": _bounded(recipes.shares["other_binder"] / 0.2),
            "recycled": 2 * recipes.recycled_share - 1,
            "superplasticizer": 2 * amounts["superplasticizer"] / (amounts["superplasticizer"] + 3),
            "sand": _bounded((recipes.sand_share - 0.4) / 0.07),
            "aggregate": _bounded((recipes.aggregate - 1700) / 150),
            "strength": _bounded(np.log(np.maximum(expected, FLOOR) / 38) / 0.5),
            "youth": 3 * (7 / (7 + age) - 0.2),
            "first_days": 2 / (1 + age),
            "old_age": 3 * (age / (age + 60) - 28 / 88),
        }
        return cls(np.column_stack([terms[name] for name in TERMS]), recipes.known)

    def __len__(self) -> int:
        return len(self.terms)

    def take(self, index: np.ndarray | slice) -> "Points":
        return Points(self.terms[index], self.known[index])

    def term(self, name: str) -> np.ndarray:
        return self.terms[:, TERMS.index(name)]

    @property
    def mix(self) -> np.ndarray:
        return self.terms[:, 1 : 1 + len(MIX_TERMS)]


@dataclass(frozen=True)
class Departures:
    """The spread of laboratories' slopes, of smooth bends, of single mixes and of single tests."""

    slopes: dict[str, float]
    lengths: dict[str, float]
    bend: float
    quirk: float
    noise: float

    def covariance(self, left: Points, right: Points) -> np.ndarray:
        slopes = np.array([self.slopes[name] for name in TERMS])
        lengths = np.array([self.lengths[name] for name in MIX_TERMS])
        distance = cdist(left.mix / lengths, right.mix / lengths)
        same = (cdist(left.mix, right.mix) < 1e-3) & np.outer(left.known, right.known)
        return (
            (left.terms * slopes**2) @ right.terms.T
            + self.bend**2 * (1 + distance) * np.exp(-distance)
            + self.quirk**2 * same
        )

    def variance(self, points: Points) -> np.ndarray:
        slopes = np.array([self.slopes[name] for name in TERMS])
        return points.terms**2 @ slopes**2 + self.bend**2 + self.quirk**2 * points.known

    def scatter(self, points: Points) -> np.ndarray:
        return self.noise**2 + self.quirk**2 * ~points.known


def _bounded(values: np.ndarray) -> np.ndarray:
    return 4 * np.tanh(values / 4)
