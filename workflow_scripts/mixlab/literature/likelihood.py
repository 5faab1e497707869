"""How likely the studies' residuals are under given departures, and the gradient of that."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from mixlab.literature.departure_priors import SCATTER, Key
from mixlab.literature.departures import Departures, Part, nearness
from mixlab.literature.points import Points

# Each study is a draw from Student's t, so that one with mislabelled columns has little say.
STUDY_TAILS = 12.0


@dataclass(frozen=True)
class Study:
    """A study's positions among the corpus's rows, its weight, and its results' slip variances."""

    index: np.ndarray
    weight: float
    slip_variances: np.ndarray


def trust(misfit: float, results: int) -> float:
    """The weight that Student's t gives a study with this squared Mahalanobis distance."""
    return (STUDY_TAILS + results) / (STUDY_TAILS + misfit)


def log_likelihood(
    departures: Departures, points: Points, residuals: np.ndarray, studies: Sequence[Study]
) -> tuple[float, dict[Key, float]]:
    """Up to a constant. The gradient is by the logarithms of sds and lengths. Mixes are known."""
    parts = {name: _Tally(part, points) for name, part in departures.parts.items()}
    scatter = _Tally(departures.scatter, points)
    noise, total = departures.scatter.variance(points), 0.0
    for study in studies:
        index, count = study.index, len(study.index)
        factors = [tally.factors(index) for tally in parts.values()]
        covariance = np.diag(noise[index] + study.slip_variances)
        covariance += sum(shared * near for shared, near in factors)
        precision = np.linalg.inv(covariance)
        weights = precision @ residuals[index]
        misfit = weights @ residuals[index]
        fit = (STUDY_TAILS + count) * np.log1p(misfit / STUDY_TAILS)
        total -= study.weight * (fit + np.linalg.slogdet(covariance)[1]) / 2
        pull = study.weight * (trust(misfit, count) * np.outer(weights, weights) - precision)
        for tally, (shared, near) in zip(parts.values(), factors, strict=True):
            tally.add(index, pull, shared, near)
        scatter.by_loadings[index] = np.diag(pull)[:, None] * scatter.loadings[index]
    return total, {
        Key(name, field, term): slope
        for name, tally in (parts | {SCATTER: scatter}).items()
        for field, term, slope in tally.gradient(points)
    }


class _Tally:
    """Gathers the gradient by each row's loadings and place, for one part."""

    def __init__(self, part: Part, points: Points) -> None:
        self.part, self.loadings, self.places = part, part.loadings(points), part.places(points)
        self.by_loadings, self.by_places = np.zeros_like(self.loadings), np.zeros_like(self.places)

    def factors(self, index: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        loadings, places = self.loadings[index], self.places[index]
        return loadings @ loadings.T, nearness(places, places)

    def add(
        self, index: np.ndarray, pull: np.ndarray, shared: np.ndarray, near: np.ndarray
    ) -> None:
        """`pull` is twice the gradient by the study's covariance."""
        by_shared, places = pull * near, self.places[index]
        self.by_loadings[index] = by_shared @ self.loadings[index]
        closer = 2 * by_shared * shared * near
        self.by_places[index] = closer @ places - closer.sum(axis=1)[:, None] * places

    def gradient(self, points: Points) -> Iterator[tuple[str, str, float]]:
        part, by_log_loadings = self.part, self.by_loadings * self.loadings
        slopes = {
            "sds": by_log_loadings[:, :-1].sum(axis=0),
            "together": self.by_loadings[:, -1] * part.size(points) @ points.columns(part.together),
            "growth": by_log_loadings.sum(axis=1) @ points.columns(part.growth),
            "lengths": -(self.by_places * self.places).sum(axis=0),
        }
        for field, values in slopes.items():
            for term, slope in zip(getattr(part, field), values, strict=True):
                yield field, term, float(slope)
