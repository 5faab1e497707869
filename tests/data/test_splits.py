import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import GroupShuffleSplit, train_test_split

from mixlab.data.splits import Split, make_split
from mixlab.layout import WORKFLOW
from tests.support.shipped import shipped_table


def test_the_shipped_tables_have_their_known_mixes_and_series():
    assert shipped_table("rascc").mixes.nunique() == 141
    assert shipped_table("rascc").studies.nunique() == 17
    assert shipped_table("uci").mixes.nunique() == 317


def test_mixes_are_split_as_a_plain_script_would():
    amounts = r"^(Cement|FA|GGBFS|SF|Water|NA|RA|Sand) \("
    rows = pd.read_csv(WORKFLOW / "data/rascc.csv").filter(regex=amounts).round()
    mixes = rows.groupby(list(rows), dropna=False, sort=False).ngroup()
    _, test = next(GroupShuffleSplit(1, test_size=0.2, random_state=3).split(rows, groups=mixes))
    assert np.array_equal(make_split(shipped_table("rascc"), "mix", 3).test, test)


def test_rows_are_split_as_train_test_split_does_and_keep_their_order(tmp_path):
    train, test = train_test_split(range(301), test_size=0.2, random_state=42)
    make_split(shipped_table("rascc"), "row", 42).save(tmp_path, 42)
    split = Split.load(tmp_path, 42)
    assert (split.train.tolist(), split.test.tolist()) == (train, test)


@pytest.mark.parametrize("by", ["mix", "study"])
@settings(max_examples=15, derandomize=True, deadline=None)
@given(seed=st.integers(0, 2**31 - 1))
def test_no_group_is_in_two_places(by, seed):
    table = shipped_table("rascc")
    split = make_split(table, by, seed)
    place = pd.Series(np.r_[split.folds, [-1] * len(split.test)], np.r_[split.train, split.test])
    assert sorted(place.index) == list(range(301))
    assert place.sort_index().groupby(table.groups(by)).nunique().max() == 1
