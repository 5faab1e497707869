"""A predictor reads blanks, units and labels as training does."""

import numpy as np
import pandas as pd
import pytest

from mixlab.errors import InputError
from mixlab.predictor.sheets import read_mixes
from tests.support.predictors import linear, shipped
from tests.support.tables import CASES, case

PLAIN = dict(zip(shipped("uci").schema.inputs, [300, 0, 0, 185, 0, 1050, 800, 28], strict=True))


def answers(predictor, name):
    return predictor.answer(read_mixes(predictor, CASES / name)[0])


def predicted(row, dataset="uci"):
    return shipped(dataset).answer(row)["predicted"].item()


def renamed(column, name, value, row=PLAIN):
    return {key: cell for key, cell in row.items() if key != column} | {name: value}


def test_a_dash_is_none_and_the_row_says_so():
    found = answers(shipped("uci"), "dash_predict.csv")
    assert found["predicted"].tolist()[:2] == pytest.approx([predicted(PLAIN)] * 2)
    assert found["notes"].str.count("read as none").tolist() == [1, 0, 0]


def test_a_blanked_addition_is_none_and_an_unreported_one_is_not():
    predictor = shipped("rascc")
    mixes = [predictor.mix({"fly_ash": cell}, row=118) for cell in ("", 0, "not reported")]
    pd.testing.assert_frame_equal(mixes[0], mixes[1])
    assert mixes[2]["FA (kg/m3)"].hasnans


def test_units_under_the_header_and_in_it_are_converted():
    weeks, months = (answers(shipped("uci"), f) for f in ("units_row.csv", "unknown_unit.csv"))
    assert weeks["predicted"].item() == pytest.approx(predicted(PLAIN))
    assert months["predicted"].item() == pytest.approx(predicted(PLAIN | {"age": 91.3125}))
    assert "converted from months to d" in months["notes"].item()


@pytest.mark.parametrize(
    ("column", "name", "value", "amount"),
    [
        ("superplasticizer", "superplasticizer (% bwoc)", 1, 3),
        ("superplasticizer", "superplasticizer", "1%", 3),
        ("fly_ash", "fly_ash (%)", 25, 100),
        ("water", "Water (l/m3)", 170, 170),
        ("cement", "cement (lb/yd3)", 600, 355.96585),
        ("cement", "cement (CEM I)", 320, 320),
    ],
)
def test_an_amount_in_another_unit(column, name, value, amount):
    expected = predicted(PLAIN | {column: amount})
    assert predicted(renamed(column, name, value)) == pytest.approx(expected)
    assert shipped("uci").mix(renamed(column, name, value))[column].item() == pytest.approx(amount)


@pytest.mark.parametrize("unit", ["oz/cwt", "bags", "Drums", "mm", "kg"])
def test_a_unit_that_cannot_be_converted_is_refused_by_name(unit):
    with pytest.raises(InputError, match=f"'superplasticizer' is given in {unit}"):
        predicted(renamed("superplasticizer", f"superplasticizer ({unit})", 4))


def test_an_optional_column_in_a_strange_unit_is_not_dropped():
    row = renamed("Maxsize (mm)", "Maxsize (mesh)", 4, shipped("rascc").tested_row(1))
    with pytest.raises(InputError, match="in mesh"):
        predicted(row, "rascc")


def test_an_ingredient_that_the_model_lacks_puts_a_row_outside_the_data():
    row = shipped("uci").tested_row(0)
    found = shipped("uci").answer([row | {"Silica fume": dose} for dose in (0, 40)])
    assert found["within_data"].tolist() == [True, False]
    assert "knows nothing of 'Silica fume'" in found["outside_because"][1]


def test_a_blank_age_gets_no_number():
    assert shipped("uci").answer(PLAIN | {"age": ""})["refused_because"].item() == "'age' is blank."


def test_a_percent_cell_a_number_and_a_text_agree():
    found = answers(shipped("carbonation_synthetic"), "percent_predict.xlsx")["predicted"]
    assert found.tolist() == pytest.approx([found.iloc[1]] * 3)


def test_a_code_is_the_same_label_with_decimals():
    predictor = linear("codes", case("coded_category.csv", categorical="Sand type"))
    found = answers(predictor, "coded_category_new.csv")
    assert not found["outside_because"].iloc[1:].str.contains("Sand type").any()
    assert predictor.mix({"Sand type": "2.0"}, row=0)["Sand type"].item() == "2"


def test_only_materials_properties_may_be_left_out():
    predictor = shipped("rascc")
    rows, optional = predictor.table.inputs[:3], predictor.schema.optional()
    found = predictor.answer(rows.drop(columns=optional))
    typical = predictor.answer(rows.assign(**predictor.table.frame[optional].median()))
    np.testing.assert_allclose(found["predicted"], typical["predicted"])
    assert found["notes"].str.contains("taken as typical: 'Cementtype' = 42.5, ").all()
    for dataset, needed in [
        ("rascc", "SF (kg/m3)"),
        ("uci", "age"),
        ("carbonation_synthetic", "CC"),
    ]:
        with pytest.raises(InputError, match="Missing inputs"):
            shipped(dataset).answer(shipped(dataset).table.inputs.drop(columns=needed))
