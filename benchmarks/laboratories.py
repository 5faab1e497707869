"""How well is a new laboratory predicted? Run `python benchmarks/laboratories.py FOLDER`.

FOLDER holds corpus.csv, on which the law is cross-validated by family, and laboratories.csv, on
which the shipped law is scored. Each figure is a mean over laboratories, with its standard error.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import minimize_scalar

from mixlab.literature.law import Law, shipped_law
from mixlab.literature.recipes import mix_numbers
from mixlab.literature.validation import (
    left_out_families,
    predict_after,
    predict_later_mixes,
    shuffled_laboratories,
)

FOLDS = 5
REPEATS = 10
# The corpus holds a typing slip of 628.5 MPa, which the law is fitted on but not scored on.
STRONGEST = 200


def later_mixes(law: Law, laboratories: list[pd.DataFrame]) -> list[dict]:
    scores = []
    for predictions in predict_later_mixes(law, laboratories):
        rows = predictions[predictions["strength"] < STRONGEST]
        scores.append(
            {
                "study": rows["study"].iloc[0],
                "local": rows["local"].iloc[0],
                "rmse": np.sqrt(((rows["predicted"] - rows["strength"]) ** 2).mean()),
                "held": 100 * rows["strength"].between(rows["lower"], rows["upper"]).mean(),
                "width": (rows["upper"] - rows["lower"]).mean(),
            }
        )
    return scores


def from_seven_days(law: Law, rows: pd.DataFrame) -> pd.DataFrame:
    """Each 28-day result, predicted from nothing but the same mix's at 7 days."""
    rows = rows[rows["strength"] < STRONGEST]
    pairs = []
    for _, mix in rows.groupby(mix_numbers(rows)):
        early, late = mix[mix["age"] == 7], mix[mix["age"] == 28]
        # Repeated amounts are concretes that differ in something unrecorded, and cannot be paired.
        if len(early) == len(late) == 1:
            pairs.append(predict_after(law, early, late).assign(early=early["strength"].item()))
    return pd.concat(pairs) if pairs else pd.DataFrame()


def rmse_by_study(pairs: pd.DataFrame, predicted: pd.Series) -> pd.Series:
    return ((predicted - pairs["strength"]) ** 2).groupby(pairs["study"]).mean() ** 0.5


def best_ratio(pairs: pd.DataFrame) -> float:
    def error(ratio: float) -> float:
        return rmse_by_study(pairs, ratio * pairs["early"]).mean()

    return minimize_scalar(error, bounds=(1, 2)).x


def mean_and_error(values: pd.Series, digits: int = 2) -> str:
    return f"{values.mean():.{digits}f} ± {values.sem():.{digits}f}"


def print_later_mixes(scores: dict[str, list[dict]]) -> None:
    print("| | Laboratories | Local mixes | RMSE, MPa | In the 90% interval, % | Its width, MPa |")
    print("|---|---|---|---|---|---|")
    for name, scored in scores.items():
        for local, rows in pd.DataFrame(scored).groupby(["local", "study"]).mean().groupby("local"):
            print(
                f"| {name} | {len(rows)} | {local} | {mean_and_error(rows['rmse'])} "
                f"| {mean_and_error(rows['held'], 1)} | {mean_and_error(rows['width'], 1)} |"
            )


def print_seven_days(pairs: dict[str, pd.DataFrame], ratio: float) -> None:
    print(
        f"\n| 28 days from 7 | Laboratories | Mixes | RMSE, MPa | RMSE of {ratio:.2f} times the "
        "7-day result | Difference | In the 90% interval, % |\n|---|---|---|---|---|---|---|"
    )
    for name, rows in pairs.items():
        ours = rmse_by_study(rows, rows["predicted"])
        fixed = rmse_by_study(rows, ratio * rows["early"])
        held = rows["strength"].between(rows["lower"], rows["upper"]).groupby(rows["study"]).mean()
        print(
            f"| {name} | {len(ours)} | {len(rows)} | {mean_and_error(ours)} "
            f"| {mean_and_error(fixed)} | {mean_and_error(ours - fixed)} "
            f"| {mean_and_error(100 * held, 1)} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--corpus-only", action="store_true", help="use this to choose a variant")
    arguments = parser.parse_args()
    shipped = shipped_law()

    validated, paired = [], []
    for law, unseen in left_out_families(pd.read_csv(arguments.folder / "corpus.csv"), FOLDS):
        law = replace(law, widening=shipped.widening)
        validated += later_mixes(law, list(shuffled_laboratories(unseen, REPEATS)))
        paired.append(from_seven_days(law, unseen))
    scores, pairs = {"Corpus, left out": validated}, {"Corpus, left out": pd.concat(paired)}
    if not arguments.corpus_only:
        new = pd.read_csv(arguments.folder / "laboratories.csv")
        scores["New"] = later_mixes(shipped, [rows for _, rows in new.groupby("study")])
        pairs["New"] = from_seven_days(shipped, new)
    print_later_mixes(scores)
    print_seven_days(pairs, best_ratio(pairs["Corpus, left out"]))


if __name__ == "__main__":
    main()
