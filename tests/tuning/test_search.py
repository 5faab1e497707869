from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import ExtraTreesRegressor, RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mixlab.config.models import Range
from mixlab.config.recipe import recipe_for
from mixlab.data.splits import make_split
from mixlab.errors import InputError
from mixlab.training.single import Training
from mixlab.tuning.checkpoint import Checkpoint
from mixlab.tuning.forests import TreeNursery
from mixlab.tuning.search import tune
from mixlab.tuning.shortcuts import fit_and_predict
from tests.support.shipped import shipped_config, shipped_table


def training(model, budget, **changes):
    table = shipped_table("rascc")
    recipe = recipe_for(shipped_config(budget=budget), "rascc", model, seed=1)
    recipe = replace(recipe, knowledge=False, search=replace(recipe.search, **changes))
    return Training(table, make_split(table, "mix", 1), recipe)


def search(job, checkpoint=None):
    return tune(job.validation, job.recipe.search, checkpoint or Checkpoint())


def plain_estimator(model):
    from catboost import CatBoostRegressor
    from lightgbm import LGBMRegressor
    from sklearn.neighbors import KNeighborsRegressor
    from sklearn.svm import SVR
    from xgboost import XGBRegressor

    return {
        "knn": KNeighborsRegressor(),
        "svr": SVR(),
        "random_forest": RandomForestRegressor(random_state=1),
        "extra_trees": ExtraTreesRegressor(random_state=1),
        "xgboost": XGBRegressor(random_state=1, n_jobs=1),
        "lightgbm": LGBMRegressor(random_state=1, n_jobs=1, verbose=-1),
        "catboost": CatBoostRegressor(
            random_state=1, thread_count=1, verbose=False, allow_writing_files=False
        ),
    }[model]


@pytest.mark.parametrize(
    ("model", "depth"),
    [
        *product(["knn", "svr", "random_forest", "extra_trees", "xgboost", "lightgbm"], [None]),
        ("catboost", (1, 9)),
        ("catboost", (10, 12)),
    ],
)
def test_each_trials_score_is_plain_cross_val_scores(model, depth):
    space = shipped_config().registry[model].spaces["paper"]
    quick = {"n_estimators": (10, 40), "iterations": (10, 40), "depth": depth}
    space = space | {n: Range(low=quick[n][0], high=quick[n][1]) for n in quick if n in space}
    job = training(model, "paper", trials=5, space=space)
    for trial in search(job).trials.to_dict("records"):
        estimator = plain_estimator(model).set_params(**{name: trial[name] for name in space})
        pipeline = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), estimator)
        folds = PredefinedSplit(job.split.folds)
        scores = cross_val_score(pipeline, job.X, job.y, cv=folds, scoring="neg_mean_squared_error")
        # scikit-learn scores XGBoost's predictions in their own single precision.
        assert trial["mse"] == pytest.approx(
            -scores.mean(), rel=1e-6 if model == "xgboost" else 1e-9
        )


RANDOM = np.random.default_rng(0)
# Few levels, as in real tables: some nodes then draw random numbers and still find no split.
X, Y = RANDOM.integers(3, size=(60, 4)).astype(float), RANDOM.normal(size=60)
HELD_OUT = RANDOM.uniform(0, 2, size=(15, 4))
NURSERY = TreeNursery(X, Y, HELD_OUT)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    kind=st.sampled_from([RandomForestRegressor, ExtraTreesRegressor]),
    n_estimators=st.integers(1, 8),
    max_depth=st.none() | st.integers(1, 12),
    min_samples_split=st.integers(2, 5),
    min_samples_leaf=st.integers(1, 2),
    max_features=st.sampled_from([1.0, 0.5]),
)
def test_shared_trees_predict_as_the_forest_does_to_the_last_bit(kind, **parameters):
    forest = kind(random_state=7, **parameters)
    assert np.array_equal(NURSERY.predict(forest), forest.fit(X, Y).predict(HELD_OUT))


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        ("xgboost", {}),
        ("xgboost", {"subsample": 0.6, "colsample_bynode": 0.5, "max_bin": 2, "missing": 0.0}),
        ("xgboost", {"objective": "reg:absoluteerror", "num_parallel_tree": 2}),
        ("xgboost", {"objective": lambda observed, guess: (guess - observed, observed * 0 + 1)}),
        ("xgboost", {"tree_method": "exact"}),
        ("xgboost", {"feature_weights": [9, 1, 1, 1], "colsample_bynode": 0.5}),
        ("xgboost", {"booster": "gblinear"}),
        ("catboost", {"iterations": 20, "depth": 10, "bootstrap_type": "Bayesian", "rsm": 0.5}),
        ("catboost", {"iterations": 20, "depth": 11, "boosting_type": "Ordered"}),
    ],
)
def test_a_boosters_shortcut_predicts_as_the_booster_does_to_the_last_bit(model, settings):
    ours, plain = (plain_estimator(model).set_params(**settings) for _ in range(2))
    assert np.array_equal(fit_and_predict(ours, X, Y, HELD_OUT), plain.fit(X, Y).predict(HELD_OUT))


def test_the_libraries_own_boosters_take_their_shortcuts():
    xgboost, catboost = plain_estimator("xgboost"), plain_estimator("catboost")
    for booster in (xgboost, catboost.set_params(max_depth=10, iterations=2)):
        fit_and_predict(booster, X, Y, HELD_OUT)
    assert not xgboost.__sklearn_is_fitted__()
    assert catboost.get_param("dev_leafwise_scoring")


def test_pruned_trees_are_not_shared():
    assert not TreeNursery.can_grow(RandomForestRegressor(ccp_alpha=0.5))


@pytest.mark.parametrize("damage", ["torn", "altered"])
def test_a_damaged_checkpoint_is_named_and_changes_no_result(tmp_path, caplog, damage):
    job, path = training("svr", "standard", trials=14), tmp_path / "trials"
    whole = search(job, Checkpoint(path))
    assert "pruned" in set(whole.trials["state"])
    content = path.read_bytes()
    path.write_bytes(content[:700] if damage == "torn" else content.replace(b"}, [", b"}, [9", 1))
    resumed = search(job, Checkpoint(path))
    assert "1 corrupt lines" in caplog.text
    assert resumed.trials.equals(whole.trials)
    assert np.array_equal(resumed.out_of_fold, whole.out_of_fold)


def test_a_repeated_trial_is_not_fitted_again(monkeypatch):
    job = training("knn", "paper", trials=12, space={"n_neighbors": Range(low=1, high=2)})
    fitted, predict_fold = [], job.validation.predict_fold
    monkeypatch.setattr(
        job.validation, "predict_fold", lambda *a: fitted.append(a) or predict_fold(*a)
    )
    assert len(search(job).trials) == 12
    assert len(fitted) == 2 * 5


def test_a_failing_trial_is_recorded_and_the_search_goes_on():
    outcome = search(training("knn", "paper", trials=8, space={"weights": ["uniform", "wrong"]}))
    failed = outcome.trials[outcome.trials["state"] == "fail"]
    assert len(failed) > 0
    assert failed["error"].str.contains("wrong").all()
    assert outcome.parameters == {"weights": "uniform"}
    with pytest.raises(InputError, match="All 2 trials failed"):
        search(training("knn", "paper", trials=2, space={"weights": ["wrong"]}))
