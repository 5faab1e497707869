import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import skops.io

import mixlab
from mixlab.errors import InputError
from mixlab.layout import FORMAT_VERSION
from mixlab.models.blend import MEMBERS
from mixlab.models.pipeline import ModelFactory
from mixlab.models.storage import load_model, save_model
from tests.support.predictors import awkward, save, shipped
from tests.support.shipped import shipped_config, shipped_table

BLEND = {"settings": {"members": dict.fromkeys(MEMBERS, 1), "learn_weights": False}}
REGISTRY = shipped_config(registry={"recommended": BLEND}).registry
ESTIMATORS = {name: model for name, model in REGISTRY.items() if model.estimator}


@pytest.mark.parametrize("predictor", [shipped("rascc"), awkward()], ids=repr)
def test_the_file_alone_gives_the_same_answers_by_name_or_path(predictor, tmp_path):
    path, rows = save(predictor, tmp_path), predictor.table.inputs
    for loaded in (
        mixlab.load(predictor.name, tmp_path),
        mixlab.load(path),
        mixlab.load(path.parent),
    ):
        pd.testing.assert_frame_equal(loaded.predict(rows), predictor.predict(rows))


@pytest.mark.parametrize("dataset", ["rascc", "carbonation_synthetic"])
@pytest.mark.parametrize("name", ESTIMATORS)
def test_every_estimator_of_the_registry_is_made_of_trusted_types(name, dataset, tmp_path):
    table = shipped_table(dataset)
    rows = table.frame.iloc[:: len(table.frame) // 30]
    model = ModelFactory(ESTIMATORS[name], table.schema, seed=0).pipeline({})
    sizes = [key for key in model.get_params() if key.endswith("__n_estimators")]
    model.set_params(**dict.fromkeys(sizes, 5))
    inputs = rows[table.schema.inputs]
    save_model(tmp_path / "model", model.fit(inputs, rows[table.schema.target]))
    np.testing.assert_array_equal(
        load_model(tmp_path / "model").predict(inputs), model.predict(inputs)
    )


def test_a_missing_predictor_names_the_command_that_builds_it(tmp_path):
    save(shipped("uci"), tmp_path)
    with pytest.raises(InputError, match=r"mixlab run .*only=\[ucl\].*Did you mean 'uci'"):
        mixlab.load("ucl", tmp_path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"format": FORMAT_VERSION, "model": os.getcwd}, "Untrusted types"),
        ({"format": FORMAT_VERSION + 1, "model": None}, "needs a newer mixlab"),
        ({"format": FORMAT_VERSION, "model": [1]}, "one job's model"),
        ([], "damaged"),
    ],
)
def test_a_file_that_is_not_a_predictor_is_refused(content, message, tmp_path):
    skops.io.dump(content, tmp_path / "other.skops")
    with pytest.raises(InputError, match=message):
        mixlab.load(tmp_path / "other.skops")


def test_importing_the_package_and_its_commands_loads_no_slow_library():
    code = "import sys, mixlab.cli; sys.exit(bool({'numpy', 'mlflow'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
