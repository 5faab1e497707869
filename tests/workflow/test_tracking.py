import os
import shutil
import signal
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.project import MIXLAB, free_port, is_listening, wait_until

pytestmark = pytest.mark.xdist_group("finished")


def ids(project):
    return {name: run.info.run_id for name, run in project.runs().items()}


def files(project):
    return {path: path.stat().st_mtime_ns for path in project.folder.rglob("*") if path.is_file()}


def test_a_rerun_in_a_copy_replaces_its_runs_keeps_notes_and_spares_the_original(finished, copy):
    before, untouched = ids(copy), files(finished)
    for key in ("mlflow.note.content", "for_paper"):
        copy.client().set_tag(before["knn-seed0"], key, "Figure 3")
    assert "Nothing to be done" in copy.run()
    assert ids(copy) == before

    output = copy.run("--forcerun", "results/small/knn/0/predictions.csv")

    assert output.count("] train_model") == 1
    after = ids(copy)
    assert {n for n in before if before[n] != after[n]} == {
        "knn-seed0",
        "stacking-seed0",
        "summary",
    }
    tags = copy.runs()["knn-seed0"].data.tags
    assert tags["mlflow.note.content"] == tags["for_paper"] == "Figure 3"
    assert len(copy.search()) == len(before)
    assert all(
        run.info.artifact_uri.startswith(copy.folder.as_uri()) for run in copy.runs().values()
    )
    assert copy.client().list_artifacts(before["lightgbm-seed1"])
    assert files(finished) == untouched


def test_other_settings_keep_the_earlier_runs_and_a_return_replaces_only_its_own(copy):
    first = ids(copy)
    copy.client().set_tag(first["knn-seed0"], "for_paper", "yes")
    only_knn = ["--config", "models=[knn]", "seeds=[0]"]
    copy.run(*only_knn, "interval=0.8")
    superseded = {run.info.run_name: run for run in copy.search("tags.current = 'false'")}
    assert set(superseded) == {"knn-seed0 (superseded)", "summary (superseded)"}
    assert superseded["knn-seed0 (superseded)"].info.run_id == first["knn-seed0"]
    assert copy.client().list_artifacts(first["knn-seed0"])
    assert "for_paper" not in copy.runs()["knn-seed0"].data.tags

    second = ids(copy)
    copy.run(*only_knn)
    knn = {run.info.run_id for run in copy.search("tags.model = 'knn' AND tags.seed = '0'")}
    assert knn == {second["knn-seed0"], ids(copy)["knn-seed0"]}
    assert copy.runs()["knn-seed0"].data.tags["for_paper"] == "yes"


def test_a_summary_names_its_seeds_and_agrees_with_the_report(copy):
    """A paper's headline is its first seed alone, though its comparison covers them all."""
    entry = copy.config["datasets"]["small"] | {"published": "strength_uci"}
    copy.configure(datasets={"small": entry}, models=["lightgbm"])
    output = copy.run()
    summary = copy.runs()["summary"].data
    metrics = copy.result("metrics.csv").query("variant == 'tuned' and subset == 'test'")
    first, second = metrics["rmse"]
    assert summary.params["means_over_seeds"] == "[0]"
    assert summary.metrics["best_test_rmse"] == pytest.approx(first) != (first + second) / 2
    assert f"{first:#.4g}" in output


def test_a_folder_with_a_question_mark_keeps_its_store_to_itself(finished, tmp_path):
    project = finished.copy(tmp_path / "why? 100%25")
    (project.folder / "mlflow.db").unlink()
    project.run()
    assert "Nothing to be done" in project.run()
    count = "print(len(mlflow.search_runs(experiment_names=['small'])), 'runs')"
    project.variables = {"MLFLOW_TRACKING_URI": "sqlite:///mlflow.db"}
    output = project.execute([sys.executable, "-c", f"import mixlab, mlflow; {count}"])
    assert f"{len(finished.runs())} runs" in output
    assert [path.name for path in tmp_path.iterdir()] == [project.folder.name]


@pytest.mark.parametrize("loss", ["run", "experiment", "store"])
def test_what_the_store_lost_is_rebuilt_without_training(copy, loss):
    before = copy.runs()
    if loss == "run":
        copy.client().delete_run(before["knn-seed1"].info.run_id)
    elif loss == "experiment":
        copy.run("--forcerun", "results/small/knn/0/shap.png")  # so that one run is in the bin
        copy.client().delete_experiment(before["summary"].info.experiment_id)
    else:
        # A new folder, since this process keeps its connection to the old file.
        copy = copy.copy(copy.folder.with_name("pruned"))
        (copy.folder / "mlflow.db").unlink()
        shutil.rmtree(copy.folder / "mlruns")
    output = copy.run()
    assert "train_model" not in output
    assert {n: run.data.metrics for n, run in copy.runs().items()} == {
        n: run.data.metrics for n, run in before.items()
    }
    assert len(copy.search()) == len(before)


def test_a_damaged_store_is_named_and_costs_no_results(copy):
    (copy.folder / "mlflow.db").write_bytes(b"not a database" * 500)
    assert "delete mlflow.db" in copy.run()


def test_a_server_that_is_down_holds_nothing_up_and_its_password_stays_secret(copy):
    copy.variables["MLFLOW_TRACKING_URI"] = f"http://me:s3cr3t@127.0.0.1:{free_port()}"
    output = copy.run("--forcerun", "write_report")
    assert "Not logged to MLflow" in output
    assert "s3cr3t" not in output
    assert not [path for path in files(copy) if b"s3cr3t" in Path(path).read_bytes()]


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_ui_shows_a_moved_projects_runs_and_plots(copy):
    port, run = free_port(), copy.runs()["knn-seed0"].info
    server = copy.start([*MIXLAB, "ui", "--port", str(port)], stdout=sys.stderr.fileno())
    try:
        wait_until(lambda: is_listening(port))
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            experiment = f"http://127.0.0.1:{port}/#/experiments/{run.experiment_id}"
            page.goto(f"{experiment}/runs?workflowType=machine_learning")
            expect(page.get_by_text("stacking-seed1").first).to_be_visible(timeout=90_000)
            query = {"run_uuid": run.run_id, "path": "shap.png"}
            plot = page.request.get(f"http://127.0.0.1:{port}/get-artifact", params=query)
            assert plot.body() == (copy.folder / "results/small/knn/0/shap.png").read_bytes()
    finally:
        os.killpg(server.pid, signal.SIGKILL)
    assert copy.attempts == []
