"""Ages and replicates in columns are stacked, and different quantities get a table each."""

import numpy as np
import pandas as pd
import pytest

from mixlab.config.table import TableSpec
from mixlab.data.loading import load_table, propose_tables
from mixlab.data.splits import make_split
from mixlab.errors import InputError
from tests.support.tables import CASES, UCI, case

MIXES = UCI.iloc[:, :7].drop_duplicates().head(40).reset_index(drop=True)
RESULTS = np.random.default_rng(0).uniform(20, 60, (40, 3)).round(1)


def tables(folder, frame, *targets):
    frame.to_csv(folder / "t.csv", index=False)
    spec = TableSpec(file=folder / "t.csv", target=targets[0])
    return [table for _, table in propose_tables(spec, list(targets))]


def test_a_group_of_ages_is_stacked_and_the_test_beside_it_is_left_out():
    table = case("ages_as_columns.xlsx", "Compressive strength")
    assert table.schema.inputs == ["Cement", "Water", "Sand", "Gravel", "Age"]
    assert (len(table.frame), table.mixes.nunique()) == (90, 30)
    assert table.frame.iloc[:3, -2:].to_numpy().tolist() == [[3, 21.4], [7, 29.9], [28, 37.8]]
    assert (table.schema.property, table.schema.units[table.schema.target]) == ("strength", "MPa")
    by_hand = TableSpec(file=CASES / "ages_as_columns.xlsx", target="Compressive strength")
    pd.testing.assert_frame_equal(load_table(by_hand).frame, table.frame)


def test_one_age_of_a_group_takes_its_unit_and_its_meaning():
    schema = case("ages_as_columns.xlsx", "28 days").schema
    assert (schema.property, schema.units["28 days"], len(schema.inputs)) == ("strength", "MPa", 4)


@pytest.mark.parametrize(
    ("names", "group", "ages"),
    [
        (["fc7", "fc28", "fc90"], "fc", [7, 28, 90]),
        (["fc 1st day", "fc 7th day", "fc 28th day"], "fc", [1, 7, 28]),
        (["fc7", "fc28", "fc42"], "fc", [7, 28, 42]),
        (["fc_7d_mpa", "fc_28d_mpa", "fc_90d_mpa"], "fc", [7, 28, 90]),
        (["1-day strength", "1-week strength", "4-week strength"], "strength", [1, 7, 28]),
        (["Strength at day 3", "Strength at day 7", "Strength at day 28"], "Strength", [3, 7, 28]),
        (["3d抗压强度", "7d抗压强度", "28d抗压强度"], "抗压强度", [3, 7, 28]),
        (["Strength1", "Strength2", "Strength3"], "Strength", None),
    ],
)
def test_naming_the_group_is_the_same_as_repeating_the_target(tmp_path, names, group, ages):
    frame = MIXES.join(pd.DataFrame(RESULTS, columns=names))
    for asked in ([group], names):
        (table,) = tables(tmp_path, frame, *asked)
        assert table.target.tolist() == RESULTS.ravel().tolist()
        assert table.schema.property == "strength"
        assert (table.schema.time and table.frame["Age"].tolist()) == (ages and ages * 40)


def test_numbers_that_are_no_ages_are_not_stacked_as_replicates(tmp_path):
    frame = MIXES.join(pd.DataFrame(RESULTS, columns=["fc 20", "fc 200", "fc 400"]))
    with pytest.raises(InputError, match="neither usual ages nor"):
        tables(tmp_path, frame, "fc")


def test_sizes_under_a_group_are_parts_of_one_ingredient(tmp_path):
    text = "Cement,Coarse aggregate (kg/m3),,fc\n,10 mm,20 mm,\n350,400,600,30\n400,450,550,45\n"
    (tmp_path / "t.csv").write_text(text)
    table = load_table(TableSpec(file=tmp_path / "t.csv", target="fc"))
    assert table.schema.arithmetic(table.frame).amount("natural_aggregate").tolist() == [1000] * 2


def test_bare_ages_under_a_group_and_results_in_two_units(tmp_path):
    text = "Cement,Water,Strength (MPa),\n,,7,28\n350,170,20,30\n400,160,,45\n"
    (tmp_path / "t.csv").write_text(text)
    table = load_table(TableSpec(file=tmp_path / "t.csv", target="Strength"))
    assert table.frame.iloc[:, -2:].to_numpy().tolist() == [[7, 20], [28, 30], [28, 45]]
    frame = MIXES.assign(**{"fc 7 d (MPa)": 20, "fc 28 d (psi)": 4351.13})
    assert tables(tmp_path, frame, "fc")[0].target[:2].tolist() == pytest.approx([20, 30], 1e-5)


@pytest.mark.parametrize("seed", range(4))
def test_different_quantities_hold_out_the_same_mixes_though_each_has_gaps(tmp_path, seed):
    frame = MIXES.join(pd.DataFrame(RESULTS, columns=["fc7", "fc28", "Slump (mm)"]))
    frame.loc[::4, "Slump (mm)"] = frame.loc[1::5, ["fc7", "fc28"]] = np.nan
    strength, slump = tables(tmp_path, frame, "fc7", "Slump", "fc28")
    assert (len(strength.frame), len(slump.frame)) == (64, 30)
    assert slump.schema.inputs == list(MIXES)
    places = []
    for table in (strength, slump):
        table.save(tmp_path)
        split = make_split(type(table).load(tmp_path), "mix", seed)
        folds = pd.Series(-1, table.frame.index)
        folds[split.train] = split.folds
        places.append(table.frame[list(MIXES)].assign(fold=folds))
    both = places[0].merge(places[1], on=list(MIXES))
    assert (both["fold_x"] == both["fold_y"]).all()
    assert both["fold_x"].nunique() == 6
