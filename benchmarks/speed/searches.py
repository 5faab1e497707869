"""The 500-trial search against a plain script's, and the standard budget against that search."""

import math
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd
from joblib import Parallel, delayed
from measure import MIXLAB, measure, shipped_project
from plain_search import SEED

from mixlab.config.loading import read_yaml, validate
from mixlab.config.recipe import recipe_for
from mixlab.data.loading import load_table
from mixlab.data.splits import make_split
from mixlab.layout import CONFIG, WORKFLOW
from mixlab.training.single import Training
from mixlab.tuning.checkpoint import Checkpoint
from mixlab.tuning.search import tune

TRIALS = 500


def paper_search(scratch: Path, models: list[str], jobs: int) -> pd.DataFrame:
    with ThreadPoolExecutor(jobs) as pool:
        ours = pool.map(lambda model: _ours(scratch, model), models)
        plain = pool.map(lambda model: _plain(scratch, model), models)
    table = pd.DataFrame([a | b for a, b in zip(plain, ours, strict=True)], index=models)
    table.loc["all"] = table.filter(like="CPU").sum()
    return table.assign(ratio=table["our CPU s"] / table["plain CPU s"]).reset_index(names="model")


def _plain(scratch: Path, model: str) -> dict[str, float]:
    script = Path(__file__).with_name("plain_search.py")
    cost = measure([sys.executable, script, model, TRIALS], scratch)
    return _shown(model, {"plain CPU s": cost.cpu, "plain CV MSE": float(cost.output.split()[-1])})


def _ours(scratch: Path, model: str) -> dict[str, float]:
    """The whole command: Snakemake, the defaults, SHAP, the figures and MLflow too."""
    protocol = {"split": "row", "seeds": [SEED], "knowledge": False, "budget": "paper"}
    project = shipped_project(scratch / f"search-{model}", rascc=protocol)
    job = f"results/rascc/{model}/{SEED}"
    cost = measure([*MIXLAB, "run", f"{job}/mlflow_run.json", "--cores", 1], project)
    best = pd.read_csv(project / job / "trials.csv")["mse"].min()
    return _shown(model, {"our CPU s": cost.cpu, "our CV MSE": float(best)})


def standard_budget(
    scratch: Path, models: list[str], datasets: list[str], seeds: list[int], jobs: int
) -> pd.DataFrame:
    """Cross-validated RMSE on mixes, and the standard search's CPU, averaged over the seeds."""
    cases = product(datasets, models, seeds)
    runs = pd.DataFrame(Parallel(jobs)(delayed(_both_budgets)(scratch, *case) for case in cases))
    means = runs.groupby(["dataset", "model"], sort=False).mean().drop(columns="seed")
    means["ratio"] = means["standard"] / means["500 trials"]
    totals = means.groupby("dataset")[["CPU s"]].sum().assign(model="all")
    return pd.concat([means.reset_index(), totals.reset_index()])


def _both_budgets(scratch: Path, dataset: str, model: str, seed: int) -> dict[str, Any]:
    kept = Checkpoint(scratch / f"{dataset}-{model}-{seed}.trials")
    row = {"dataset": dataset, "model": model, "seed": seed}
    long = _search(dataset, model, seed, "paper", kept)
    started = time.process_time()
    short = _search(dataset, model, seed, "standard", Checkpoint())
    seconds = time.process_time() - started
    return _shown(model, row | {"500 trials": long, "standard": short, "CPU s": seconds})


def _search(dataset: str, model: str, seed: int, budget: str, checkpoint: Checkpoint) -> float:
    config = validate(read_yaml(WORKFLOW / CONFIG) | {"budget": budget})
    entry, recipe = config.datasets[dataset], recipe_for(config, dataset, model, seed)
    table = load_table(entry.model_copy(update={"file": WORKFLOW / entry.file}))
    validation = Training(table, make_split(table, "mix", seed), recipe).validation
    assert recipe.search
    return math.sqrt(tune(validation, recipe.search, checkpoint).trials["mse"].min())


def _shown(model: str, figures: dict[str, Any]) -> dict[str, Any]:
    """These searches take hours, so each one's figures are printed as it ends."""
    print(model, figures, file=sys.stderr, flush=True)
    return figures
