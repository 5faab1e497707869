"""A one-node Slurm on loopback, started here. Needs root. Run with `make test-cluster`."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from mixlab.layout import WORKFLOW
from tests.support import faulty
from tests.support.project import Project, free_port, wait_until

pytestmark = pytest.mark.cluster
# The executor plugin drops SLURM_CONF, so the file has to be in its usual place.
SLURM_CONF = Path("/etc/slurm/slurm.conf")
SETTINGS = {
    "models": ["faulty", "lightgbm"],
    "registry": {"faulty": faulty.ENTRY},
    "budgets": {"smoke": {"trials_by_model": {"faulty": 15}}},
}


def slurm(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


@pytest.fixture
def cluster(tmp_path):
    if SLURM_CONF.exists():
        pytest.skip(f"this machine has a Slurm of its own: {SLURM_CONF}")
    host, key, munge = socket.gethostname().partition(".")[0], tmp_path / "key", tmp_path / "munge"
    key.write_bytes(os.urandom(128))
    key.chmod(0o600)
    (tmp_path / "spool").mkdir()
    settings = {
        "ClusterName": "test",
        "SlurmctldHost": f"{host}(127.0.0.1)",
        "SlurmctldPort": free_port(),
        "SlurmdPort": free_port(),
        "CommunicationParameters": "NoCtldInAddrAny,NoInAddrAny",
        "AuthInfo": f"socket={munge}",
        "StateSaveLocation": tmp_path / "spool",
        "SlurmdSpoolDir": tmp_path / "spool",
        "SlurmctldPidFile": tmp_path / "slurmctld.pid",
        "SlurmdPidFile": tmp_path / "slurmd.pid",
        "SlurmdParameters": "config_overrides",
        "ProctrackType": "proctrack/linuxproc",
        "TaskPlugin": "task/none",
        "SelectType": "select/cons_tres",
        "NodeName": f"{host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=16000",
        "PartitionName": "all Nodes=ALL Default=YES State=UP\nPartitionName=second Nodes=ALL",
    }
    files = [f"--{name}-file={tmp_path / name}" for name in ("key", "pid", "seed")]
    daemons = [
        ["munged", "--foreground", "--force", f"--socket={munge}", *files],
        ["slurmctld", "-D"],
        ["slurmd", "-D"],
    ]
    with ExitStack() as cleanup:
        SLURM_CONF.write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
        cleanup.callback(SLURM_CONF.unlink)
        for command in daemons:
            cleanup.callback(subprocess.Popen(command).terminate)
            wait_until(munge.exists)
        wait_until(lambda: "idle" in slurm("sinfo"), seconds=60)
        yield


def test_a_cluster_run_with_a_cancelled_job_gives_the_local_numbers(cluster, tmp_path):
    local = Project.create(tmp_path / "local", **SETTINGS)
    local.run()

    project = Project.create(tmp_path / "cluster", **SETTINGS)
    (project.folder / "fault").write_text("slow")
    command = [sys.executable, "-m", "mixlab", "run", "--profile", WORKFLOW / "profiles/slurm"]
    command += ["--default-resources", "slurm_partition=second", "slurm_account=lab"]
    hurry = [
        "--slurm-init-seconds-before-status-checks",
        "2",
        "--seconds-between-status-checks",
        "2",
    ]
    snakemake = project.start([*command, *hurry])
    wait_until(lambda: len(faulty.fits(project)) > 12, seconds=400)
    jobs = slurm("squeue", "--noheader", "--format", "%i %k").splitlines()
    slurm("scancel", next(line.split()[0] for line in jobs if "faulty" in line))
    (project.folder / "fault").unlink()
    output = snakemake.communicate(timeout=1200)[0]

    assert snakemake.returncode == 0, output
    assert "MinMemoryNode=4000M" in slurm("scontrol", "show", "jobs")  # the retry's
    assert "Checkpoint" in (project.folder / "logs/small/faulty/0/train.log").read_text()
    assert project.result("predictions.csv").equals(local.result("predictions.csv"))
    assert set(project.runs()) == set(local.runs())
    assert set(slurm("squeue", "--noheader", "--states", "all", "--format", "%P").split()) == {
        "second"
    }
    assert "rule_track" not in slurm("squeue", "--states", "all", "--format", "%k")
