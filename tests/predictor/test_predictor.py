from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mixlab.errors import InputError
from mixlab.evaluation.intervals import Interval
from mixlab.predictor.predictor import Predictor
from tests.support.predictors import MARKUP, awkward, shipped, within

CEMENT, WATER = "Cement (kg/m3)", "Water (kg/m3)"


def answer(changes, dataset="rascc", row=1):
    predictor = shipped(dataset)
    return predictor.answer(predictor.tested_row(row) | changes).iloc[0]


@pytest.mark.parametrize("dataset", ["rascc", "uci", "carbonation_synthetic"])
def test_tested_rows_get_the_models_own_number_and_are_their_own_nearest(dataset):
    predictor = shipped(dataset)
    rows = predictor.table.inputs
    answers = predictor.answer(rows)
    np.testing.assert_allclose(answers["predicted"], predictor.contents.model.predict(rows))
    assert set(answers["outside_because"]) <= {
        "",
        "The prediction lies beyond every tested result.",
    }
    nearest = answers["nearest"].str.extract(r"row (\d+)")[0].astype(int)
    pd.testing.assert_frame_equal(rows.loc[nearest].reset_index(drop=True), rows)
    assert ("data" in answers) == (dataset == "carbonation_synthetic")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({CEMENT: -100}, "negative: -100"),
        ({"Age (d)": -1}, "'Age (d)' is negative"),
        ({CEMENT: 0}, "The binder is 0"),
        ({WATER: 0}, "'Water (kg/m3)' is 0"),
        ({WATER: 0.182}, "check the unit"),
        ({"RA-Midu (kg/m3)": 2.59}, "check the unit"),
        ({"w/b": 35}, "check the unit"),
        ({"RAreplace (%)": 150}, "over 100%"),
        ({CEMENT: "lots"}, "'lots' is not a number"),
        ({CEMENT: np.inf}, "too large"),
        ({CEMENT: 1e300}, "too large"),
        ({CEMENT: True}, "is not a number"),
        ({"Age (d)": "4 mm"}, "cannot be converted to d"),
    ],
)
def test_an_impossible_mix_gets_a_reason_and_costs_no_other_row(changes, reason):
    predictor = shipped("rascc")
    good = predictor.tested_row(1)
    answers = predictor.answer([good, good | changes, good])
    assert reason in answers["refused_because"][1]
    assert answers.loc[1, "predicted":"study_upper"].isna().all()
    assert answers["within_data"].tolist() == [True, False, True]
    assert answers["predicted"][[0, 2]].tolist() == pytest.approx([answer({})["predicted"]] * 2)


@pytest.mark.parametrize("factor", [1.686, 0.001, 0.02])
def test_amounts_in_pounds_tonnes_or_for_a_trial_batch_are_refused(factor):
    rows = shipped("uci").table.inputs
    scaled = (rows * factor).assign(age=rows["age"])
    assert shipped("uci").answer(scaled)["refused_because"].str.contains("check the unit").all()


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"Age (d)": 365}, "'Age (d)' is 365, outside the tested 2 to 112."),
        ({"RA-Midu (kg/m3)": 1400}, "outside the tested"),
        ({"w/b": 0.55}, "'w/b' is 0.55, but its parts give 0.35."),
        ({"FA (kg/m3)": 300, "SF (kg/m3)": 70, "w/b": 0.24}, "no mix that combines them"),
    ],
)
def test_an_unusual_mix_gets_a_number_and_the_reason_for_doubt(changes, reason):
    found = answer(changes)
    assert np.isfinite(found["predicted"])
    assert not found["within_data"]
    assert reason in found["outside_because"]


def test_a_blank_is_imputed_as_in_training_and_the_row_says_so():
    median = shipped("rascc").table.frame["Fineness"].median()
    blank = answer({"Fineness": ""})
    assert blank["predicted"] == pytest.approx(answer({"Fineness": median})["predicted"])
    assert f"'Fineness' is unknown, and was taken as the tested median, {median}" in blank["notes"]


def test_a_derived_column_that_is_blank_or_absent_comes_from_its_parts():
    predictor, expected = shipped("rascc"), answer({"w/b": 182 / 520})["predicted"]
    absent = predictor.answer(predictor.table.inputs[1:2].drop(columns="w/b")).iloc[0]
    for found in (answer({"w/b": None}), absent):
        assert found["predicted"] == pytest.approx(expected)
        assert found["notes"] == "'w/b' was worked out from its parts."


def test_an_edit_carries_its_derived_columns_along_and_no_others():
    predictor = shipped("rascc")
    # Row 22 states 0.35, though its water over its binder is 0.40.
    assert predictor.mix({"age": 7}, row=22)["w/b"].item() == 0.35
    edited = predictor.mix({"water": "156", "recycled_aggregate": 433}, row=22).iloc[0]
    assert edited[["w/b", "RAreplace (%)"]].tolist() == pytest.approx([0.3, 50])
    assert predictor.mix({"water": 156, "w/b": 0.4}, row=22)["w/b"].item() == 0.4


def test_missing_columns_and_other_units_are_named():
    predictor = shipped("uci")
    rows = predictor.table.inputs[:2]
    with pytest.raises(InputError, match="'water', 'age'"):
        predictor.predict(rows.drop(columns=["water", "age"]))
    with pytest.raises(InputError, match="in moons"):
        predictor.predict(rows.rename(columns={"age": "Age (moons)"}))
    with pytest.raises(InputError, match="Did you mean 'cement'"):
        predictor.mix({"cemnt": 300}, row=0)


def test_the_users_columns_index_and_order_are_kept():
    predictor = shipped("uci")
    rows = predictor.table.inputs.iloc[[5, 3, 5], ::-1].rename(columns=str.upper)
    rows = rows.assign(predicted="mine")
    result = predictor.predict(rows)
    pd.testing.assert_frame_equal(result[rows.columns], rows)
    expected = predictor.contents.model.predict(predictor.table.inputs.iloc[[5, 3, 5]])
    np.testing.assert_allclose(result["predicted_mixlab"], expected)
    assert predictor.predict(rows[:0]).columns.equals(result.columns)


def test_labels_are_matched_as_people_type_them_and_a_new_one_is_outside_the_data():
    answers = awkward().answer({MARKUP: [5] * 5, "=kind": ["A", " a ", "7", 7.0, "B"]})
    assert answers["predicted"][0] == answers["predicted"][1] < answers["predicted"][2]
    assert answers["predicted"][2] == answers["predicted"][3]
    assert answers["within_data"].tolist() == [True] * 4 + [False]


def test_the_new_study_interval_is_never_the_narrower():
    constant = Interval(0.9, 8, power=0, floor=1, non_negative=True)
    saved = replace(shipped("rascc").contents, interval=within(0.2), study_interval=constant)
    found = Predictor(saved).answer(saved.table().inputs)
    assert (found["study_lower"] <= found["lower"]).all()
    np.testing.assert_allclose(
        found["study_upper"] - found["predicted"], np.maximum(8, 0.2 * found["predicted"])
    )


def test_shap_values_add_up_to_the_prediction():
    predictor = shipped("rascc")
    explanation = predictor.explain(predictor.mix({}, row=1))
    assert explanation.values.to_numpy().sum() + explanation.base == pytest.approx(
        answer({})["predicted"]
    )


@settings(derandomize=True, max_examples=30, deadline=None)
@given(
    st.lists(
        st.floats() | st.integers() | st.sampled_from(["", "x", "1,5", "1e999"]) | st.none(),
        min_size=2,
        max_size=2,
    )
)
def test_any_cells_give_either_a_number_or_a_reason(cells):
    found = answer(dict(zip(["cement", "age"], cells, strict=True)), "uci")
    assert np.isfinite(found["predicted"]) != bool(found["refused_because"])
