import json
import os
import sys

import pytest

from tests.support.project import Project

JOB = "results/small/witness/0/predictions.csv"
WITNESS = """
import json, os, sys, time
from pathlib import Path
from sklearn.linear_model import Ridge
from threadpoolctl import threadpool_info

IMPORTED_BY = os.getpid()

class Witness(Ridge):
    def fit(self, X, y):
        seen = {
            "imported_here": IMPORTED_BY == os.getpid(),
            "threads": max(pool["num_threads"] for pool in threadpool_info()),
            "preloaded": "mixlab.workflow.preload" in sys.modules,
        }
        Path("seen.json").write_text(json.dumps(seen))
        return super().fit(X, y)

class Loner(Ridge):
    def fit(self, X, y):
        os.mkdir("busy")  # fails while another is fitting
        time.sleep(0.2)
        os.rmdir("busy")
        return super().fit(X, y)
"""


@pytest.fixture
def project(tmp_path):
    """With an estimator of its own, which notes the state of the process that fits it."""
    entry = {"label": "Witness", "estimator": "witness.Witness"}
    project = Project.create(tmp_path / "p", models=["witness", "knn"], registry={"witness": entry})
    (project.folder / "witness.py").write_text(WITNESS)
    project.variables["OMP_NUM_THREADS"] = project.variables["OPENBLAS_NUM_THREADS"] = "2"
    return project


def seen(project):
    return json.loads((project.folder / "seen.json").read_text())


@pytest.mark.skipif(sys.platform != "linux", reason="jobs are forked on Linux alone")
def test_jobs_share_our_imports_but_not_a_users_and_have_one_thread(project):
    project.run(JOB)
    assert seen(project) == {"imported_here": True, "threads": 1, "preloaded": True}


@pytest.mark.skipif(sys.platform != "linux", reason="taskset is Linux's")
def test_no_more_jobs_run_at_once_than_the_machine_has_cores(project):
    entry = {"label": "Loner", "estimator": "witness.Loner"}
    project.configure(registry={"witness": entry}, seeds=[0, 1])
    command = project.snakemake(JOB, JOB.replace("/0/", "/1/"))
    snakemake = project.start(["taskset", "-c", str(min(os.sched_getaffinity(0))), *command])
    output = snakemake.communicate()
    assert snakemake.returncode == 0, output


def test_jobs_start_afresh_where_the_server_can_have_no_socket(project, tmp_path):
    (deep := tmp_path / ("x" * 100)).mkdir()
    project.variables["TMPDIR"] = str(deep)
    project.run(JOB)
    assert seen(project) == {"imported_here": True, "threads": 1, "preloaded": False}


def test_a_job_ends_although_its_estimator_keeps_worker_processes(project):
    settings = {"n_jobs": 2, "n_estimators": 2}
    entry = {"label": "Bag", "estimator": "sklearn.ensemble.BaggingRegressor", "settings": settings}
    project.configure(registry={"witness": entry})
    snakemake = project.start(project.snakemake(JOB))
    snakemake.communicate(timeout=200)  # joblib's workers idle for 300 s
    assert snakemake.returncode == 0


def test_a_project_can_be_run_from_another_folder(project, tmp_path):
    Project(tmp_path).run(JOB, "--directory", project.folder)
    assert seen(project)["imported_here"]


def test_a_library_that_cannot_load_fails_only_the_jobs_that_need_it(project):
    (project.folder / "lightgbm.py").write_text("raise OSError('libgomp is missing')")
    jobs = [f"results/small/{model}/0/predictions.csv" for model in ("knn", "lightgbm")]
    assert "libgomp is missing" in project.run(*jobs, succeeds=False)
    assert [(project.folder / job).exists() for job in jobs] == [True, False]
