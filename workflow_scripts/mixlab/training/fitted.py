"""A job's models while they are in memory, and how they are written to its folder."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mixlab.config.dataset import Parameters
from mixlab.config.recipe import TUNED
from mixlab.explain.explanation import Explanation
from mixlab.files import write_csv, write_json
from mixlab.layout import FORMAT_VERSION
from mixlab.models.storage import save_model
from mixlab.training.job import MODEL
from mixlab.versions import library_versions

NO_TRIALS = pd.DataFrame(columns=["trial", "state", "mse", "best_mse", "error"])
# XGBoost adds up its trees in single precision.
SHAP_TOLERANCE = 1e-4


@dataclass(frozen=True)
class Variant:
    model: Any
    parameters: Parameters
    predictions: pd.DataFrame
    fit_seconds: float


def save_job(
    folder: Path,
    variants: dict[str, Variant],
    explanation: Explanation,
    synthetic: bool,
    trials: pd.DataFrame = NO_TRIALS,
) -> None:
    tuned = variants[TUNED].predictions
    predicted = tuned[tuned["subset"] != "oof"].set_index("row")["predicted"]
    explanation = explanation.raised_to_zero(predicted.index[predicted == 0])
    _check_sum(explanation, predicted)
    predictions = pd.concat(variant.predictions for variant in variants.values())
    write_csv(folder / "predictions.csv", predictions, synthetic)
    write_csv(folder / "trials.csv", trials, synthetic)
    write_json(folder / "parameters.json", {name: v.parameters for name, v in variants.items()})
    record = {
        "format": FORMAT_VERSION,
        "fit_seconds": {name: variant.fit_seconds for name, variant in variants.items()},
        "versions": library_versions(),
    }
    write_json(folder / "job.json", record)
    explanation.save(folder, synthetic)
    save_model(folder / MODEL, variants[TUNED].model)


def _check_sum(explanation: Explanation, predicted: pd.Series) -> None:
    """Some explainers pass their own check with a wrong base value, so trust none of them."""
    totals = explanation.values.sum(axis=1) + explanation.base
    gap = np.abs(totals - predicted[totals.index]).max()
    if not gap <= SHAP_TOLERANCE * predicted.abs().max():
        raise ArithmeticError(f"SHAP values miss the prediction by up to {gap:.3g}")
