"""Matching an entry to its file, keeping leaks out, and refusing what cannot be trained on."""

import numpy as np
import pandas as pd
import pytest

from mixlab.config.table import TableSpec
from mixlab.data.loading import load_table, require_trainable
from mixlab.data.table import Table
from mixlab.errors import InputError
from mixlab.layout import WORKFLOW
from mixlab.reading.names import match_columns

UCI = pd.read_csv(WORKFLOW / "data/uci.csv")
TARGET = "compressive_strength"
NOISE = np.random.default_rng(0).normal(size=(4, len(UCI)))


@pytest.fixture
def load(tmp_path):
    def load(frame, **entry):
        frame.to_csv(tmp_path / "t.csv", index=False)
        return load_table(TableSpec(file=tmp_path / "t.csv", **{"target": TARGET} | entry))

    return load


def test_a_clean_file_reads_as_pandas_reads_it(load):
    table = load(UCI)
    pd.testing.assert_frame_equal(table.frame, UCI.astype(float), check_exact=True)
    assert (table.schema.time, table.mixes.nunique()) == ("age", 317)


def test_ages_are_known_by_their_values_in_any_language(load):
    table = load(UCI.rename(columns={"age": "edad"}))
    assert (table.schema.time, table.mixes.nunique()) == ("edad", 317)


def test_an_exact_name_wins_and_an_ambiguous_one_matches_nothing():
    available = ["D", "d", "Fly Ash", "CD (mm)", "T (d)", "T (C)"]
    wanted = ["d", "D", " flyash", "CD", "T", "slag"]
    expected = {"d": "d", "D": "D", " flyash": "Fly Ash", "CD": "CD (mm)"}
    assert match_columns(wanted, available) == expected


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"roles": {"cement": "Cemnt"}}, r"^roles\.cement: no column 'Cemnt' .* mean 'cement'\?$"),
        ({"target": "strength"}, f"^target: no column 'strength' .* mean '{TARGET}'"),
        ({"units": {"days": "d"}}, "^units: no column"),
        ({"inputs": ["cement", TARGET]}, "^inputs: .* already under `target`"),
        ({"roles": {"slag": "water", "water": "water"}}, r"^roles\.water: .* already under"),
        ({"study": "lab", "inputs": ["lab"]}, "^inputs: 'lab' labels the study"),
        ({"time": "lab"}, "^time: .* row 2, column 'lab': 'north' is not a number"),
        ({"roles": {"water": "lab"}}, r"^roles\.water: .* is not a number"),
    ],
)
def test_a_wrong_entry_is_refused_under_its_key(load, entry, message):
    with pytest.raises(InputError, match=message):
        load(UCI.head(5).assign(lab="north"), **entry)


def test_a_supplement_with_headings_units_and_gaps(load):
    rows = [["Ito", "a", 0.5, 7, None], [None, None, 0.4, 7, 3], [None, None, None, 7, 4]]
    rows += [["Roy", None, 0.6, 28, 5], ["Ditto", None, 0.5, 28, 6]]
    frame = pd.DataFrame(rows, columns=["Paper", "", "WBR", "T (days)", "CD (mm)"])
    table = load(frame, target="CD", inputs=["T", "wbr"], study="Paper", drop_incomplete=True)
    assert table.frame.to_dict("list") == {
        "T (days)": [7, 28, 28],
        "WBR": [0.4, 0.6, 0.5],
        "CD (mm)": [3, 5, 6],
    }
    assert table.studies.tolist() == ["Ito", "Roy", "Roy"]
    assert table.schema.units == {"T (days)": "d", "CD (mm)": "mm"}


def test_awkward_names_and_cells_survive_the_way_to_results(load, tmp_path):
    names = ["d, km", "a<b", "[x]", "$y$", 'say "z"', "a b", "a_b", "ab", "ab ", "<b>c</b>"]
    frame = pd.DataFrame(NOISE[0, :200].reshape(20, 10), columns=names)
    table = load(frame.assign(kind="=SUM(A1)", y=NOISE[1, :20]), target="y")
    table.save(tmp_path)
    assert table.schema.inputs == [*names, "kind"]
    pd.testing.assert_frame_equal(Table.load(tmp_path).frame, table.frame)


LEAKS = {
    "Specimen no.": NOISE[0].argsort() * 7,
    "lfd": NOISE[0].argsort(),
    "tag": [f"S-{row}" for row in UCI.index],
    "Replicate": UCI.index % 3,
    "Reference": UCI.index // 100,
    "poured": [f"{row % 9 + 1} Mar 2021" for row in UCI.index],
    "fc_7d (MPa)": 20 + NOISE[0],
    "Flexural strength": 4 + NOISE[0],
    "Sr. No.": NOISE[0].argsort() * 3,
    "Cube 1": UCI[TARGET] + 8 * NOISE[0],
    "Failure load (kN)": 300 + UCI.index % 2,
    "GWP": 0.9 * UCI.cement,
    "SD": NOISE[0] ** 2,
    "left": UCI[TARGET] + 2 * NOISE[0],
    "load (kN)": UCI[TARGET] * 22.5,
    "mass (g)": (8100 + 40 * NOISE[0]).round(),
}


@pytest.mark.parametrize("name", LEAKS)
def test_a_leak_is_left_out_unless_it_is_asked_for(load, name):
    frame = UCI.assign(**{name: LEAKS[name]})
    table = load(frame)
    assert list(table.frame) == list(UCI)
    assert any(notice.startswith(f"Left out '{name}': ") for notice in table.notices)
    assert name in load(frame, inputs=["cement", "age", name]).frame


ONE_AGE = UCI[UCI.age == 28].drop_duplicates(list(UCI.columns[:7]))
CONTROL = ONE_AGE.groupby(np.arange(len(ONE_AGE)) // 6)[TARGET].transform("first")
FROM_THE_TARGET = {
    "fc/fc0": ONE_AGE[TARGET] / CONTROL,
    "Normalised fc": ONE_AGE[TARGET] / CONTROL,
    "% of control": 100 * ONE_AGE[TARGET] / CONTROL,
    "Cement efficiency": ONE_AGE[TARGET] / ONE_AGE.cement,
    "yield (MPa/kg)": ONE_AGE[TARGET] / 2350,
    "eta": (ONE_AGE[TARGET] / ONE_AGE.cement).round(3),
    "bi": (ONE_AGE.iloc[:, :3].sum(axis=1) / ONE_AGE[TARGET]).round(1),
}


@pytest.mark.parametrize("name", FROM_THE_TARGET)
def test_a_ratio_of_the_target_is_left_out_where_each_mix_has_one_row(load, name):
    table = load(ONE_AGE.assign(**{name: FROM_THE_TARGET[name]}))
    assert list(table.frame) == list(UCI)
    assert f"Left out '{name}': it is worked out from the target." in table.notices


def test_ratios_of_the_ingredients_stay(load):
    fair = {
        "w/c": ONE_AGE.water / ONE_AGE.cement,
        "a/c": ONE_AGE.coarse_aggregate / ONE_AGE.cement,
        "FA/CA": ONE_AGE.fine_aggregate / ONE_AGE.coarse_aggregate,
        "Sand ratio": ONE_AGE.fine_aggregate / 1800,
    }
    assert set(fair) < set(load(ONE_AGE.assign(**fair)).frame)


@pytest.mark.parametrize(
    ("target", "name", "stays"),
    [
        ("Carbonation depth (mm)", "Relative depth", False),
        ("Nu (kN)", "Nu/N0", False),
        ("P (kN)", "P/P0", False),
        ("P (kN)", "W/P", True),
        ("S (mm)", "s/a (%)", True),
        ("Carbonation depth (mm)", "Relative humidity", True),
    ],
)
def test_a_ratio_is_known_by_its_name_beside_any_target(load, target, name, stays):
    frame = pd.DataFrame(5 + NOISE[:2, :60].T, columns=[name, target]).assign(b=NOISE[0, 60:120])
    assert (name in load(frame, target=target).frame) == stays


def test_a_carbonation_coefficient_is_known_by_its_values(load):
    rows = pd.read_csv(WORKFLOW / "data/carbonation_synthetic.csv")[["WBR", "CC", "T", "CD"]]
    rows = rows.drop_duplicates(["WBR", "CC"])
    table = load(rows.assign(k=(rows.CD / np.sqrt(rows["T"] / 365)).round(2)), target="CD")
    assert "Left out 'k': it is worked out from the target." in table.notices


def test_two_per_row_columns_do_not_hide_each_other(load):
    anonymous = UCI.set_axis([*"abcdefg", "age", TARGET], axis=1)
    table = load(anonymous.assign(mass=NOISE[0], pulse=NOISE[1]))
    assert list(table.frame) == list(anonymous)


def test_a_per_row_column_is_caught_when_most_mixes_have_one_age(load):
    frame = UCI.assign(mass=NOISE[0])[(UCI.age == 28) | (UCI.index % 8 == 0)]
    assert "mass" not in load(frame).frame


def test_rounded_measurements_do_not_hide_each_other(load):
    frame = UCI.assign(density=(2350 + 20 * NOISE[0]).round(), pulse=NOISE[1].round(1))
    assert list(load(frame).frame) == list(UCI)


def test_with_one_age_a_varied_dose_stays_and_a_specimen_mass_goes(load):
    mixes = UCI[UCI.age == 28].head(60)
    frame = pd.concat([mixes] * 3, ignore_index=True)
    doses = (frame.index // 60) * 0.5 + (frame.index % 6) / 100
    assert "fibre" in load(frame.assign(fibre=doses)).frame
    assert "mass" not in load(frame.assign(mass=NOISE[0, :180])).frame


def test_a_per_row_column_that_is_asked_for_is_not_used_quietly(load):
    frame = UCI.assign(mass=NOISE[0])
    table = load(frame, inputs=[*UCI.columns[:-1], "mass"])
    assert "Kept 'mass' as an input" in " ".join(table.notices)
    assert table.mixes.nunique() == 317
    assert load(frame, conditions="mass").mixes.nunique() == 317


def test_properties_of_a_mix_or_its_materials_are_no_leak(load):
    mixes = UCI.groupby(list(UCI.columns[:7])).ngroup()
    fair = {
        "Cement strength": 42 + mixes % 11,
        "Material Source": mixes % 2,
        "air": NOISE[0][mixes],
    }
    assert set(fair) < set(load(UCI.assign(**fair)).frame)
    exposed = UCI.assign(**{TARGET: 30 + NOISE[1][mixes], "depth": NOISE[0]})
    assert TARGET in load(exposed, target="depth").schema.inputs


@pytest.mark.parametrize("target", ["Ultimate strength (kN)", "Punching strength", "fcc (MPa)"])
def test_the_strength_of_the_concrete_is_an_input_for_a_member(load, target):
    beams = pd.DataFrame({"fc (MPa)": UCI[TARGET], "h": NOISE[0]})
    assert (
        "fc (MPa)"
        in load(beams.assign(**{target: UCI[TARGET] + 20 * NOISE[0]}), target=target).frame
    )


def test_a_dose_that_differs_in_every_mix_is_part_of_it(load):
    doses = pd.DataFrame({"Steel fibre (%)": np.arange(30) * 0.1})
    frame = doses.merge(UCI[UCI.cement == 332.5], how="cross")
    assert load(frame).mixes.nunique() == 30


@pytest.mark.parametrize("rows", [slice(None), slice(70, 300)])
def test_mixes_stay_whole_when_no_header_or_age_is_known(load, rows):
    anonymous = UCI.assign(age=UCI.age * 24).set_axis([*"abcdefgh", "y"], axis=1)
    table = load(anonymous.assign(m=NOISE[0])[rows], target="y")
    assert table.schema.conditions == ["h", "m"]


def test_the_age_of_something_else_makes_no_mixes(load):
    cars = pd.DataFrame({"doors": UCI.index % 3, "seats": UCI.index % 5, "age": UCI.index % 13})
    table = load(cars.assign(km=NOISE[0], price=NOISE[1]).head(200), target="price")
    assert table.schema.mix_columns() == ["doors", "seats", "km"]


def test_ages_side_by_side_are_measurements_of_one_another(load):
    wide = UCI.drop(columns=["age", TARGET]).assign(**{"7 days": UCI[TARGET] * 0.6 + 3 * NOISE[0]})
    assert "7 days" not in load(wide.assign(**{"28 days": UCI[TARGET]}), target="28 days").frame


def test_a_table_of_something_else_keeps_its_continuous_inputs(load):
    frame = pd.DataFrame({"x1": NOISE[0], "x2": NOISE[1], "a": UCI.index % 3, "b": UCI.index % 4})
    frame = frame.assign(time=UCI.age, x3=3 * NOISE[0] + NOISE[1] / 4 + NOISE[2] / 4)
    assert load(frame, target="x3").frame.shape == frame.shape


@pytest.mark.parametrize(
    ("frame", "split", "message"),
    [
        (UCI.head(2), "row", "too few mixes. The table has 2"),
        (UCI.assign(**{TARGET: 30}), "mix", "is constant"),
        (pd.concat([UCI.head(2)] * 20), "mix", "too few mixes"),
        (UCI, "study", "too few studies. The table has 2"),
    ],
)
def test_a_table_that_cannot_be_trained_on_is_refused(load, frame, split, message):
    table = load(frame.assign(lab=frame.index % 2), study="lab")
    with pytest.raises(InputError, match=message):
        require_trainable(table, split, folds=5)
