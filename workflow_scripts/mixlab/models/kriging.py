"""Gaussian process regression on plain arrays."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import islice
from typing import Self

import numpy as np
from scipy import linalg, optimize
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import check_random_state, gen_batches
from sklearn.utils.validation import check_is_fitted, validate_data

from mixlab.models.kernels import Term, time_similarity
from mixlab.models.likelihood import LEAST_NOISE, TIME, Distinct, Likelihood, each_term, noise

# Rows are taken a few at a time, so that each block of a kernel stays in the processor's cache.
BATCH = 128
BLOCK = 1024
MOST_EVIDENCE = 800  # mixes
GIVE = 0.01


class Kriging(RegressorMixin, BaseEstimator):
    """The posterior mean, with the kernel's parameters at their most probable values.

    Inputs should be standardised. A row is a time, in `time_column` if there is one, and a mix:
    all its other columns. The default kernel is one Matern term on the mix.

    Two approximations keep large tables quick. The parameters are fitted on at most `tuning_rows`
    rows, drawn as whole mixes. Above `exact_rows` rows, all of them are projected on half that
    many inducing rows (the FITC approximation), in time linear in the rows.
    """

    # Further mixes, and the pull of the tested mixes and of these.
    bend_: tuple[np.ndarray, np.ndarray] | None = None

    def __init__(
        self,
        terms: Sequence[Term] | None = None,
        time_column: int | None = None,
        tuning_rows: int = 1100,
        exact_rows: int = 2500,
        random_state: int = 0,
    ) -> None:
        self.terms = terms
        self.time_column = time_column
        self.tuning_rows = tuning_rows
        self.exact_rows = exact_rows
        self.random_state = random_state

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        X, y = validate_data(self, X, y, dtype=float, y_numeric=True)
        self.terms_ = list(self.terms or [Term("matern", tuple(range(X.shape[1])))])
        self.__dict__.pop("_evidence", None)
        self.bend_ = None
        self.mean_, self.scale_ = float(y.mean()), float(y.std()) or 1.0
        y = (y - self.mean_) / self.scale_
        mixes, times = self._separate(X)
        shuffle = check_random_state(self.random_state).permutation

        by_mix = np.argsort(shuffle(len(X))[Distinct(mixes).index], kind="stable")
        tuning = np.sort(by_mix[: self.tuning_rows])
        likelihood = Likelihood(self.terms_, mixes[tuning], times[tuning], y[tuning])
        self.parameters_ = likelihood.most_probable()

        exact = len(X) <= self.exact_rows
        basis = np.arange(len(X)) if exact else shuffle(len(X))[: self.exact_rows // 2]
        distinct = Distinct(mixes[basis])
        self.mixes_, self.mix_of_row_, self.times_ = distinct.values, distinct.index, times[basis]
        self.alpha_ = (self._solve_exactly if exact else self._solve_projected)(mixes, times, y)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        check_is_fitted(self)
        mixes, times = self._separate(validate_data(self, X, dtype=float, reset=False))
        batches = gen_batches(len(mixes), BATCH)
        parts = [self._covariance(mixes[rows], times[rows]) @ self.alpha_ for rows in batches]
        return self.mean_ + self.scale_ * np.concatenate(parts)

    def curves(self, X: np.ndarray, times: np.ndarray) -> np.ndarray:
        """Each row's mix at every one of `times`, for little more than one prediction's cost."""
        mixes, _ = self._separate(X)
        in_time, _ = time_similarity(self.parameters_[TIME], self.times_, times)
        steady_pull = np.bincount(self.mix_of_row_, self.alpha_)
        changing_pull = Distinct(self.mix_of_row_).members @ (self.alpha_[:, None] * in_time)
        curves, tested = np.zeros((len(X), len(times))), len(self.mixes_)
        basis = self.mixes_ if self.bend_ is None else np.vstack([self.mixes_, self.bend_[0]])
        for rows in gen_batches(len(X), BATCH):
            terms = list(self._similarities(mixes[rows], basis))
            for steady, changing, similar in terms:
                pull = steady * steady_pull[:, None] + changing * changing_pull
                curves[rows] += similar[:, :tested] @ pull
            if self.bend_ is not None:
                curves[rows] += (self._between_batches(terms) @ self.bend_[1])[:, None]
        return self.mean_ + self.scale_ * curves

    def spread(self, X: np.ndarray) -> np.ndarray:
        """The standard deviation of a new batch's result for each row's mix, at a typical time."""
        mixes, _ = self._separate(X)
        chosen, whitener = self._evidence
        variance = self._prior_variance(mixes) + noise(self.parameters_, np.zeros(1))
        for rows in gen_batches(len(X), BATCH):
            covariance = self._between_batches(self._similarities(mixes[rows], self.mixes_[chosen]))
            variance[rows] -= np.square(covariance @ whitener).sum(axis=1)
        return self.scale_ * np.sqrt(variance.clip(LEAST_NOISE))

    def bend(self, X: np.ndarray, contrasts: np.ndarray, least: np.ndarray) -> None:
        """Add to `curves` the likeliest function of the mix with contrasts @ f(X) >= least."""
        mixes, _ = self._separate(X)
        chosen, whitener = self._evidence
        explained = contrasts @ self._between_batches(
            self._similarities(mixes, self.mixes_[chosen])
        )
        explained = explained @ whitener
        prior = contrasts @ self._between_batches(self._similarities(mixes, mixes)) @ contrasts.T
        covariance = prior - explained @ explained.T
        # Some give, or two demands that contradict each other would tear the function.
        covariance += np.diag(
            GIVE * covariance.diagonal().clip(0) + 1e-8 * prior.diagonal().max() + 1e-12
        )
        factor = linalg.cholesky(covariance, lower=True)
        demand = linalg.solve_triangular(factor, least / self.scale_, lower=True)
        forces = optimize.nnls(factor.T, demand, maxiter=50 * len(least))[0]
        on_tested, on_asked = np.zeros(len(self.mixes_)), forces @ contrasts
        on_tested[chosen] = -whitener @ (forces @ explained)
        self.bend_ = mixes[on_asked != 0], np.r_[on_tested, on_asked[on_asked != 0]]

    @cached_property
    def _evidence(self) -> tuple[np.ndarray, np.ndarray]:
        """The places of some tested mixes, and the inverse root of their covariance."""
        chosen = np.unique(np.linspace(0, len(self.mixes_) - 1, MOST_EVIDENCE).round().astype(int))
        known, tests = self.mixes_[chosen], np.bincount(self.mix_of_row_)[chosen]
        covariance = np.diag(noise(self.parameters_, np.zeros(1)) / tests)
        for steady, changing, similar in self._similarities(known, known):
            covariance += (steady + changing) * similar
        factor = linalg.cholesky(covariance, lower=True)
        return chosen, linalg.solve_triangular(factor, np.eye(len(known)), lower=True).T

    def _separate(self, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if self.time_column is None:
            return X, np.zeros(len(X))
        return X * (np.arange(X.shape[1]) != self.time_column), X[:, self.time_column]

    def _similarities(
        self, left: np.ndarray, right: np.ndarray
    ) -> Iterator[tuple[float, float, np.ndarray]]:
        for term, own in each_term(self.terms_, self.parameters_):
            steady, changing = term.variances(own)
            yield steady, changing, term.similarity(own, left, right)[0]

    def _covariance(self, mixes: np.ndarray, times: np.ndarray) -> np.ndarray:
        """Between these rows and the basis: the training rows, or the inducing ones."""
        steady, changing = np.zeros((2, len(mixes), len(self.mixes_)))
        for steady_variance, changing_variance, similar in self._similarities(mixes, self.mixes_):
            steady += steady_variance * similar
            changing += changing_variance * similar
        in_time, _ = time_similarity(self.parameters_[TIME], times, self.times_)
        return steady[:, self.mix_of_row_] + changing[:, self.mix_of_row_] * in_time

    def _in_batches(self, mixes: np.ndarray, times: np.ndarray) -> np.ndarray:
        batches = gen_batches(len(mixes), BATCH)
        return np.vstack([self._covariance(mixes[rows], times[rows]) for rows in batches])

    def _prior_variance(self, mixes: np.ndarray) -> np.ndarray:
        terms = each_term(self.terms_, self.parameters_)
        return np.sum(
            [sum(t.variances(own)) * t.with_itself(own, mixes) for t, own in terms], axis=0
        )

    def _between_batches(self, terms: Iterable[tuple[float, float, np.ndarray]]) -> np.ndarray:
        """The covariance at one time, less the last term, which is each batch's own quirk."""
        shared = islice(terms, len(self.terms_) - 1)
        return reduce(
            np.add, ((steady + changing) * similar for steady, changing, similar in shared)
        )

    def _solve_exactly(self, mixes: np.ndarray, times: np.ndarray, y: np.ndarray) -> np.ndarray:
        covariance = self._in_batches(mixes, times) + np.diag(noise(self.parameters_, times))
        return linalg.cho_solve(linalg.cho_factor(covariance), y)

    def _solve_projected(self, mixes: np.ndarray, times: np.ndarray, y: np.ndarray) -> np.ndarray:
        precision, pull = np.eye(len(self.times_)), np.zeros(len(self.times_))
        among_basis = self._in_batches(self.mixes_[self.mix_of_row_], self.times_)
        factor = linalg.cholesky(among_basis + LEAST_NOISE * precision, lower=True)
        for rows in gen_batches(len(y), BLOCK):
            to_basis = self._in_batches(mixes[rows], times[rows])
            projected = linalg.solve_triangular(factor, to_basis.T, lower=True)
            # What the inducing rows cannot express of a row counts as its noise.
            missed = self._prior_variance(mixes[rows]) - (projected**2).sum(axis=0)
            deviation = np.sqrt(noise(self.parameters_, times[rows]) + missed.clip(0))
            projected /= deviation
            precision += projected @ projected.T
            pull += projected @ (y[rows] / deviation)
        weights = linalg.cho_solve(linalg.cho_factor(precision), pull)
        return linalg.solve_triangular(factor, weights, lower=True, trans="T")
