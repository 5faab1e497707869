"""Each column gets its kind from its name, its unit and its values."""

import numpy as np
import pandas as pd
import pytest

from mixlab.data.audit import audit
from tests.support.tables import UCI, case, from_frame, notices

TARGET = "compressive_strength"
MIX = UCI.groupby(list(UCI.columns[:7]), sort=False).ngroup().to_numpy()
RANDOM = np.random.default_rng(0)
# One draw for each mix, so that only a column's name or unit can give it away.
OF_THE_MIX = RANDOM.uniform(1, 2, MIX.max() + 1).round(2)[MIX]


def test_labels_stand_in_for_a_recipe_and_side_tests_are_no_inputs():
    table = case("side_tests_with_blanks.csv", "Cs")
    assert table.schema.inputs == ["Cement type", "Stone", "Age (d)"]
    assert table.mixes.nunique() == 9


@pytest.mark.parametrize("reading", ["UPV (km/s)", "Reading"])
@pytest.mark.parametrize("ages", [[7, 28, 90], [28]])
def test_hundreds_of_specimens_of_a_mix_stay_together(tmp_path, reading, ages):
    mixes = UCI.iloc[:, :7].drop_duplicates().head(12)
    frame = mixes.merge(pd.DataFrame({"age": ages * 120}), how="cross")
    frame[TARGET] = frame.cement / 10 + RANDOM.normal(0, 6, len(frame))
    frame[reading] = (3 + frame[TARGET] / 40 + RANDOM.normal(0, 0.1, len(frame))).round(2)
    table = from_frame(tmp_path, frame, TARGET)
    assert reading not in table.frame
    assert table.mixes.nunique() == 12


@pytest.mark.parametrize(
    ("name", "scale"),
    [
        ("Slump (mm)", 80),
        ("Flow", 300),
        ("Fresh density (kg/m3)", 1200),
        ("Elastic modulus (GPa)", 20),
        ("Splitting tensile strength", 2),
        ("Strength of recycled aggregate concrete at 7 days", 15),
        ("Water absorption (%)", 3),
        ("RCPT (coulombs)", 900),
        ("孔隙率", 8),
        ("扩散系数", 4),
        ("Rb (MPa)", 3),
        ("Vp (m/s)", 2200),
        ("fc/fc0 ratio", 0.6),
        ("Ratio to control", 0.6),
        ("Year", 1000),
        ("T50 (s)", 2),
        ("E (GPa)", 20),
        ("Oven dry mass (kg/m3)", 1200),
        ("Flexural strength with fibre (MPa)", 3),
        ("RN", 25),
    ],
)
def test_another_result_is_no_input_unless_listed_and_never_parts_a_mix(tmp_path, name, scale):
    frame = UCI.assign(**{name: (scale * OF_THE_MIX).round(2)})
    assert name not in from_frame(tmp_path, frame, TARGET).frame
    listed = from_frame(tmp_path, frame, TARGET, columns={name: {"input": True}})
    assert name in listed.schema.inputs
    assert f"Kept '{name}' as an input" in notices(listed)
    assert listed.mixes.nunique() == 317


@pytest.mark.parametrize(
    ("name", "scale"),
    [
        ("Cement strength (MPa)", 30),
        ("Sand absorption (%)", 1),
        ("Parent concrete strength (MPa)", 30),
        ("Strength (GPa)", 1.4),
        ("Elastic modulus (GPa)", 100),
        ("减水剂减水率(%)", 15),
    ],
)
def test_a_materials_property_is_an_input_that_parts_no_mix(tmp_path, name, scale):
    table = from_frame(tmp_path, UCI.assign(**{name: scale * OF_THE_MIX}), TARGET)
    assert name in table.schema.optional()
    assert table.mixes.nunique() == 317
    assert table.exact_mixes.nunique() == 427


@pytest.mark.parametrize(
    ("target", "measured", "takes_strength"),
    [
        ("电通量(C)", "charge_passed", True),
        ("Chloride migration coefficient", "permeability", True),
        ("Carbonation depth (mm)", "carbonation", True),
        ("Shear capacity (kN)", "capacity", True),
        ("Slump (cm)", "slump", False),
        ("Flexural strength (MPa)", "tensile_strength", False),
        ("Something new", "other", False),
    ],
)
def test_strength_is_an_input_only_for_durability_and_members(
    tmp_path, target, measured, takes_strength
):
    table = from_frame(tmp_path, UCI.assign(**{target: 5 * OF_THE_MIX}), target)
    assert table.schema.property == measured
    assert (TARGET in table.schema.inputs) == takes_strength
    assert (f"Kept '{TARGET}'" in notices(table)) == takes_strength


@pytest.mark.parametrize("name", ["Water content (%)", "Calcium hydroxide (%)", "Fibre count"])
def test_a_measurement_that_is_named_like_an_ingredient_parts_no_mix(tmp_path, name):
    table = from_frame(tmp_path, UCI.assign(**{name: RANDOM.uniform(2, 9, len(UCI))}), TARGET)
    assert (name in table.frame, table.mixes.nunique()) == (False, 317)


def test_a_strength_from_tests_alone_groups_equal_readings(tmp_path):
    frame = pd.DataFrame({"UPV (m/s)": np.arange(30) // 2 * 30 + 4000, "fc": RANDOM.random(30)})
    table = from_frame(tmp_path, frame, "fc", columns={"UPV": {"input": True}})
    assert table.mixes.nunique() == 15


def test_a_table_of_members_groups_equal_inputs(tmp_path):
    beams = pd.DataFrame({"b": [200, 200, 200, 300] * 5, "fc (MPa)": [30, 30, 40, 30] * 5})
    table = from_frame(tmp_path, beams.assign(**{"Vu (kN)": RANDOM.uniform(90, 99, 20)}), "Vu")
    assert table.mixes.tolist() == [0, 0, 1, 2] * 5


def test_a_factor_of_unknown_meaning_is_a_condition_and_says_so(tmp_path):
    frame = pd.concat([UCI.assign(Z=level) for level in "ab"])
    table = from_frame(tmp_path, frame, TARGET)
    assert (table.schema.conditions, table.mixes.nunique()) == (["Z"], 317)
    assert "Could not tell the kind of 'Z'" in notices(table)
    parted = from_frame(tmp_path, frame, TARGET, columns={"Z": {"kind": "ingredient"}})
    assert parted.mixes.nunique() == 2 * 317


def test_a_column_of_one_label_or_none_is_no_input(tmp_path):
    frame = UCI.assign(**{"RCA type": np.where(MIX % 3 == 0, "demolition", "")})
    assert "RCA type" not in from_frame(tmp_path, frame, TARGET).frame


def test_a_share_that_mentions_cement_is_not_added_to_its_mass(tmp_path):
    frame = UCI.assign(**{"Cement in paste": OF_THE_MIX / 2})
    assert from_frame(tmp_path, frame, TARGET).schema.roles["cement"] == ["cement"]


def test_common_names_have_their_roles_and_the_audit_blames_no_ratio():
    table = case("common_names_no_role.csv")
    assert [table.schema.role(name) for name in table.schema.inputs] == [
        *("cement", "slag", "other_binder", "water", "water_binder"),
        *("fine_aggregate", "natural_aggregate", "recycled_aggregate"),
    ]
    assert audit(table).empty


def test_a_ratio_is_not_taken_for_recycled_aggregate():
    schema = case("ratio_read_as_recycled.csv").schema
    assert schema.role("Water to cement ratio, w/c") == "water_cement"
    assert "replacement_ratio" not in schema.roles


def test_a_fibres_properties_are_kept_with_their_own_units():
    schema = case("fibre_strength_and_units.csv").schema
    assert {"Strength (GPa)", "Fibre tensile strength (MPa)"} <= set(schema.optional())
    assert (schema.conditions, schema.time) == (["Load axis (X,Y,Z)"], "Age (d)")
    assert "Load axis (X,Y,Z)" not in schema.units


def test_a_run_obeys_the_entry_and_proposes_only_for_the_rest(tmp_path):
    columns = {"water": {"kind": "material"}, "cement": {"kind": "other"}}
    schema = from_frame(tmp_path, UCI, TARGET, columns=columns).schema
    assert "cement" not in schema.inputs
    assert (schema.role("water"), schema.units.get("water")) == (None, None)
    assert schema.role("fly_ash") == "fly_ash"
