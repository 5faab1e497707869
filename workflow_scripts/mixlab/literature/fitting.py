"""Refit the shipped law: `python -m mixlab.literature.fitting CORPUS.csv`."""

import argparse
from dataclasses import replace
from pathlib import Path

import pandas as pd

from mixlab.errors import InputError
from mixlab.literature.estimation import estimate
from mixlab.literature.law import SHIPPED, Law, write_law
from mixlab.literature.recipes import COLUMNS, mix_numbers
from mixlab.literature.validation import (
    LEAST_MIXES,
    left_out_families,
    predict_after,
    predict_later_mixes,
    shuffled_laboratories,
    widening,
)

CREDITS = (
    "Fitted on strengths compiled by Phoeuk and Kwon 2023 (doi:10.1155/2023/5076429), by Xie et "
    "al. 2020 (Journal of Cleaner Production) and in a table of blended cements of unstated "
    "origin, all through github.com/kevinharperr/concrete-mix-database."
)


def fit_law(corpus: pd.DataFrame, credits: str, folds: int = 5, repeats: int = 10) -> Law:
    """The law of the whole corpus, with intervals set on laboratories left out in turn."""
    _check(corpus)
    alone, calibrated = [], []
    for law, unseen in left_out_families(corpus, folds):
        # With no local mixes to set aside, the smallest studies can be tested too.
        alone.append(predict_after(law, unseen[:0], unseen))
        later = predict_later_mixes(law, shuffled_laboratories(unseen, repeats))
        calibrated += [rows[rows["local"] > 0] for rows in later]
    needed = {
        "uncalibrated": widening(pd.concat(alone, ignore_index=True)),
        "calibrated": widening(pd.concat(calibrated, ignore_index=True)),
    }
    return replace(estimate(corpus), credits=credits, widening=needed)


def _check(corpus: pd.DataFrame) -> None:
    if missing := [
        name for name in ("study", "family", *COLUMNS, "strength") if name not in corpus
    ]:
        raise InputError(f"The corpus has no column {', '.join(missing)}.")
    if not (corpus[["cement", "water", "age", "strength"]] > 0).all(axis=None):
        raise InputError("Every row of the corpus needs cement, water, age and strength above 0.")
    large = mix_numbers(corpus).groupby(corpus["study"]).transform("nunique") >= LEAST_MIXES
    if corpus.loc[large, "family"].nunique() < 2:
        raise InputError(f"The corpus needs two families with a study of {LEAST_MIXES} mixes.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--output", type=Path, default=SHIPPED)
    parser.add_argument("--credits", default=CREDITS)
    arguments = parser.parse_args()
    try:
        write_law(fit_law(pd.read_csv(arguments.corpus), arguments.credits), arguments.output)
    except (InputError, OSError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
