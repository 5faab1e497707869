"""The jobs that a config asks for, and the settings that each one depends on."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mixlab.config.project import Config
from mixlab.config.published import read_published
from mixlab.config.recipe import RECOMMENDED, Recipe, ensemble_recipe_for, recipe_for
from mixlab.data.table import Table
from mixlab.layout import CHECKPOINTS
from mixlab.versions import library_versions
from mixlab.workflow.fingerprint import digest, module_digest

Settings = dict[str, Any]
# These choose and explain, but have no say in a trial's errors.
NOT_FITTING = ("optuna", "shap")


@dataclass(frozen=True)
class Plan:
    config: Config
    tables: dict[str, Table]

    @property
    def datasets(self) -> list[str]:
        return list(self.tables)

    @property
    def with_predictor(self) -> list[str]:
        return [name for name in self.tables if RECOMMENDED in self.config.models_of(name)]

    @property
    def with_paper(self) -> list[str]:
        return [name for name in self.tables if self.config.datasets[name].published]

    def jobs(self, dataset: str) -> list[tuple[str, int]]:
        seeds = self.config.seeds_of(dataset)
        return [(model, seed) for seed in seeds for model in self.config.models_of(dataset)]

    def per_job(self, pattern: str, datasets: Iterable[str] | None = None) -> list[str]:
        return [
            pattern.format(dataset=dataset, model=model, seed=seed)
            for dataset in datasets or self.datasets
            for model, seed in self.jobs(dataset)
        ]

    def kind(self, *, ensemble: bool) -> str:
        """A pattern for the names of the ensembles, or of the other models."""
        models = self.config.registry.items()
        return "|".join(name for name, model in models if bool(model.members) == ensemble)

    def libraries(self, models: Iterable[str]) -> set[str]:
        """The modules that these models' jobs import only once they know which model they fit."""
        entries = [self.config.registry[model] for model in models]
        explainers = {"shap" for entry in entries if entry.explainer == "tree"}
        return {entry.module for entry in entries} | explainers

    @cached_property
    def data_fingerprints(self) -> dict[str, str]:
        """Of the tables as read, so that the same rows saved another way rerun nothing."""
        return {name: digest(table.to_csv()) for name, table in self.tables.items()}

    @cached_property
    def _groupings(self) -> dict[str, str]:
        """Of each table with the groups that its split keeps whole."""
        datasets = self.config.datasets
        return {
            name: digest(
                [self.data_fingerprints[name], table.groups(datasets[name].split).tolist()]
            )
            for name, table in self.tables.items()
        }

    # The settings of each step, by the job's wildcards.

    def table(self, dataset: str) -> Settings:
        table = self.tables[dataset]
        studies = None if table.studies is None else table.studies.tolist()
        return {
            "content": digest([self.data_fingerprints[dataset], table.schema, studies]),
            "synthetic": self.config.datasets[dataset].synthetic,
        }

    def split(self, dataset: str, seed: str) -> Settings:
        entry = self.config.datasets[dataset]
        how = {"by": entry.split, "test_size": entry.test_size, "folds": entry.folds}
        return {"split": how | {"seed": int(seed)}}

    def training(self, dataset: str, model: str, seed: str) -> Settings:
        recipe = recipe_for(self.config, dataset, model, int(seed))
        file = f"{seed}-{self._fold_errors(dataset, recipe)}.trials"
        checkpoint = CHECKPOINTS / dataset / model / file
        return {"recipe": recipe, "checkpoint": checkpoint, "versions": library_versions()}

    def combining(self, dataset: str, model: str, seed: str) -> Settings:
        return {"recipe": ensemble_recipe_for(self.config, dataset, model), "seed": int(seed)}

    def predictor(self, dataset: str) -> Settings:
        recipe = recipe_for(self.config, dataset, RECOMMENDED, seed=0)
        return {
            "estimator": recipe.estimator,
            "knowledge": recipe.knowledge,
            "level": recipe.interval,
            "code": [module_digest(recipe.estimator.module), library_versions()],
        }

    def comparison(self, dataset: str) -> Settings:
        return {"jobs": self.jobs(dataset)}

    def probes(self, dataset: str) -> Settings:
        entry, seed = self.config.datasets[dataset], self.config.seeds_of(dataset)[0]
        models = {name: self.config.registry[name] for name in self.config.models_of(dataset)}
        single = [name for name, model in models.items() if not model.members]
        return {
            "seed": seed,
            "recipes": {name: recipe_for(self.config, dataset, name, seed) for name in single},
            "grids": {name: model.grid for name, model in models.items() if model.grid},
            "sensitivity": entry.sensitivity,
        }

    def reproduction(self, dataset: str) -> Settings:
        entry = self.config.datasets[dataset]
        return {
            "blocks": read_published(str(entry.published)),
            "seed": self.config.seeds_of(dataset)[0],
            "strata": entry.strata,
        }

    def _fold_errors(self, dataset: str, recipe: Recipe) -> str:
        """A digest of all that a trial's errors depend on. Budget and space are no part of it."""
        schema = self.tables[dataset].schema
        ignores_meaning = recipe.estimator.inputs == "encoded" or not recipe.knowledge
        return digest(
            [
                self._groupings[dataset],
                schema.categorical if ignores_meaning else schema,
                self.split(dataset, str(recipe.seed)),
                [recipe.estimator, module_digest(recipe.estimator.module)],
                [module_digest("mixlab.tuning.folds"), module_digest("mixlab.data.splits")],
                {name: v for name, v in library_versions().items() if name not in NOT_FITTING},
            ]
        )
