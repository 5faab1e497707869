"""Blanks, marks and formats give the clean file's table, or a message that names the cause."""

import numpy as np
import pandas as pd
import pytest
from odf import opendocument
from odf import table as ods

from mixlab.config.table import TableSpec
from mixlab.data.audit import audit
from mixlab.data.loading import load_table
from mixlab.errors import InputError
from tests.support.tables import UCI, case, from_frame, notices

UNKNOWN = np.nan


def test_dashes_give_the_table_of_zeros_with_one_notice():
    dashes, zeros = case("blanks.csv", "Strength"), case("zeros.csv", "Strength")
    pd.testing.assert_frame_equal(dashes.frame, zeros.frame)
    assert set(dashes.notices[1:]) - set(zeros.notices) == {
        "Read a blank or a dash as none in 'Slag', 'Fly ash', 'SP' (179 cells)."
    }


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("Slag", ["", "-", "none", 0], [0, 0, 0, 0]),
        ("Slag", ["not reported", "N/A", "?", 80], [UNKNOWN, UNKNOWN, UNKNOWN, 80]),
        ("Steel fibre (%)", ["", "—", 1, 2], [0, 0, 1, 2]),
        ("SP", ["", "-", 2, 3], [0, 0, 2, 3]),
        ("SP", ["", "-", 0, 3], [UNKNOWN, 0, 0, 3]),
        ("Cement", ["", "-", 300, 300], [UNKNOWN, UNKNOWN, 300, 300]),
        ("Water", ["", "-", 150, 150], [UNKNOWN, UNKNOWN, 150, 150]),
        ("Sand", ["", "-", 700, 700], [UNKNOWN, UNKNOWN, 700, 700]),
        ("Gravel", ["", "-", "", 900], [0, 0, UNKNOWN, 900]),
        ("Added water", ["", "-", 12, 20], [0, 0, 12, 20]),
        ("Biochar", ["-", "-", 10, 10], [0, 0, 10, 10]),
        ("Sand ratio (%)", ["", "-", 38, 40], [UNKNOWN, UNKNOWN, 38, 40]),
        ("RCA absorption (%)", ["", "-", 4, 5], [UNKNOWN, UNKNOWN, 4, 5]),
    ],
)
def test_what_a_blank_means(tmp_path, name, cells, expected):
    base = {"Cement": 350, "Water": 170, "Sand": 750, "Gravel": 500, "RCA": [900, 900, 0, 0]}
    frame = pd.DataFrame(base | {name: cells, "fc": [30, 31, 32, 33]})
    table = from_frame(tmp_path, frame, "fc")
    np.testing.assert_array_equal(table.frame[name], expected)
    assert (f"'{name}' = " in notices(table)) == np.isnan(expected).any()


def test_gravel_is_none_where_pumice_or_a_mortars_sand_takes_its_place(tmp_path):
    amounts = {"Cement": 500, "Water": 200, "Sand": [700, 1500, 700, 700]}
    frame = pd.DataFrame(amounts | {"Gravel": [*"---", 900], "Pumice": [400, *"---"], "fc": 30})
    gravel = from_frame(tmp_path, frame, "fc").frame["Gravel"]
    np.testing.assert_array_equal(gravel, [0, 0, UNKNOWN, 900])


def test_the_config_can_say_otherwise(tmp_path):
    frame = pd.DataFrame({"Cement": ["-", 300], "Slag": [300, "-"], "fc": [30, 31]})
    columns = {"Cement": {"blank": "none"}, "Slag": {"blank": "unknown"}}
    table = from_frame(tmp_path, frame, "fc", columns=columns)
    np.testing.assert_array_equal(table.inputs, [[0, 300], [300, UNKNOWN]])


def test_percent_cells_give_the_plain_table():
    cells, plain = (case(f, "Carbonation depth") for f in ("percent_train.xlsx", "carb_plain.csv"))
    pd.testing.assert_frame_equal(cells.frame, plain.frame, check_exact=True)
    assert cells.schema == plain.schema


def test_percent_cells_of_an_open_document(tmp_path):
    pd.DataFrame({"Slag": [], "Fly ash": [], "fc": []}).to_excel(
        str(tmp_path / "t.ods"), index=False
    )
    book = opendocument.load(tmp_path / "t.ods")
    sheet, row = book.getElementsByType(ods.Table)[0], ods.TableRow(numberrowsrepeated=2)
    row.addElement(ods.TableCell(valuetype="percentage", value=0.01125, numbercolumnsrepeated=2))
    row.addElement(ods.TableCell(valuetype="float", value=30))
    sheet.addElement(row)
    book.save(tmp_path / "t.ods")
    table = load_table(TableSpec(file=tmp_path / "t.ods", target="fc"))
    assert table.frame.to_numpy().tolist() == [[1.125, 1.125, 30]] * 2


def test_formulas_with_no_result_are_refused_only_where_they_are_used():
    with pytest.raises(InputError, match=r"row 32, column 'Water .* no saved result\. Open the"):
        case("uncalculated_formulas.xlsx")
    assert len(case("uncalculated_formulas.xlsx", ignore="Water").frame) == 48


def test_full_width_digits_are_read():
    assert case("fullwidth_digits.csv", "compressive_strength").frame["cement"][0] == 222.4


@pytest.mark.parametrize(
    "cell", ["28.2*", "28.2 ± 1.4", "28.2 (±1.4)", "28.2²", "28.2 [4]", "28.2※"]
)
def test_a_marked_number_is_read_with_a_notice(tmp_path, cell):
    table = from_frame(tmp_path, pd.DataFrame({"a": [1, 2], "fc": [cell, 30.5]}), "fc")
    assert table.target.tolist() == [28.2, 30.5]
    assert "footnote mark or ± in 'fc' (1 cell)" in notices(table)


def test_all_that_stays_unclear_is_listed_at_once_by_column():
    with pytest.raises(InputError) as refusal:
        case("marked_numbers.csv", columns={"Slump": {"input": True}})
    water, slump, advice = str(refusal.value).splitlines()
    assert "column 'Water (kg/m3)': '178~182' is a range" in water
    assert "column 'Slump (mm)': '<10' is not a number" in slump
    assert "--read-ranges" in advice
    assert case("marked_numbers.csv", read_ranges=True).frame["Water (kg/m3)"][18] == 180


def test_cells_in_several_units_are_converted(tmp_path):
    frame = pd.DataFrame({"Age": ["7 d", "4 weeks", "28 days", "1 year"], "fc": range(30, 34)})
    assert from_frame(tmp_path, frame, "fc").frame["Age"].tolist() == [7, 28, 28, 365.25]


def test_strengths_that_no_concrete_has_are_reported(tmp_path):
    frame = UCI.copy()
    frame.loc[:199, "compressive_strength"] = np.geomspace(90, 1620, 200)
    found = audit(from_frame(tmp_path, frame, "compressive_strength")).iloc[0]
    assert found["check"] == "impossible values"
    assert found["count"] == (frame["compressive_strength"] > 300).sum()


def test_the_limits_are_those_stated(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("Cement,fc\n" + "300,30\n350,40\n" * 125_000)
    assert len(load_table(TableSpec(file=path, target="fc")).frame) == 250_000
    for text, cause in [
        (f"a,fc\n{'x' * 140_000},30\n", "a cell is past the limit of 131,072 characters"),
        (f"{'a_(' * 10_000},fc\n1,30\n", "a name is past the limit of 1,000 characters"),
    ]:
        path.write_text(text)
        with pytest.raises(InputError, match=cause):
            load_table(TableSpec(file=path, target="fc"))
