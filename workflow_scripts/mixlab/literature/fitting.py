"""Refit the law: `python -m mixlab.literature.fitting CORPUS.csv`."""

import sys
from dataclasses import asdict

import numpy as np
import pandas as pd
import yaml
from scipy import sparse
from scipy.optimize import least_squares

from mixlab.literature.departures import MIX_TERMS, TERMS, Departures, Points
from mixlab.literature.formula import PRIORS, strength
from mixlab.literature.law import SHIPPED, Law
from mixlab.literature.recipes import COLUMNS, Recipes

CREDITS = (
    "Fitted on strengths compiled by Phoeuk and Kwon 2023 (doi:10.1155/2023/5076429), by Xie et "
    "al. 2020 (Journal of Cleaner Production) and in a table of blended cements of unstated "
    "origin, all through github.com/kevinharperr/concrete-mix-database."
)


def fit_law(corpus: pd.DataFrame) -> Law:
    corpus = corpus.sort_values("study", kind="stable")
    typical = {name: float(corpus[name].median()) for name in COLUMNS}
    ranges = {name: corpus[name].quantile([0.01, 0.99]).round(1).tolist() for name in COLUMNS}
    recipes = Recipes.of(corpus, typical)
    slopes = dict.fromkeys(TERMS, 0.04) | {"level": 0.18}
    departures = Departures(slopes, dict.fromkeys(MIX_TERMS, 1.5), 0.08, 0.04, 0.04)
    mean, sd, least, most = np.array(list(PRIORS.values())).T
    points = Points.of(recipes, strength(dict(zip(PRIORS, mean, strict=True)), recipes))
    blocks = []
    for index in corpus.groupby("study").indices.values():
        part = points.take(index)
        covariance = departures.covariance(part, part) + np.diag(departures.scatter(part))
        blocks.append(np.linalg.inv(np.linalg.cholesky(covariance)))
    whiten = sparse.block_diag(blocks, format="csr")
    observed = corpus["strength"].to_numpy()

    def misfit(values: np.ndarray) -> np.ndarray:
        expected = strength(dict(zip(PRIORS, values, strict=True)), recipes)
        return np.r_[whiten @ np.log(observed / expected), (values - mean) / sd]

    best = least_squares(misfit, mean, bounds=(least, most), loss="soft_l1", ftol=1e-5).x
    coefficients = dict(zip(PRIORS, best.round(4).tolist(), strict=True))
    return Law(CREDITS, coefficients, departures, ranges, typical)


if __name__ == "__main__":
    law = fit_law(pd.read_csv(sys.argv[1]))
    SHIPPED.write_text(yaml.safe_dump(asdict(law), sort_keys=False), encoding="utf-8")
