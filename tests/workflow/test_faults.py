import os
import shutil
import signal
from pathlib import Path

import psutil
import pytest

from tests.support import faulty
from tests.support.project import MIXLAB, Project, heed_ctrl_c, wait_until

JOB = "results/small/faulty/0/predictions.csv"
TRIALS, FOLDS = 8, 5


@pytest.fixture
def project(tmp_path):
    return create(tmp_path / "project")


def create(folder):
    return Project.create(
        folder,
        models=["faulty", "knn"],
        registry={"faulty": faulty.ENTRY},
        budgets={"smoke": {"trials_by_model": {"faulty": TRIALS}, "prune": False}},
    )


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_failures_are_named_spare_the_other_jobs_and_mend_on_a_rerun(project):
    fault = project.folder / "fault"
    fault.write_text("error")
    output = project.run(succeeds=False)
    assert "trials failed. The last: the solver broke" in output
    assert "train_model small faulty 0  (log: logs/small/faulty/0/train.log)" in output
    assert "no more:\n  snakemake -s" in output
    assert set(project.runs()) == {"knn-seed0"}
    assert not (project.folder / "results/small/comparison.csv").exists()

    for name, cause in [("allocation", "out of memory"), ("killed", "killed from outside")]:
        fault.write_text(name)
        assert cause in project.run(succeeds=False)

    fault.unlink()
    if Path("/dev/full").exists():
        (project.folder / JOB).parent.mkdir(parents=True, exist_ok=True)
        (project.folder / JOB).with_name(".draft-trials.csv").symlink_to("/dev/full")
        assert "No space left on device" in project.run(succeeds=False)
        assert not (project.folder / JOB).exists()

    assert project.retrained() == {"faulty 0"}
    project.run()
    assert set(project.runs()) == {"knn-seed0", "faulty-seed0", "summary"}


def test_a_killed_search_resumes_to_the_undisturbed_result(project, tmp_path):
    undisturbed = create(tmp_path / "undisturbed")
    undisturbed.run(JOB)

    (project.folder / "fault").write_text("slow")
    snakemake = project.start(project.snakemake(JOB))
    wait_until(lambda: len(faulty.fits(project)) > 3 * FOLDS)
    os.kill(snakemake.pid, signal.SIGKILL)
    wait_until(lambda: is_gone(faulty.fits(project)[-1]))
    assert not (project.folder / JOB).exists()

    (project.folder / "fault").unlink()
    project.run(JOB)
    for name in ("trials.csv", "predictions.csv"):
        assert project.result(f"faulty/0/{name}").equals(undisturbed.result(f"faulty/0/{name}"))
    # The trial in flight, and the best trial's out-of-fold predictions.
    assert len(faulty.fits(project)) <= len(faulty.fits(undisturbed)) + 2 * FOLDS


def test_a_second_run_in_the_folder_is_refused(project):
    project.configure(budgets={"smoke": {"trials_by_model": {"faulty": 500}}})
    (project.folder / "fault").write_text("slow")
    first = project.start(project.snakemake(JOB))
    try:
        wait_until(lambda: faulty.fits(project))
        assert "Another run is already working" in project.run(succeeds=False)
        assert "Another run is already working" in project.run("--no-hooks", succeeds=False)
        assert "faulty 0" in project.retrained()
        assert first.poll() is None
    finally:
        os.killpg(first.pid, signal.SIGKILL)


def test_a_smaller_budget_does_not_cost_the_finished_search(project):
    project.run(JOB)
    trials = project.result("faulty/0/trials.csv")
    project.run(JOB, "--config", "budgets={smoke: {trials_by_model: {faulty: 2}}}")
    assert len(project.result("faulty/0/trials.csv")) == 2
    before = len(faulty.fits(project))
    project.run(JOB)
    assert project.result("faulty/0/trials.csv").equals(trials)
    # No trial is fitted again: only the default and tuned variants, on each fold and on all.
    assert len(faulty.fits(project)) - before == 2 * (FOLDS + 1)


def test_ctrl_c_starts_no_waiting_job_and_counts_as_no_failure(project):
    project.configure(seeds=list(range(8)), models=["faulty"])
    (project.folder / "fault").write_text("slow")
    snakemake = project.start(project.snakemake("--cores", "64"), preexec_fn=heed_ctrl_c)
    wait_until(lambda: faulty.fits(project))
    os.killpg(snakemake.pid, signal.SIGINT)
    output = snakemake.communicate(timeout=200)[0]
    assert "Stopped. To carry on" in output
    assert "failed." not in output
    assert not list(project.folder.glob("results/small/faulty/*/predictions.csv"))


@pytest.mark.skipif(not shutil.which("setpriv"), reason="needs setpriv, to bind root too")
def test_a_read_only_project_gets_a_plain_message(project):
    powerless = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    (project.folder / "mlflow.db").touch()
    project.folder.chmod(0o555)
    try:
        for command in (project.snakemake(), [*MIXLAB, "run", "-n"], [*MIXLAB, "ui"]):
            output = project.execute([*powerless, *command], succeeds=False)
            assert "is read-only" in output
            assert "Traceback" not in output
    finally:
        project.folder.chmod(0o755)


def test_a_nudge_past_a_librarys_limit_is_left_blank(tmp_path):
    project = Project.create(tmp_path, models=["catboost"])
    entry = project.config["datasets"]["small"] | {
        "variants": {"catboost": {"tuned": {"depth": 14, "iterations": 2}}},
        "sensitivity": {"model": "catboost", "parameters": ["depth"]},
    }
    project.configure(datasets={"small": entry})
    project.run("results/report.html")
    scores = project.result("sensitivity.csv").set_index("value")["cv_rmse"]
    assert scores.isna().to_dict() == {11: False, 14: False, 17: True}
