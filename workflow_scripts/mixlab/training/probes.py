"""Two cheap looks at a model's parameters: a random search over a grid, and their sensitivity."""

import logging
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import ParameterSampler

from mixlab.config.dataset import Parameters, Sensitivity
from mixlab.config.models import Range
from mixlab.config.recipe import TUNED, Recipe
from mixlab.data.splits import Split
from mixlab.training.dataset import DatasetResults
from mixlab.training.single import Training
from mixlab.tuning.folds import CrossValidation

log = logging.getLogger(__name__)

CANDIDATES = 5
CHANGES = (-0.2, 0.0, 0.2)
SCORES = ["cv_rmse", "cv_rmse_sd"]


def probe(
    results: DatasetResults,
    split: Split,
    recipes: dict[str, Recipe],
    grids: dict[str, dict[str, list]],
    asked: Sensitivity | None,
) -> dict[str, pd.DataFrame]:
    """Unless another is asked for, the sensitivity is that of the leading model with a search."""

    def validation(model: str) -> CrossValidation:
        return Training(results.table, split, recipes[model]).validation

    searched = [
        {"model": model, **row}
        for model, grid in grids.items()
        for row in search_grid(validation(model), grid)
    ]
    nudged = []
    if (subject := asked or _leading(results, recipes)) and subject.model in recipes:
        recipe = recipes[subject.model]
        optimum = results.job(subject.model, recipe.seed).parameters[subject.variant]
        space = recipe.search.space if recipe.search else {}
        rows = nudge(validation(subject.model), optimum, subject.parameters, space)
        nudged = [{"model": subject.model, **row} for row in rows]
    return {
        "grid_search": pd.DataFrame(searched, columns=None if searched else ["model", *SCORES]),
        "sensitivity": pd.DataFrame(
            nudged, columns=["model", "parameter", "change", "value", *SCORES]
        ),
    }


def search_grid(validation: CrossValidation, grid: dict[str, list]) -> list[dict[str, Any]]:
    """Best first."""
    candidates = ParameterSampler(grid, CANDIDATES, random_state=validation.factory.seed)
    rows = [_scores(validation, candidate) | candidate for candidate in candidates]
    return sorted(rows, key=lambda row: row["cv_rmse"])


def nudge(
    validation: CrossValidation, optimum: Parameters, names: list[str], space: dict[str, Any]
) -> list[dict[str, Any]]:
    """Change one parameter at a time by a fifth. A share stays within 1."""
    rows, at_optimum = [], _scores(validation, optimum)
    for name in names:
        capped = isinstance(limits := space.get(name), Range) and limits.high <= 1
        for change in CHANGES:
            value = optimum[name] * (1 + change)
            value = round(value) if isinstance(optimum[name], int) else float(f"{value:.6g}")
            value = min(value, 1.0) if capped else value
            same = value == optimum[name]
            scores = at_optimum if same else _scores(validation, optimum | {name: value})
            rows.append({"parameter": name, "change": change, "value": value, **scores})
    return rows


def _leading(results: DatasetResults, recipes: dict[str, Recipe]) -> Sensitivity | None:
    for model in results.ranking():
        if model in recipes and (search := recipes[model].search):
            ranges = [name for name, values in search.space.items() if isinstance(values, Range)]
            return Sensitivity(model=model, variant=TUNED, parameters=sorted(ranges))
    return None


def _scores(validation: CrossValidation, parameters: Parameters) -> dict[str, float]:
    """Blank for parameters that the model refuses."""
    try:
        by_fold = np.sqrt(validation.fold_errors(parameters))
    except Exception as error:  # each library refuses with an error of its own
        log.warning("No score for %s: %s", parameters, error)
        return dict.fromkeys(SCORES, np.nan)
    return {"cv_rmse": by_fold.mean(), "cv_rmse_sd": by_fold.std(ddof=1)}
