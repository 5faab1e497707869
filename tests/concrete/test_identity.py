import numpy as np
import pandas as pd
import pytest
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from mixlab.concrete.arithmetic import Mixes
from mixlab.concrete.identity import number_mixes
from mixlab.data.audit import audit
from tests.support.shipped import outside_table, shipped_table


def numbers(rows, **units):
    frame = pd.DataFrame(rows)
    roles = {name: [name] for name in frame if name != "ratio"}
    return number_mixes(Mixes(frame, roles, units), list(frame)).tolist()


def test_uci_is_grouped_as_comparing_every_pair_would():
    table = shipped_table("uci")
    amounts = table.frame.iloc[:, :7] / [1.05, 1.05, 1.05, 1.05, 0.55, 1.05, 1.05]
    expected = connected_components(cdist(amounts, amounts, "chebyshev") < 1)[1]
    assert table.mixes.tolist() == pd.factorize(expected)[0].tolist()
    assert table.mixes[920] == table.mixes[983]
    assert "rounded twins" in audit(table)["check"].tolist()


def test_no_mix_of_the_published_folds_is_parted():
    folds = pd.read_csv(outside_table("folds/uci.csv"))
    assert shipped_table("uci").mixes.groupby(folds["mix"]).nunique().max() == 1


@pytest.mark.parametrize(
    ("rows", "units"),
    [
        ({"cement": [350] * 4, "fibre": [0, 0.3, 0.6, 0.9]}, {"fibre": "kg/m3"}),
        ({"cement": [350] * 4, "fibre": [0, 0.1, 0.5, 2]}, {"fibre": "%"}),
        ({"cement": [350] * 4, "ratio": [0.4, 0.42, 0.44, 0.6]}, {}),
        ({"cement": [15] * 4, "water": [6, 6.3, 6.6, 7.5]}, {"cement": "kg", "water": "kg"}),
        ({"cement": [350] * 4, "superplasticizer": [0, 0.2, 0.4, 1]}, {"superplasticizer": "%"}),
        ({"cement": [350] * 4, "water": [np.nan, 0, 150, 152]}, {}),
    ],
    ids=["small dose", "share", "ratio", "trial batch", "percent of binder", "unknown"],
)
def test_steps_that_were_made_on_purpose_are_mixes_of_their_own(rows, units):
    assert numbers(rows, **units) == [0, 1, 2, 3]


def test_a_sweep_in_steps_finer_than_rounding_is_not_chained_into_one_mix():
    assert numbers({"cement": [350] * 21, "silica_fume": np.arange(21) / 2}) == list(range(21))


def test_a_copy_with_a_gap_is_its_mix():
    rows = {"cement": [350, 350, 300], "water": 170, "fine_aggregate": 700, "slag": 0}
    assert numbers(rows | {"ratio": [38, np.nan, np.nan]}) == [0, 0, 1]


def test_a_misprinted_ratio_does_not_part_equal_amounts():
    assert numbers({"cement": [400] * 2, "water": [160] * 2, "water_cement": [0.4, 0.45]}) == [0, 0]
