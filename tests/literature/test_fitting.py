"""Fitting finds a known law again, and its intervals hold in laboratories that it has not seen."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from mixlab.errors import InputError
from mixlab.literature.departure_priors import PRIORS, departures_of
from mixlab.literature.fitting import fit_law
from mixlab.literature.law import shipped_law
from mixlab.literature.likelihood import STUDY_TAILS, Study, log_likelihood
from mixlab.literature.points import Points
from mixlab.literature.recipes import Recipes
from mixlab.literature.validation import predict_later_mixes
from tests.support.laboratories import laboratories, random_mixes, true_strength

CORPUS = laboratories(80, seed=0)


@pytest.fixture(scope="module")
def law():
    corpus = CORPUS.sample(frac=1, random_state=0)
    corpus.loc[[5, 300, 900], "strength"] *= 10
    return fit_law(corpus, "Made up", folds=3, repeats=1)


@pytest.fixture(scope="module")
def predictions(law):
    unseen = (rows for _, rows in laboratories(200, seed=1).groupby("study"))
    return pd.concat(predict_later_mixes(law, unseen), ignore_index=True)


def test_the_law_is_found_in_spite_of_slips(law):
    rows = random_mixes(np.random.default_rng(2), 200)
    rows = pd.concat([rows, rows.assign(age=7)])
    errors = np.log(law.predict(rows) / true_strength(rows))
    level_drawn = np.log(CORPUS["strength"] / true_strength(CORPUS)).mean()
    assert errors.mean() == pytest.approx(level_drawn, abs=0.02)
    assert errors.std() < 0.025


@pytest.mark.parametrize("local", [0, 3, 6])
def test_the_interval_holds_in_new_laboratories(predictions, local):
    rows = predictions[predictions["local"] == local]
    assert 0.86 < rows["strength"].between(rows["lower"], rows["upper"]).mean() < 0.94


def test_six_mixes_leave_little_but_quirks_and_scatter(predictions):
    squares = np.log(predictions["predicted"] / predictions["strength"]) ** 2
    error = np.sqrt(squares.groupby(predictions["local"]).mean())
    assert error[0] > error[3] > error[6]
    assert error[6] < 1.35 * np.hypot(0.04, 0.03)


def test_the_likelihood_is_students_and_its_gradient_is_its_slope():
    shipped, random = shipped_law(), np.random.default_rng(3)
    rows = laboratories(2, seed=4, mixes=5).assign(slag=random.uniform(0, 80, 20))
    points = Points.of(Recipes.of(rows, shipped.typical), shipped.predict(rows), shipped.ranges)
    residuals = random.normal(0, 0.2, 20)
    studies = [Study(np.arange(10), 1.0, np.zeros(10)), Study(np.arange(10, 20), 0.5, np.zeros(10))]
    values = np.array([random.normal(prior.mean, prior.sd) for prior in PRIORS.values()])

    def by_scipy(values):
        total = 0.0
        for study in studies:
            shape = departures_of(values).among(points.take(study.index))
            density = stats.multivariate_t(shape=shape, df=STUDY_TAILS)
            total += study.weight * density.logpdf(residuals[study.index])
        return total

    value, gradient = log_likelihood(departures_of(values), points, residuals, studies)
    other, _ = log_likelihood(departures_of(values + 0.1), points, residuals, studies)
    assert other - value == pytest.approx(by_scipy(values + 0.1) - by_scipy(values))
    steps = 1e-5 * np.eye(len(values))
    slopes = [(by_scipy(values + step) - by_scipy(values - step)) / 2e-5 for step in steps]
    assert [gradient[key] for key in PRIORS] == pytest.approx(slopes, abs=1e-4)


@pytest.mark.parametrize(
    ("corpus", "fault"),
    [
        (laboratories(3, seed=0).drop(columns="family"), "no column family"),
        (laboratories(3, seed=0).assign(water=np.nan), "above 0"),
        (laboratories(3, seed=0, mixes=4), "10 mixes"),
    ],
)
def test_a_corpus_that_cannot_be_fitted_is_refused(corpus, fault):
    with pytest.raises(InputError, match=fault):
        fit_law(corpus, "")
