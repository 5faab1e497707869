"""Fitting a predictor in memory, as the workflow does on disk."""

from dataclasses import replace

from mixlab.config.project import Config
from mixlab.config.recipe import RECOMMENDED
from mixlab.data.table import Table
from mixlab.models.blend import LAW
from mixlab.models.pipeline import ModelFactory
from mixlab.predictor.contents import PredictorContents
from mixlab.predictor.doubts import doubts_by_the_law
from mixlab.predictor.predictor import Predictor
from mixlab.training.full_fit import FullFit


def fit_predictor(
    table: Table, config: Config, *, knowledge: bool = True, synthetic: bool = False
) -> Predictor:
    schema = table.schema if knowledge else table.schema.without_knowledge()
    factory = ModelFactory(config.registry[RECOMMENDED], schema, seed=0)
    fit = FullFit(table, factory, config.interval)
    contents = PredictorContents.of("fitted", fit, synthetic)
    doubts = doubts_by_the_law(table) if LAW in fit.model.weights_ else []
    return Predictor(replace(contents, notices=[*table.notices, *doubts]))
