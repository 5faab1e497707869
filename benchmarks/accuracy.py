"""How accurate is the recommended model on new mixes, beside AutoGluon? Prints Markdown.

    python benchmarks/accuracy.py FOLDER [--autogluon PYTHON]

FOLDER holds `folds/*.csv`, which docs/accuracy.md describes.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.metrics import root_mean_squared_error as rmse

from mixlab.config.loading import load_config
from mixlab.config.recipe import RECOMMENDED, TUNED, recipe_for
from mixlab.config.table import TableSpec
from mixlab.data.loading import propose_tables
from mixlab.data.splits import Split, assign_folds, make_split
from mixlab.data.table import Table
from mixlab.layout import WORKFLOW
from mixlab.models.directions import STEPS, richer
from mixlab.models.pipeline import ModelFactory
from mixlab.predictor.fitting import fit_predictor
from mixlab.training.full_fit import FullFit
from mixlab.training.single import Training

CONFIG = load_config(WORKFLOW)
# Each table's target, and the pooled RMSE of AutoGluon 1.6.3 as autogluon_runner.py sets it up,
# at 60 s a fold.
RECORDED = {
    "rascc": ("Compressive (MPa)", 4.703),
    "uci": ("compressive_strength", 6.004),
    "natural_carbonation": ("depth_mm", 1.921),
    "boxcrete": ("Strength (MPa)", 7.401),
}
BAGGING_FOLDS = 8
INNER_FOLDS = 5
PAPER_SEED = 42


def load_tables(folder: Path) -> dict[str, tuple[Table, np.ndarray]]:
    """Each table as `mixlab init` sets it up, and each row's fold."""
    tables = {}
    for name, (target, _) in RECORDED.items():
        file = folder / "folds" / f"{name}.csv"
        study = CONFIG.datasets[name].study if name in CONFIG.datasets else []
        spec = TableSpec(file=file, target=target, study=study, ignore=["mix", "fold"])
        tables[name] = propose_tables(spec, [target])[0][1], pd.read_csv(file)["fold"].to_numpy()
    return tables


def hold_out(table: Table, tested: np.ndarray, trained: np.ndarray | None = None) -> Split:
    train = np.flatnonzero(~tested if trained is None else trained)
    folds = assign_folds(table.groups("mix")[train], INNER_FOLDS, seed=0)
    return Split(train, np.flatnonzero(tested), folds)


def run_recommended(table: Table, split: Split, seed: int) -> dict[str, float]:
    """What a job of the workflow does, but for SHAP and saving."""
    recipe = recipe_for(CONFIG, "rascc", RECOMMENDED, seed)
    started = time.process_time()
    predictions = Training(table, split, recipe).evaluate(TUNED, {}).predictions
    test = predictions[predictions["subset"] == "test"]
    return {
        "cpu": time.process_time() - started,
        "rows": len(test),
        "rmse": rmse(test["observed"], test["predicted"]),
    }


def run_predictor(table: Table, tested: np.ndarray) -> pd.DataFrame:
    """A predictor of the other rows, and its answers for these, with the CPU time of its fit."""
    started = time.process_time()
    predictor = fit_predictor(
        Table(table.frame[~tested].reset_index(drop=True), table.schema), CONFIG
    )
    seconds = time.process_time() - started
    return predictor.assess(table.inputs[tested]).assign(observed=table.target, cpu=seconds)


def run_autogluon(python: str, seconds: int, table: Table, split: Split, seed: int) -> float:
    rows = table.inputs.set_axis([f"x{n}" for n in range(table.inputs.shape[1])], axis=1)
    folds = assign_folds(table.groups("mix")[split.train], BAGGING_FOLDS, seed)
    train = rows.assign(target=table.target).iloc[split.train].assign(fold=folds)
    with TemporaryDirectory() as name:
        folder, runner = Path(name), Path(__file__).with_name("autogluon_runner.py")
        train.to_csv(folder / "train.csv", index=False)
        rows.iloc[split.test].to_csv(folder / "test.csv", index=False)
        subprocess.run([python, runner, folder, str(seconds)], check=True, stdout=sys.stderr)
        predicted = json.loads((folder / "predicted.json").read_text())
    return rmse(table.target.iloc[split.test], predicted)


def new_mixes(
    tables: dict[str, tuple[Table, np.ndarray]], options: argparse.Namespace
) -> list[str]:
    peer_label = f"AutoGluon, {options.seconds} s" if options.autogluon else "AutoGluon"
    lines = [
        f"| Table | RMSE | {peer_label} | Ratio | CPU s a fold | Coverage | Outside the data "
        "| Interval score |",
        "|---|---|---|---|---|---|---|---|",
    ]
    ratios = []
    for name, (table, folds) in tables.items():
        held_out = [folds == fold for fold in np.unique(folds)]
        found = pd.concat(run_predictor(table, tested) for tested in held_out)
        ours, peer = rmse(found["observed"], found["predicted"]), RECORDED[name][1]
        if options.autogluon:
            splits = [hold_out(table, tested) for tested in held_out]
            errors = [
                run_autogluon(options.autogluon, options.seconds, table, s, 0) for s in splits
            ]
            peer = np.sqrt(np.average(np.square(errors), weights=np.sum(held_out, axis=1)))
        ratios.append(ours / peer)
        miss = (found["observed"] - found["observed"].clip(found["lower"], found["upper"])).abs()
        score = (found["upper"] - found["lower"] + 2 / (1 - CONFIG.interval) * miss).mean()
        outside = miss[~found["within_data"]] == 0
        lines.append(
            f"| {name} | {ours:.3f} | {peer:.3f} | {ours / peer:.3f} | {found['cpu'].mean():.1f} "
            f"| {(miss == 0).mean():.1%} | {outside.mean():.0%} of {len(outside)} | {score:.2f} |"
        )
        print(lines[-1], file=sys.stderr)
    return [*lines, f"| Geometric mean | | | {np.exp(np.log(ratios).mean()):.3f} | | | | |"]


def directions(table: Table) -> str:
    """The share of tested rows that lose at most 0.5 MPa, by a whole step and by half of one."""
    model = fit_predictor(table, CONFIG).contents.model
    before, shares = model.predict(table.inputs), []
    for part in (1, 0.5):
        gains = [model.predict(richer(table.inputs, table.schema, r, part)) - before for r in STEPS]
        shares.append(", ".join(f"{(gain > -0.5).mean():.1%}" for gain in gains))
    return f"{shares[0]}; by half steps {shares[1]}"


def other_checks(tables: dict[str, Table]) -> list[str]:
    checks = {}
    for name in ("rascc", "uci"):
        run = run_recommended(tables[name], make_split(tables[name], "row", PAPER_SEED), PAPER_SEED)
        checks[f"The strength paper's split of {name}, RMSE"] = f"{run['rmse']:.3f} MPa"

    outdoors = tables["natural_carbonation"]
    years = outdoors.frame[outdoors.schema.time]
    split = hold_out(outdoors, (years >= 8).to_numpy(), (years < 6).to_numpy())
    error = run_recommended(outdoors, split, 0)["rmse"]
    checks["Natural carbonation from 8 years, trained under 6, RMSE"] = f"{error:.3f} mm"

    factory = ModelFactory(CONFIG.registry[RECOMMENDED], tables["rascc"].schema, seed=0)
    errors = FullFit(tables["rascc"], factory, CONFIG.interval).errors().set_index("new")
    checks["A left-out rascc series, RMSE"] = f"{errors.loc['study', 'rmse']:.2f} MPa"
    checks["Its rows inside the new-study interval"] = f"{errors.loc['study', 'coverage']:.1%}"
    for name in ("rascc", "uci", "boxcrete"):
        checks[f"{name}: rows that hold with more cement, less water"] = directions(tables[name])
    return ["| Check | Result |", "|---|---|", *(f"| {k} | {v} |" for k, v in checks.items())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="holds the outside tables")
    parser.add_argument("--autogluon", metavar="PYTHON", help="an interpreter that has AutoGluon")
    parser.add_argument("--seconds", type=int, default=60, help="AutoGluon's limit for each fit")
    options = parser.parse_args()
    tables = load_tables(options.folder)
    print(
        *new_mixes(tables, options),
        "",
        *other_checks({name: table for name, (table, _) in tables.items()}),
        sep="\n",
    )


if __name__ == "__main__":
    main()
