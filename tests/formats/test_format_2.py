"""Renaming an attribute that a predictor's file holds fails here."""

from pathlib import Path

import pandas as pd
import pytest

import mixlab

FOLDER = Path(__file__).with_name("format_2")
NUMBERS = ["predicted", "lower", "upper"]


@pytest.mark.parametrize("name", ["strength", "depth", "literature"])
def test_a_saved_predictor_gives_the_same_numbers(name):
    then = pd.read_csv(FOLDER / f"{name}.csv")
    today = mixlab.load(FOLDER / f"{name}.skops").answer(then.drop(columns=NUMBERS))
    pd.testing.assert_frame_equal(today[NUMBERS], then[NUMBERS], rtol=1e-6)
