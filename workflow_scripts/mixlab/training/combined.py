"""Weigh, evaluate and explain an ensemble from its members' finished jobs, with no refitting."""

import time
from pathlib import Path

import numpy as np
import pandas as pd

from mixlab.config.recipe import TUNED, EnsembleRecipe
from mixlab.data.splits import Split
from mixlab.data.table import Table
from mixlab.evaluation.predictions import tabulate
from mixlab.explain.explanation import Explanation
from mixlab.models.ensembles import COMBINERS, Ensemble, Weights
from mixlab.models.storage import load_member
from mixlab.training.fitted import Variant, save_job
from mixlab.training.job import MODEL, JobResults


class Combination:
    def __init__(
        self, table: Table, split: Split, recipe: EnsembleRecipe, members: list[JobResults]
    ) -> None:
        self.table, self.split, self.recipe, self.members = table, split, recipe, members
        self.models = [load_member(member.folder / MODEL) for member in members]

    def run(self, folder: Path) -> None:
        variants = {
            name: self.evaluate(name, **parameters)
            for name, parameters in self.recipe.variants.items()
        }
        save_job(
            folder, variants, self.explain(variants[TUNED].model.weights), self.table.synthetic
        )

    def evaluate(self, variant: str, weigh_on: str = "oof") -> Variant:
        """`weigh_on="train"` rewards the member that overfits most, as some papers do."""
        by_member = {s: self._predictions(variant, s) for s in ("train", "oof", "test")}
        observed, folds = self.table.target.to_numpy()[self.split.train], self.split.folds

        def weigh(rows: np.ndarray | slice) -> Weights:
            combiner = COMBINERS[self.recipe.combiner]
            return combiner(by_member[weigh_on][rows], observed[rows], folds[rows])

        started = time.process_time()
        weights = weigh(slice(None))
        seconds = time.process_time() - started
        by_subset = {subset: weights(values) for subset, values in by_member.items()}
        # Weights that had seen a fold would flatter the ensemble on it.
        for fold in np.unique(folds):
            by_subset["oof"][folds == fold] = weigh(folds != fold)(by_member["oof"][folds == fold])

        shares = dict(zip(self.recipe.members, weights.coefficients.tolist(), strict=True))
        return Variant(
            Ensemble(self.models, weights, self.table.never_negative(self.split.train)),
            {"weights": shares, "intercept": weights.intercept, "weigh_on": weigh_on},
            tabulate(self.table, self.split, variant, by_subset, self.recipe.interval),
            seconds
            + sum(m.record["fit_seconds"][m.nearest_variant(variant)] for m in self.members),
        )

    def explain(self, weights: Weights) -> Explanation:
        """Shapley values are linear, so the ensemble's are the weighted sum of its members'."""
        parts = [member.explanation for member in self.members]
        values = np.stack([part.values for part in parts], axis=-1) @ weights.coefficients
        base = weights(np.array([part.base for part in parts]))
        frame = pd.DataFrame(values, parts[0].values.index, parts[0].values.columns)
        return Explanation(frame, float(base), "weighted sum of the members' SHAP values")

    def _predictions(self, variant: str, subset: str) -> np.ndarray:
        def of(member: JobResults) -> pd.Series:
            rows = member.predictions
            rows = rows[rows["variant"] == member.nearest_variant(variant)]
            return rows.loc[rows["subset"] == subset, "predicted"]

        return np.column_stack([of(member) for member in self.members])
