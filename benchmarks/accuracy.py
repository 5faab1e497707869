"""How accurate is the recommended model on new mixes, beside AutoGluon? Prints Markdown.

    python benchmarks/accuracy.py FOLDER [--autogluon PYTHON]

FOLDER holds the two outside tables that docs/accuracy.md names. The models were developed on
other splits of these tables, drawn with seeds from 100 up.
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
from mixlab.data.proposal import propose
from mixlab.data.splits import Split, assign_folds, make_split
from mixlab.data.table import Table
from mixlab.layout import WORKFLOW
from mixlab.models.pipeline import ModelFactory
from mixlab.training.full_fit import FullFit
from mixlab.training.single import Training

CONFIG = load_config(WORKFLOW)
# Test RMSE of AutoGluon 1.6.3 on seeds 0-4, as autogluon_runner.py sets it up, at 60 s a seed.
RECORDED = {
    "rascc": [3.622, 4.557, 5.668, 5.810, 6.975],
    "uci": [5.180, 5.227, 5.178, 5.282, 5.081],
    "natural_carbonation": [1.461, 1.786, 1.730, 0.910, 1.240],
    "boxcrete": [8.930, 8.431, 4.594, 6.198, 7.401],
}
BAGGING_FOLDS = 8
PAPER_SEED = 42
MPA_PER_PSI = 0.00689476
BOXCRETE_AMOUNTS = (
    "Cement", "Fly Ash", "Slag", "Water", "HRWR", "Fine Aggregate", "Coarse Aggregates"
)  # fmt: skip


def load_tables(folder: Path) -> dict[str, Table]:
    """As `mixlab init` sets each up, given its target and rascc's series."""
    rascc, uci = CONFIG.datasets["rascc"], CONFIG.datasets["uci"]
    amounts = [f"{name} (kg/m3)" for name in BOXCRETE_AMOUNTS]
    specs = {
        "rascc": TableSpec(file=WORKFLOW / rascc.file, target=rascc.target, study=rascc.study),
        "uci": TableSpec(file=WORKFLOW / uci.file, target=uci.target),
        "natural_carbonation": TableSpec(
            file=folder / "natural_carbonation.csv", target="depth_mm"
        ),
        "boxcrete": TableSpec(
            file=folder / "boxcrete_data.csv",
            target="Strength (Mean)",
            inputs=["Material Source", *amounts, "Temp (C)", "Time"],
        ),
    }
    tables = {name: propose(spec).table for name, spec in specs.items()}
    tables["boxcrete"].frame["Strength (Mean)"] *= MPA_PER_PSI
    return tables


def run_recommended(table: Table, split: Split, seed: int) -> dict[str, float]:
    """What a job of the workflow does, but for SHAP and saving."""
    recipe = recipe_for(CONFIG, "rascc", RECOMMENDED, seed)
    started = time.process_time()
    predictions = Training(table, split, recipe).evaluate(TUNED, {}).predictions
    test = predictions[predictions["subset"] == "test"]
    return {
        "cpu": time.process_time() - started,
        "rmse": rmse(test["observed"], test["predicted"]),
        "rows": len(test),
        "covered": test["observed"].between(test["lower"], test["upper"]).sum(),
        "width": (test["upper"] - test["lower"]).mean(),
    }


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


def new_mixes(tables: dict[str, Table], options: argparse.Namespace) -> list[str]:
    runs = []
    for name, table in tables.items():
        for seed in options.seeds:
            split = make_split(table, "mix", seed)
            peer = RECORDED[name][seed]
            if options.autogluon:
                peer = run_autogluon(options.autogluon, options.seconds, table, split, seed)
            runs.append({"table": name, "peer": peer, **run_recommended(table, split, seed)})
            print(name, seed, f"{runs[-1]['rmse']:.3f} against {peer:.3f}", file=sys.stderr)
    results = pd.DataFrame(runs)
    means = results.groupby("table", sort=False).mean().eval("ratio = rmse / peer")
    peer_label = f"AutoGluon, {options.seconds} s" if options.autogluon else "AutoGluon, recorded"
    overall = np.exp(np.log(means["ratio"]).mean())
    pooled = results["covered"].sum() / results["rows"].sum()
    return [
        f"| Table | RMSE | {peer_label} | Ratio | CPU s | Interval coverage | Interval width |",
        "|---|---|---|---|---|---|---|",
        *(
            f"| {row.Index} | {row.rmse:.3f} | {row.peer:.3f} | {row.ratio:.3f} | {row.cpu:.1f} "
            f"| {row.covered / row.rows:.1%} | {row.width:.1f} |"
            for row in means.itertuples()
        ),
        f"| Geometric mean; pooled | | | {overall:.3f} | | {pooled:.1%} | |",
    ]


def other_checks(tables: dict[str, Table]) -> list[str]:
    checks = {}
    for name in ("rascc", "uci"):
        run = run_recommended(tables[name], make_split(tables[name], "row", PAPER_SEED), PAPER_SEED)
        checks[f"The strength paper's split of {name}, RMSE"] = f"{run['rmse']:.3f} MPa"

    outdoors = tables["natural_carbonation"]
    years = outdoors.frame[outdoors.schema.time]
    early, late = np.flatnonzero(years < 6), np.flatnonzero(years >= 8)
    split = Split(early, late, assign_folds(outdoors.groups("mix")[early], 5, 0))
    error = run_recommended(outdoors, split, 0)["rmse"]
    checks["Natural carbonation from 8 years, trained under 6, RMSE"] = f"{error:.3f} mm"

    factory = ModelFactory(CONFIG.registry[RECOMMENDED], tables["rascc"].schema, seed=0)
    errors = FullFit(tables["rascc"], factory, CONFIG.interval).errors().set_index("new")
    checks["A left-out rascc series, RMSE"] = f"{errors.loc['study', 'rmse']:.2f} MPa"
    checks["Its rows inside the new-study interval"] = f"{errors.loc['study', 'coverage']:.1%}"
    return ["| Check | Result |", "|---|---|", *(f"| {k} | {v} |" for k, v in checks.items())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="holds the outside tables")
    parser.add_argument("--autogluon", metavar="PYTHON", help="an interpreter that has AutoGluon")
    parser.add_argument("--seconds", type=int, default=60, help="AutoGluon's limit for each fit")
    parser.add_argument("--seeds", type=int, nargs="+", choices=range(5), default=range(5))
    options = parser.parse_args()
    tables = load_tables(options.folder)
    print(*new_mixes(tables, options), "", *other_checks(tables), sep="\n")


if __name__ == "__main__":
    main()
