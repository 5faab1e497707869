import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from mlflow import MlflowClient

from mixlab.tracking.content import Content
from mixlab.tracking.mirror import Mirror


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", uri := f"sqlite:///{tmp_path}/team.db")
    return MlflowClient(uri, uri)


def log(mirror):
    return mirror.log("lab", Content("summary", "summary"), "same", {"data_synthetic": False})


def test_a_deleted_experiment_is_left_deleted_with_other_peoples_runs(client):
    mirror = Mirror(["lab"])
    experiment = client.get_run(log(mirror)).info.experiment_id
    theirs = client.create_run(experiment).info.run_id
    client.delete_run(theirs)
    client.delete_experiment(experiment)
    assert mirror.current_runs() == set()
    again = log(mirror)
    assert mirror.current_runs() == {again}
    assert client.get_run(theirs).info.lifecycle_stage == "deleted"


def test_runs_are_found_behind_a_thousand_newer_experiments(client):
    run = log(Mirror(["lab"]))
    for number in range(1001):
        client.create_experiment(f"theirs {number}")
    assert Mirror(["lab"]).current_runs() == {run}


def test_a_busy_server_is_asked_again_as_mlflow_sees_fit(monkeypatch):
    statuses = [429, 429, 429, 404]

    class Busy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(statuses.pop(0) if "experiments" in self.path else 404)
            self.end_headers()
            self.wfile.write(json.dumps({"error_code": "RESOURCE_DOES_NOT_EXIST"}).encode())

    with HTTPServer(("127.0.0.1", 0), Busy) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("MLFLOW_HTTP_REQUEST_BACKOFF_FACTOR", "0")
        monkeypatch.setenv("MLFLOW_HTTP_REQUEST_BACKOFF_JITTER", "0")
        try:
            assert Mirror(["lab"]).current_runs() == set()
        finally:
            server.shutdown()
    assert statuses == []
