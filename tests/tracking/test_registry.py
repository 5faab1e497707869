import json
import os
import shutil
import signal
import sys
from contextlib import chdir, suppress
from pathlib import Path

import mlflow
import numpy as np
import pandas as pd
import pytest
import requests

from mixlab.tracking.content import Content
from mixlab.tracking.location import DATABASE, follow_move, sqlite_uri
from mixlab.tracking.store import Store
from tests.support.predictors import save, shipped
from tests.support.project import Project, free_port, is_listening, wait_until

pytestmark = pytest.mark.xdist_group("registry")
# Whole numbers, a blank and an impossible amount.
ROWS = (
    shipped("uci")
    .table.inputs[:3]
    .astype(int)
    .assign(cement=[540, -100, 300], water=[160, 160, None])
)


ERRORS = pd.DataFrame([{"new": "mix", "rmse": 4.321, "mae": 3.0, "r2": 0.9, "coverage": 0.89}])


def log(store, identity="first"):
    path = save(shipped("uci"), Path())
    content = Content("predictor", "predictor", tables={"errors": ERRORS}, predictor=path)
    return store.log("uci", content, identity, {"data_synthetic": False})


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("registered")
    with chdir(folder):
        log(Store())
    return folder


@pytest.fixture
def store(original, tmp_path, monkeypatch):
    """Of a copy of the project, in another folder."""
    monkeypatch.chdir(shutil.copytree(original, tmp_path / "copy"))
    monkeypatch.setattr(sys, "path", list(sys.path))
    follow_move()
    mlflow.set_tracking_uri(sqlite_uri(DATABASE))
    yield Store()
    mlflow.set_tracking_uri(None)


def versions(store):
    found = store.client.search_model_versions("name = 'uci'")
    return {int(version.version): version.tags["current"] for version in found}


@pytest.mark.parametrize("uri", ["models:/uci/latest", "models:/uci@current"])
def test_a_moved_projects_model_gives_the_predictors_answers(store, original, uri):
    away = original.rename(original.with_name("away"))
    try:
        model = mlflow.pyfunc.load_model(uri)
    finally:
        away.rename(original)
    expected = shipped("uci").answer(ROWS)
    pd.testing.assert_frame_equal(model.predict(ROWS).astype(expected.dtypes), expected)
    assert model.metadata.get_input_schema().input_names() == list(ROWS)
    assert model.predict(model.input_example)["within_data"].all()
    assert "MLFLOW_REGISTRY_URI" not in os.environ
    assert not list(Path("mlruns").rglob("*.pkl"))


def test_a_refit_keeps_every_version_and_a_promoted_copy_still_loads(store):
    store.client.copy_model_version("models:/uci/1", "production")
    log(store)
    log(store, "other data")
    assert versions(store) == {1: "false", 2: "false", 3: "true"}
    assert int(store.client.get_model_version_by_alias("uci", "current").version) == 3
    for uri in ("models:/production/1", "models:/uci/1"):
        assert mlflow.pyfunc.load_model(uri).predict(ROWS)["predicted"].notna().any()


def test_the_page_says_what_the_model_is_and_spares_a_users_own_words(store):
    page = store.client.get_registered_model("uci").description
    for part in ("compressive_strength", "| mix | 4.32 |", 'load_model("models:/uci@current")'):
        assert part in page
    version = store.client.get_model_version("uci", 1)
    assert "models:/uci/1" in version.description
    logged = store.client.get_logged_model(version.source.removeprefix("models:/"))
    assert json.loads(logged.tags["mlflow.modelVersions"]) == [{"name": "uci", "version": 1}]

    store.client.update_registered_model("uci", f"{page} Approved by the lab.")
    log(store)
    assert store.client.get_registered_model("uci").description.endswith("Approved by the lab.")


def test_models_go_to_a_registry_that_the_user_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MLFLOW_REGISTRY_URI", registry := f"sqlite:///{tmp_path}/registry.db")
    log(store := Store())
    assert mlflow.MlflowClient(store.uri, registry).get_registered_model("uci").aliases
    assert not mlflow.MlflowClient(store.uri, store.uri).search_registered_models()
    assert os.environ["MLFLOW_REGISTRY_URI"] == registry
    assert "MLFLOW_TRACKING_URI" not in os.environ


def test_the_served_model_gives_the_same_numbers(original):
    port = free_port()
    options = [
        "-m",
        "models:/uci/latest",
        "--env-manager",
        "local",
        "-h",
        "127.0.0.1",
        "-p",
        str(port),
    ]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    project = Project(original, variables={"PATH": path, "MLFLOW_DISABLE_TELEMETRY": "true"})
    server = project.start([sys.executable, "-m", "mlflow", "models", "serve", *options])
    try:
        wait_until(lambda: server.poll() is not None or is_listening(port))
        assert server.poll() is None, server.stdout.read()
        body = {"dataframe_records": json.loads(ROWS.to_json(orient="records"))}
        response = requests.post(f"http://127.0.0.1:{port}/invocations", json=body, timeout=60)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.communicate()
    assert "NaN" not in response.text, response.text
    served = pd.DataFrame(response.json()["predictions"])
    np.testing.assert_allclose(served["predicted"], shipped("uci").answer(ROWS)["predicted"])
    assert "negative" in served["refused_because"][1]
