"""What the recommended model says where no mix was tested."""

import numpy as np
import pandas as pd
import pytest

import mixlab
from tests.support.laboratories import laboratories, true_strength

pytestmark = pytest.mark.xdist_group("beyond the data")


def one_laboratory(mixes, seed=0):
    return laboratories(1, seed, mixes).drop(columns=["study", "family", "order"])


@pytest.fixture(scope="module")
def predictor():
    """Tested at 7 and 28 days."""
    return mixlab.fit(one_laboratory(40), target="strength")


def strengths(predictor, ages, **changes):
    mix = predictor.table.inputs.assign(**changes)
    return predictor.estimate(predictor.over_time(mix, np.array(ages)))["predicted"].to_numpy()


def test_six_hours_give_little_strength(predictor):
    early, usual = strengths(predictor, [0.25, 28], cement=400, fly_ash=0)
    # EN 1992-1-1 gives 15% for its fastest cement.
    assert 0 <= early < 0.15 * usual


def test_fly_ash_gains_more_than_cement_after_the_last_tested_age(predictor):
    plain = np.divide(*strengths(predictor, [365, 28], cement=400, fly_ash=0))
    blended = np.divide(*strengths(predictor, [365, 28], cement=120, fly_ash=280))
    assert 1.05 < plain < blended < 3


@pytest.mark.parametrize("absurd", [{"cement": 80}, {"water": 400}, {"cement": 1000}])
def test_an_absurd_mix_has_a_wider_interval_than_any_tested_one(predictor, absurd):
    tested = predictor.table.inputs.query("age == 28")
    usual, odd = predictor.estimate(tested), predictor.estimate(tested[:1].assign(**absurd))
    assert (odd["upper"] - odd["lower"]).item() > (usual["upper"] - usual["lower"]).max()


def test_more_cement_costs_nothing_even_where_some_results_say_so():
    rows = one_laboratory(40)
    rows["strength"] -= 12 * rows["cement"].between(330, 380)
    fitted = mixlab.fit(rows, target="strength")
    tested = fitted.table.inputs
    richer = tested.assign(cement=tested["cement"] + 30)
    gains = fitted.estimate(richer)["predicted"] - fitted.estimate(tested)["predicted"]
    assert (gains > -0.5).mean() >= 0.99


def test_a_few_mixes_give_sound_predictions_and_intervals():
    held, misses = [], []
    for seed in range(8):
        rows = one_laboratory(24, seed)
        is_known = rows.index % 24 < 4
        new = rows[~is_known]
        answers = mixlab.fit(rows[is_known], target="strength").answer(new)
        held += list(new["strength"].between(answers["lower"], answers["upper"]))
        misses += list(answers["predicted"] / new["strength"] - 1)
    assert np.mean(held) > 0.85
    # Laboratories differ by 15%, and a result scatters by 5%.
    assert np.sqrt(np.mean(np.square(misses))) < 0.12


def test_a_level_that_the_mixes_cannot_support_is_not_stated():
    rows = one_laboratory(16).query("age == 28")
    other = pd.DataFrame({"x": rows["cement"], "z": rows["water"], "y": true_strength(rows)})
    fitted = mixlab.fit(other, target="y", interval=0.99)
    assert fitted.level(same_materials=True) == pytest.approx(16 / 17)
    assert "94%" in fitted.describe_interval(same_materials=True)
