import numpy as np
import pandas as pd
import pytest
import shap
from hypothesis import given, settings
from hypothesis import strategies as st

from mixlab.config.recipe import recipe_for
from mixlab.data.synthetic import true_depth
from mixlab.explain.sampling import choose_background, explain_by_sampling
from mixlab.explain.trees import explain_trees
from mixlab.models.pipeline import ModelFactory
from tests.support.shipped import shipped_config, shipped_table


@settings(max_examples=20, derandomize=True, deadline=None)
@given(seed=st.integers(0, 1000), width=st.integers(1, 6), size=st.integers(1, 5))
def test_a_linear_models_values_have_their_closed_form(seed, width, size):
    random = np.random.default_rng(seed)
    rows, background = (pd.DataFrame(random.integers(0, 3, (n, width)) * 1.0) for n in (4, size))
    slopes = random.normal(size=width)
    explanation = explain_by_sampling(lambda X: X.to_numpy() @ slopes, rows, background, seed)
    assert np.allclose(explanation.values, (rows - background.mean()) * slopes)


def test_sampled_values_of_the_synthetic_law_are_near_the_exact_ones():
    inputs = shipped_table("carbonation_synthetic").inputs
    # The law is undefined where a hybrid row has no coarse aggregate at all.
    inputs = inputs[inputs["GC"] > 0]
    rows, background = inputs.sample(10, random_state=0), choose_background(inputs, 64)
    sampled = explain_by_sampling(lambda X: true_depth(X).to_numpy(), rows, background)

    def law(array):
        return true_depth(pd.DataFrame(array, columns=inputs.columns)).to_numpy()

    exact = shap.KernelExplainer(law, background.to_numpy()).shap_values(
        rows.to_numpy(), nsamples=2**8, l1_reg=False, silent=True
    )
    assert np.abs(sampled.values - exact).to_numpy().mean() < 0.04 * np.abs(exact).mean()
    assert np.allclose(sampled.values.sum(axis=1) + sampled.base, true_depth(rows))
    assert np.allclose(sampled.values["SP"], 0)


@pytest.mark.parametrize("model", ["xgboost", "lightgbm", "catboost"])
def test_a_boosters_own_values_are_those_of_the_shap_library(model):
    table = shipped_table("rascc")
    factory = ModelFactory.of(recipe_for(shipped_config(), "rascc", model, 0), table.schema)
    pipeline = factory.pipeline({"n_estimators": 20}).fit(table.inputs, table.target)
    rows = table.inputs.head(20)
    expected = shap.TreeExplainer(pipeline[-1]).shap_values(pipeline[:-1].transform(rows))
    assert np.allclose(explain_trees(pipeline, rows).values, expected, atol=1e-4)


def test_a_wide_table_starts_from_fewer_rows_and_says_how_many():
    random = np.random.default_rng(0)
    inputs, slopes = pd.DataFrame(random.normal(size=(50, 200))), random.normal(size=200)
    background = choose_background(inputs, 16)
    explanation = explain_by_sampling(lambda rows: rows.to_numpy() @ slopes, inputs[:3], background)
    assert "8 background rows" in explanation.method
    assert np.allclose(explanation.values, (inputs[:3] - background.mean()) * slopes)
