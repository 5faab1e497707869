"""Files as people save them give the clean file's table, or a message that names the cause."""

import csv
import io

import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from mixlab.config.table import TableSpec
from mixlab.data.loading import load_table
from mixlab.errors import InputError
from mixlab.reading import grids
from mixlab.reading.sheet import read_sheet

CLEAN = """\
Cement,Gravel,Share,Curing,fc
350,1040.5,25,water,31.5
400.25,980,0,air,44.125
300,,50,water,20
"""
EXPECTED = pd.read_csv(io.StringIO(CLEAN), dtype={"Share": float})
HEADER, *LINES = CLEAN.splitlines()
GERMAN = CLEAN.replace(",", ";").replace(".", ",")

AS_SAVED = {
    "semicolons and decimal commas": GERMAN,
    "thousands points": GERMAN.replace("1040,5", "1.040,5"),
    "thousands commas": CLEAN.replace("1040.5", '"1,040.5"'),
    "thousands spaces": CLEAN.replace("1040.5", "1\u202f040.5"),
    "tabs": CLEAN.replace(",", "\t"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "percent signs": CLEAN.replace(",25,", ",25%,").replace(",50,", ",50 %,"),
    "titles": f"Results, spring 2021\nfc\n\n{CLEAN}",
    "a units row": CLEAN.replace("fc\n", "fc\nkg/m³,(kg/m3),%,-,N/mm2\n"),
    "blank rows": CLEAN.replace("\n", "\n,,,,\n\n"),
    "a repeated header": "\n".join([HEADER, LINES[0], HEADER, *LINES[1:]]),
    "totals and a footnote": CLEAN + "Mean,1010,25,,31.9\n* cured at 20 degrees\n",
    "a note beside the table": CLEAN.replace("31.5", "31.5,,cracked"),
    "stray spaces and case": CLEAN.replace("Gravel", " Gravel ").replace("50,water", "50, Water"),
    "a sep line": f"sep=;\n{GERMAN}",
    "parts under a group": "Mix,,Share,Curing,fc\nCement,Gravel,,,\n" + "\n".join(LINES),
    "the target under a group": ",,Share,Curing,Tests\nCement,Gravel,,,fc\n" + "\n".join(LINES),
    "groups, parts and units": "Mix,,Share,Curing,fc\nCement,Gravel\nkg,kg,%,,MPa\n"
    + "\n".join(LINES),
    "a heading under the header": CLEAN.replace("fc\n", "fc\nSeries A,,,,\n"),
    "a mean with no label": CLEAN + ",,,,31.9\n",
    "statistics above a note": CLEAN + "Mean value,1010,25,,31.9\nSt. dev.,,,,9\nNote:,cubes,,,\n",
    "a mean between series": CLEAN.replace("31.5\n", "31.5\n,,,Mean,31.5\n"),
    "not reported": CLEAN.replace(",,", ",Not reported,"),
    "a dash": CLEAN.replace(",,", ",—,"),
    "N/A": CLEAN.replace(",,", ",N/A,"),
    "a row with no target": CLEAN + "lots,1,1,air,-\n",
}


def read(path):
    return read_sheet(path, sheet=None, encoding=None, wanted=[])


@pytest.fixture
def load(tmp_path):
    def load(text, saved_as="utf-8", **entry):
        (tmp_path / "t.csv").write_bytes(text.encode(saved_as))
        return load_table(TableSpec(file=tmp_path / "t.csv", **{"target": "fc"} | entry))

    return load


@pytest.mark.parametrize("text", AS_SAVED.values(), ids=AS_SAVED)
def test_each_way_of_saving_gives_the_clean_table(load, text):
    pd.testing.assert_frame_equal(load(text).frame, EXPECTED)


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_workbook_is_searched_for_the_sheet_with_the_target(tmp_path, suffix):
    path = tmp_path / f"t.{suffix}"
    with pd.ExcelWriter(str(path)) as book:
        pd.DataFrame({"About": ["Read me"], "Version": [2]}).to_excel(book, sheet_name="Cover")
        EXPECTED.to_excel(book, sheet_name="Tests", index=False, startrow=2, startcol=1)
    pd.testing.assert_frame_equal(load_table(TableSpec(file=path, target="fc")).frame, EXPECTED)
    with pytest.raises(InputError, match=r"^sheet: .* Did you mean 'Tests'"):
        load_table(TableSpec(file=path, target="fc", sheet="Test"))


def test_merged_cells_hold_for_every_row_that_they_span(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Paper", "水泥\n（kg/m³）", "fc"])
        sheet.merge_range(1, 0, 3, 0, "Ito")
        sheet.merge_range(1, 1, 2, 1, 350)
        sheet.write_column(1, 2, [30, 40, 50])
    table = load_table(TableSpec(file=tmp_path / "t.xlsx", target="fc", study=["Paper"]))
    assert table.studies.tolist() == ["Ito"] * 3
    assert table.inputs.iloc[:, 0].fillna(0).tolist() == [350, 350, 0]
    assert table.schema.units[table.schema.inputs[0]] == "kg/m3"


@pytest.mark.parametrize(
    ("name", "saved_as"),
    [
        *(("Größe", codec) for codec in ("cp1252", "utf-16", "utf-8-sig")),
        *(("Cement (kg/m³)", codec) for codec in ("cp1252", "utf-8")),
        ("水泥用量", "gbk"),
        ("水泥（kg/m³）", "gb18030"),
    ],
)
def test_the_encoding_is_found_and_stated(load, name, saved_as):
    table = load(CLEAN.replace("Cement", name), saved_as)
    assert table.schema.inputs[0] == name
    assert "with the encoding" in table.notices[0]


def test_a_named_encoding_overrules_the_guess(load):
    text = CLEAN.replace("Share", "Temp (°C)")
    assert "Temp (°C)" in load(text, "mac_roman", encoding="mac_roman").frame
    with pytest.raises(InputError, match=r"^encoding: cannot read"):
        load(text, "mac_roman", encoding="utf-8")


def test_every_skipped_row_is_counted_and_explained(load):
    table = load(f"Title\n{HEADER}\nkg/m3,kg/m3,%,,MPa\n{LINES[0]}\n\n1,2,3,air,\n1,2,3,air,-\n")
    assert table.notices[1:5] == [
        "Skipped 1 row with nothing in any cell (in the file: 5).",
        "Skipped 1 row above the header (in the file: 1).",
        "Skipped 1 row of units (in the file: 3).",
        "Skipped 2 rows with no 'fc' (in the file: 6-7).",
    ]
    assert table.schema.units == {"Cement": "kg/m3", "Gravel": "kg/m3", "Share": "%", "fc": "MPa"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("400.25", "4O0"), r"t\.csv, row 3, column 'Cement': '4O0' is not a number"),
        (CLEAN.replace("31.5", ">30"), r"^target: .*row 2, column 'fc': '>30' is not a number"),
        (CLEAN.replace("400.25", "inf"), "'inf' is not a number"),
        ("a;fc\n1.040;30\n980;40\n", r"row 2, column 'a': '1.040' may be 1.04 or 1040"),
        ("a,fc\n30%,30\n0.4,40\n", r"row 3, column 'a': '0.4' may be a fraction"),
        ("a,fc\n7 d,30\n4 mm,40\n", r"row 3, column 'a': '4 mm' is in mm, which cannot be"),
        (CLEAN.replace("400.25", "400,25"), "row 3: 6 cells under 5 column names"),
        (CLEAN.replace("air", '"air'), "row 3: a quotation mark is out of place"),
        (CLEAN.replace("Gravel", "Cement"), "columns A and B are both called 'Cement'"),
        (HEADER, "no row of .* has a number under 'fc'"),
        ("", "holds no table"),
    ],
)
def test_an_ambiguous_file_is_refused_with_the_place_and_cause(load, text, message):
    with pytest.raises(InputError, match=message):
        load(text)


def test_other_numbers_settle_an_ambiguous_one(load):
    assert load("a;fc\n1.040;30,5\n").frame["a"][0] == 1040
    assert load("a;fc\n1.040;30.5\n").frame["a"][0] == 1.04


def test_numbers_become_categories_only_when_asked_or_with_a_notice(load):
    text = "Kind,fc\n42.5,1\n42.5,2\n52.5R,3\n"
    assert load(text, categorical=["Kind"]).frame["Kind"].tolist() == ["42.5", "42.5", "52.5R"]
    assert "as categories" in load(text.replace("42.5,1", "32.5N,1")).notices[-1]


def test_numbers_with_additions_never_become_categories_silently(load):
    assert "'a' as categories" in load("a,fc\n~350,1\n~400,2\n").notices[-1]
    assert load("Age,fc\n7-day,1\n28-day,2\n").frame["Age"].tolist() == [7, 28]
    doses = "".join(f"{dose},1\n" for dose in [*range(8), *["none"] * 12])
    assert load(f"a,fc\n{doses}").frame["a"].tolist() == [*range(8), *[0] * 12]


def test_parts_take_the_unit_of_their_group_and_its_name_if_they_need_it(load):
    table = load("Mix (kg/m3),,Slump,,fc\nC,W,7 d,28 d,\n350,170,1,2,30\n")
    assert table.schema.units == {"C": "kg/m3", "W": "kg/m3", "fc": "MPa"}
    table = load("Sand,,Gravel,,fc\nFine,Crushed,Round,Crushed,\n1,2,3,4,30\n")
    assert table.schema.inputs == ["Fine", "Sand Crushed", "Round", "Gravel Crushed"]


def test_parts_that_look_like_units(load):
    table = load("Slab,,Fly ash,,Age,fc\nh,d,kg/m3,%,d,MPa\n9,8,70,20,28,30\n")
    assert table.schema.inputs == ["h", "d", "Fly ash kg/m3", "Fly ash %", "Age"]
    assert list(table.schema.units.values()) == ["kg/m3", "%", "d", "MPa"]


def test_a_mix_that_is_written_once_holds_for_its_other_ages(load):
    table = load("a,b,c,Age,fc\n1,2,3,7,20\n,,,28,30\n4,,6,7,-\n,,,28,40\n")
    assert table.inputs.fillna(0).to_numpy().tolist() == [
        [1, 2, 3, 7],
        [1, 2, 3, 28],
        [4, 0, 6, 28],
    ]
    assert "Gave 2 rows with no mix the one above (rows 3, 5)." in table.notices


def test_na_is_a_label_among_labels(load):
    assert load("Stone,fc\nNA,1\nRA,2\n").frame["Stone"].tolist() == ["NA", "RA"]


@pytest.mark.parametrize(
    ("limit", "what"),
    [("MAX_ROWS", "rows"), ("MAX_COLUMNS", "columns"), ("MAX_CELLS", "cells")],
)
def test_a_file_past_a_limit_is_refused(load, monkeypatch, tmp_path, limit, what):
    monkeypatch.setattr(grids, limit, 3)
    monkeypatch.setattr(grids, "SPARE_ROWS", 0)
    EXPECTED.to_excel(tmp_path / "t.xlsx")
    for attempt in (lambda: load(CLEAN), lambda: read(tmp_path / "t.xlsx")):
        with pytest.raises(InputError, match=f"past the limit of 3 {what}"):
            attempt()


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "t.csv").open("wb") as file:
        file.truncate(101_000_000)
    with pytest.raises(InputError, match="limit of 100 MB"):
        read(tmp_path / "t.csv")


def test_a_single_row_under_a_title_keeps_its_place_in_the_file(tmp_path):
    (tmp_path / "t.csv").write_text("To cast\nMix;cement;w/b\nM1;350;0,45\n")
    sheet = read(tmp_path / "t.csv")
    assert [sheet.column(name).as_typed().to_dict() for name in sheet.cells] == [
        {3: "M1"},
        {3: 350},
        {3: 0.45},
    ]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    values=st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=8),
    style=st.sampled_from([(",", "."), (";", ","), ("\t", ","), ("|", "."), (",", ",")]),
)
def test_numbers_come_back_to_the_last_bit(tmp_path_factory, values, style):
    delimiter, mark = style
    path = tmp_path_factory.getbasetemp() / "numbers.csv"
    rows = [[repr(number).replace(".", mark) for number in (value, 0.5)] for value in values]
    with path.open("w", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([["a", "b"], *rows])
    assert read(path).column("a").as_typed().tolist() == values
