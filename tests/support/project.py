"""A project folder, driven through the real Snakemake."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd
import yaml
from mlflow import MlflowClient

from mixlab.layout import CONFIG, WORKFLOW

# Under these MLflow turns its telemetry off by itself, which would hide an omission of ours.
TELLTALES = ("CI", "GITHUB_ACTIONS", "PYTEST_CURRENT_TEST", "MLFLOW_DISABLE_TELEMETRY")
MIXLAB = [sys.executable, "-m", "mixlab"]


@dataclass
class Project:
    """Its processes cannot connect beyond loopback; `attempts` lists what they tried."""

    folder: Path
    workflow: Path = WORKFLOW
    variables: dict = field(default_factory=dict)

    @classmethod
    def create(cls, folder, **settings):
        """A project of 150 UCI rows, named `small`, and quick models."""
        (folder / "data").mkdir(parents=True)
        (folder / "config").mkdir()
        rows = pd.read_csv(WORKFLOW / "data/uci.csv").iloc[180:330]
        rows.to_csv(folder / "data/small.csv", index=False)
        uci = yaml.safe_load((WORKFLOW / CONFIG).read_text())["datasets"]["uci"]
        project = cls(folder)
        project.configure(
            datasets={"small": uci | {"file": "data/small.csv", "title": "Some UCI rows"}},
            **{"budget": "smoke", "seeds": [0], "models": ["knn"]} | settings,
        )
        return project

    def copy(self, folder):
        shutil.copytree(self.folder, folder)
        return Project(folder)

    @property
    def config(self):
        file = self.folder / CONFIG
        return yaml.safe_load(file.read_text()) if file.exists() else {}

    def configure(self, **settings):
        (self.folder / CONFIG).write_text(yaml.safe_dump(self.config | settings, sort_keys=False))

    def start(self, command, **options):
        paths = [self.workflow / "workflow_scripts", WORKFLOW, Path(__file__).parent / "offline"]
        environment = {name: value for name, value in os.environ.items() if name not in TELLTALES}
        environment |= {
            "PYTHONPATH": os.pathsep.join(map(str, paths)),
            "OUTSIDE_ATTEMPTS": str(self.folder / "attempts.txt"),
            **self.variables,
        }
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | options
        return subprocess.Popen(
            command, cwd=self.folder, env=environment, text=True, start_new_session=True, **options
        )

    def execute(self, command, succeeds=True):
        process = self.start(command)
        output = process.communicate(timeout=900)[0]
        assert (process.returncode == 0) == succeeds, output
        return output

    def snakemake(self, *flags):
        snakefile = self.workflow / "Snakefile"
        return [sys.executable, "-m", "snakemake", "-s", str(snakefile), "--cores", "2", *flags]

    def run(self, *flags, succeeds=True):
        return self.execute(self.snakemake(*flags), succeeds)

    def planned(self, *flags):
        """The jobs that a run would start, each as `train_model small knn 0`."""
        blocks = re.findall(r"rule (\w+):\n((?:    .*\n)+)", self.run("--dry-run", *flags))
        return {
            " ".join([rule, *re.findall(r"=([^,\n]+)", "".join(re.findall("wildcards: .*", body)))])
            for rule, body in blocks
        }

    def retrained(self, *flags):
        """The planned jobs that fit a model on a split, as `knn 0`."""
        fitting = [job for job in self.planned(*flags) if job.startswith(("train_", "combine_"))]
        return {job.split(" ", 2)[2] for job in fitting}

    def result(self, name):
        return pd.read_csv(self.folder / "results/small" / name)

    @property
    def attempts(self):
        file = self.folder / "attempts.txt"
        return file.read_text().splitlines() if file.exists() else []

    def client(self):
        uri = self.variables.get("MLFLOW_TRACKING_URI", f"sqlite:///{self.folder / 'mlflow.db'}")
        return MlflowClient(uri, uri)

    def search(self, condition="", experiment="small"):
        client = self.client()
        return client.search_runs(
            [client.get_experiment_by_name(experiment).experiment_id], condition
        )

    def runs(self, experiment="small"):
        """The current runs by name. Each name stands once, and no run is left unfinished."""
        found = self.search("tags.current = 'true'", experiment)
        by_name = {run.info.run_name: run for run in found}
        assert len(by_name) == len(found)
        assert {run.info.status for run in self.search("", experiment)} == {"FINISHED"}
        return by_name

    def edit_table(self, name="small"):
        """Drop its last row."""
        data = self.folder / f"data/{name}.csv"
        data.write_text("".join(data.read_text().splitlines(keepends=True)[:-1]))


def heed_ctrl_c():
    """A test run that was started in the background would pass on its deafness."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
