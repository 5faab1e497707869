"""Twenty kills at seeded random moments. Run with `make test-kills`."""

import os
import random
import signal
import subprocess
from contextlib import suppress

import psutil
import pytest

from tests.support.project import Project, heed_ctrl_c, wait_until

pytestmark = pytest.mark.soak
KILLS = 20
SETTINGS = {
    "models": ["stacking", "svr", "recommended"],
    "seeds": [0, 1, 2],
    "budget": "standard",
    "registry": {"stacking": {"members": ["knn", "lightgbm"]}},
}


def kill_a_job(snakemake):
    for child in psutil.Process(snakemake.pid).children(recursive=True)[-1:]:
        child.kill()
    with suppress(subprocess.TimeoutExpired):
        snakemake.wait(2)
    os.killpg(snakemake.pid, signal.SIGINT)


WAYS = [
    lambda snakemake: os.killpg(snakemake.pid, signal.SIGINT),
    lambda snakemake: os.killpg(snakemake.pid, signal.SIGTERM),
    lambda snakemake: os.killpg(snakemake.pid, signal.SIGKILL),
    lambda snakemake: snakemake.kill(),
    kill_a_job,
]


def test_twenty_kills_lose_nothing(tmp_path):
    undisturbed = Project.create(tmp_path / "undisturbed", **SETTINGS)
    undisturbed.run()
    project = Project.create(tmp_path / "killed", **SETTINGS)

    def start():
        return project.start(project.snakemake(), stdout=subprocess.DEVNULL, preexec_fn=heed_ctrl_c)

    snakemake = start()
    wait_until(lambda: list(project.folder.glob(".mixlab/*/mlflow.db")))
    os.killpg(snakemake.pid, signal.SIGKILL)  # while the store is being created
    snakemake.wait()

    moments, kills = random.Random(0), 1
    while kills < KILLS:
        snakemake = start()
        try:
            assert snakemake.wait(moments.uniform(1.5, 11)) == 0
            (project.folder / "results/small/splits/0/split.csv").unlink()  # make more work
        except subprocess.TimeoutExpired:
            with suppress(ProcessLookupError, psutil.NoSuchProcess):
                WAYS[kills % len(WAYS)](snakemake)
            kills += snakemake.wait(300) != 0

    project.run()
    for name in ("predictions.csv", "metrics.csv", "importance.csv", "lightgbm/2/trials.csv"):
        assert project.result(name).equals(undisturbed.result(name))
    assert set(project.runs()) == set(undisturbed.runs())
    assert not list(project.folder.glob("results/**/.draft-*"))
    assert "Nothing to be done" in project.run()
