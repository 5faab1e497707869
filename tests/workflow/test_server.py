"""A team's MLflow server on PostgreSQL, with proxied artifacts. Run with `make test-server`."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.project import Project, free_port, is_listening, wait_until

pytestmark = pytest.mark.server


@pytest.fixture
def database():
    debian = os.pathsep.join(map(str, Path("/usr/lib/postgresql").glob("*/bin")))
    programs = Path(shutil.which("initdb") or shutil.which("initdb", path=debian)).parent
    user, port = "postgres" if os.geteuid() == 0 else None, free_port()
    with tempfile.TemporaryDirectory() as folder:
        if user:  # PostgreSQL refuses to run as root
            shutil.chown(folder, user)

        def call(program, *flags):
            subprocess.run(
                [programs / program, "-D", folder, *flags], user=user, cwd=folder, check=True
            )

        call("initdb", "--auth=trust", "--username=mlflow")
        call("pg_ctl", "start", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        yield f"postgresql://mlflow@127.0.0.1:{port}/postgres"
        call("pg_ctl", "stop", "-m", "immediate")


@contextmanager
def serving(database, port, folder):
    server = subprocess.Popen(
        [
            *(sys.executable, "-m", "mlflow", "server", "--workers", "1"),
            *("--host", "127.0.0.1", "--port", str(port), "--backend-store-uri", database),
            *("--artifacts-destination", str(folder / "artifacts")),
        ],
        cwd=folder,
        env=os.environ | {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"},
        start_new_session=True,
    )
    try:
        wait_until(lambda: is_listening(port))
        yield
    finally:
        os.killpg(server.pid, signal.SIGKILL)


def test_two_projects_share_a_server_that_is_down_at_first(database, tmp_path):
    port = free_port()
    first = Project.create(tmp_path / "first", models=["knn", "recommended"])
    first.variables["MLFLOW_TRACKING_URI"] = f"http://me:s3cr3t@127.0.0.1:{port}"
    output = first.run()
    assert "Not logged to MLflow" in output
    assert (first.folder / "results/report.html").exists()

    with serving(database, port, tmp_path):
        caught_up = first.run()
        assert "train_model" not in caught_up
        runs = first.runs()
        assert set(runs) == {"knn-seed0", "recommended-seed0", "summary", "predictor"}
        assert runs["knn-seed0"].info.artifact_uri.startswith("mlflow-artifacts:")
        assert list((tmp_path / "artifacts").rglob("shap.png"))
        assert "Nothing to be done" in first.run()

        second = first.copy(tmp_path / "second")
        second.variables = first.variables
        second.run()
        second.run("--forcerun", "train_model", "refit_predictor")
        client = first.client()
        active = client.search_runs([runs["summary"].info.experiment_id])
        assert len(active) == 2 * len(runs)
        assert {run.info.run_id for run in runs.values()} <= {run.info.run_id for run in active}
        assert len(client.search_model_versions("name = 'small'")) == 3
        aliases = client.get_registered_model("small").aliases
        assert sorted(map(int, aliases.values())) == [1, 3]
        first.variables = first.variables | {"MLFLOW_DISABLE_TELEMETRY": "true"}
        load = "import mlflow; print(mlflow.pyfunc.load_model('models:/small/1').model_id)"
        assert "m-" in first.execute([sys.executable, "-c", load])

        client.delete_experiment(runs["summary"].info.experiment_id)
        first.run()
        assert set(first.runs("small (2)")) == set(runs)
        assert client.get_experiment_by_name("small").lifecycle_stage == "deleted"

    assert not (first.folder / "mlflow.db").exists()
    assert "s3cr3t" not in output + caught_up + repr(active)
    written = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert not [path for path in written if b"s3cr3t" in path.read_bytes()]
