"""How a table is written changes neither the mixes that are held out nor a prediction."""

import numpy as np
import pandas as pd
import pytest

from mixlab.data.splits import make_split
from mixlab.models.blend import MEMBERS, Blend
from tests.support.tables import from_frame

KG_PER_LB, MPA_PER_PSI = 0.45359237 / 0.9144**3, 0.006894757293168
AGES = [7, 28, 91]
AMOUNTS = ["Cement", "Slag", "Water", "SP", "Sand", "Gravel", "RCA"]

pytestmark = pytest.mark.parametrize("seed", range(3))


def laboratory(seed):
    """Twenty made-up mixes at three ages."""
    random = np.random.default_rng(seed)
    recycled = random.choice([0, 0.5, 1], 20)
    mixes = {
        "Cement": random.uniform(220, 420, 20),
        "Slag": random.uniform(40, 160, 20) * (random.random(20) < 0.5),
        "Water": random.uniform(150, 200, 20),
        "SP": random.uniform(2, 9, 20) * (random.random(20) < 0.6),
        "Sand": random.uniform(680, 820, 20),
        "Gravel": random.uniform(950, 1100, 20) * (1 - recycled),
        "RCA": random.uniform(900, 1000, 20) * recycled,
    }
    mixes = pd.DataFrame(mixes).round(1).add_suffix(" (kg/m3)")
    mixes["Curing temp (°C)"] = random.choice([5.0, 20.0, 35.0], 20)
    rows = mixes.merge(pd.DataFrame({"Age (d)": AGES}), how="cross")
    binder, age = rows.iloc[:, 0] + 0.7 * rows.iloc[:, 1], rows["Age (d)"]
    strength = 110 / 7 ** (rows.iloc[:, 2] / binder) * age / (4 + 0.85 * age)
    return rows.assign(**{"fc (MPa)": (strength + random.normal(0, 1, 60)).round(1)})


def outcome(folder, frame, seed):
    """The test rows, and the recommended model's predictions for them."""
    table = from_frame(folder, frame, "fc")
    split = make_split(table, "mix", seed)
    model = Blend(table.schema, dict.fromkeys(MEMBERS, 1), learn_weights=False)
    model.fit(table.inputs.iloc[split.train], table.target.iloc[split.train])
    return split.test.tolist(), model.predict(table.inputs.iloc[split.test])


def assert_same(folder, seed, rewritten, factor=1.0, tolerance=1e-9):
    rows, predicted = outcome(folder, laboratory(seed), seed)
    other_rows, other = outcome(folder, rewritten, seed)
    assert other_rows == rows
    np.testing.assert_allclose(other * factor, predicted, rtol=tolerance)


def test_adding_columns_of_each_specimen(tmp_path, seed):
    random = np.random.default_rng(seed)
    added = {
        "Operator": random.choice(["A", "B", "C"], 60),
        "Failure mode": random.choice(["cone", "shear"], 60),
        "UPV (m/s)": random.normal(4200, 150, 60).round(),
        "q": random.normal(8100, 40, 60).round(),
        "Z": random.choice(["x", "y", "z"], 60),
    }
    assert_same(tmp_path, seed, laboratory(seed).assign(**added))


def test_writing_dashes_or_nothing_for_zeros(tmp_path, seed):
    frame = laboratory(seed)
    assert_same(tmp_path, seed, frame.astype(object).mask(frame == 0, ["-", "", "–"][seed]))


def test_changing_units(tmp_path, seed):
    frame = laboratory(seed)
    us = frame.iloc[:, :7].set_axis(AMOUNTS, axis=1).div(KG_PER_LB).add_suffix(" (lb/yd3)")
    us["SP (lb/yd3)"] = 100 * frame.iloc[:, 3] / (frame.iloc[:, 0] + frame.iloc[:, 1])
    us = us.rename(columns={"SP (lb/yd3)": "SP (% of binder)"})
    us["Curing temp (°F)"] = frame["Curing temp (°C)"] * 1.8 + 32
    us["Age (weeks)"], us["fc (psi)"] = frame["Age (d)"] / 7, frame["fc (MPa)"] / MPA_PER_PSI
    # The kernels' parameters are searched in single precision, which the last digits can steer.
    assert_same(tmp_path, seed, us, MPA_PER_PSI, tolerance=2e-3)


def test_going_from_long_to_wide(tmp_path, seed):
    frame = laboratory(seed)
    results = frame["fc (MPa)"].to_numpy().reshape(20, 3)
    wide = frame.iloc[::3, :-2].reset_index(drop=True)
    wide[[f"fc {age} d (MPa)" for age in AGES]] = results
    assert_same(tmp_path, seed, wide)


def test_adding_a_rounded_copy_of_each_held_out_mix(tmp_path, seed):
    frame = laboratory(seed)
    rows, predicted = outcome(tmp_path, frame, seed)
    with_copies = pd.concat([frame, frame.iloc[rows].round()], ignore_index=True)
    other_rows, other = outcome(tmp_path, with_copies, seed)
    assert other_rows == [*rows, *range(60, len(with_copies))]
    np.testing.assert_allclose(other[: len(rows)], predicted)


def test_adding_a_rounded_copy_of_every_mix(tmp_path, seed):
    frame = laboratory(seed)
    plain = from_frame(tmp_path, frame, "fc")
    doubled = from_frame(tmp_path, pd.concat([frame, frame.round()]), "fc")
    assert doubled.mixes.tolist() == plain.mixes.tolist() * 2
