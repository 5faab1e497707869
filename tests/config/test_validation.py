import subprocess
import sys

import pytest

from mixlab.config.recipe import ensemble_recipe_for, recipe_for
from mixlab.errors import InputError
from tests.support.shipped import shipped_config

TABLE = {"file": "a.csv", "target": "y"}


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"budgt": "smoke"}, "unknown key 'budgt'. Did you mean 'budget'?"),
        ({"budget": "smok"}, "Did you mean 'smoke'?"),
        ({"models": ["xgbost"]}, "models: 'xgbost' is not known. Did you mean 'xgboost'?"),
        ({"only": ["rasc"]}, "Did you mean 'rascc'?"),
        ({"seeds": []}, "seeds"),
        ({"seeds": [-1]}, "seeds"),
        ({"format": 3}, "needs a newer mixlab"),
        ({"datasets": {"a b": TABLE}}, "'a b' cannot name a folder"),
        ({"datasets": {"a": TABLE | {"split": "study"}}}, "datasets.a: split: study needs"),
        ({"datasets": {"a": TABLE | {"roles": {"cemnt": "c"}}}}, "Did you mean 'cement'?"),
        ({"registry": {"stacking": {"members": ["catbost"]}}}, "Did you mean 'catboost'?"),
        (
            {"registry": {"svr": {"spaces": {"paper": {"C": {"low": 500}}}}}},
            "low must be under high",
        ),
    ],
)
def test_a_wrong_setting_is_named(overrides, message):
    with pytest.raises(InputError) as refusal:
        shipped_config(**overrides)
    assert message in str(refusal.value)


def test_a_list_may_be_typed_with_commas_alone():
    config = shipped_config(seeds="0,1", models="knn, svr")
    assert (config.seeds, config.models) == ([0, 1], ["knn", "svr"])


def test_overrides_leave_a_papers_seeds_alone():
    config = shipped_config(seeds=[7], models=["knn", "stacking"])
    assert config.seeds_of("rascc") == [7]
    assert config.seeds_of("rascc_paper") == [42, 0, 1, 2]
    assert config.models_of("rascc") == ["knn", "lightgbm", "catboost", "stacking"]
    assert config.models_of("rascc_paper") == ["lightgbm", "catboost", "stacking"]


def test_a_dataset_without_its_file_waits_unless_it_is_asked_for(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "carbonation_paper" not in shipped_config().selected()
    assert shipped_config(only=["carbonation_paper"]).selected() == ["carbonation_paper"]


def test_the_carbonation_paper_searches_as_published():
    search = recipe_for(shipped_config(), "carbonation_paper", "catboost", 42).search
    assert (search.trials, search.prune, search.start) == (500, False, [])
    assert (search.space["depth"].low, search.space["depth"].high) == (1, 16)


def test_an_ensemble_follows_its_members_variants():
    variants = ensemble_recipe_for(shipped_config(), "rascc_paper", "voting_nnls").variants
    assert variants == {"tuned": {"weigh_on": "train"}, "stated": {"weigh_on": "train"}}


def test_the_config_imports_nothing_heavy():
    check = "import sys, mixlab.config.loading; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
