"""Fitting a predictor in memory, as the workflow does on disk."""

from mixlab.config.project import Config
from mixlab.config.recipe import RECOMMENDED
from mixlab.data.table import Table
from mixlab.models.pipeline import ModelFactory
from mixlab.predictor.contents import PredictorContents
from mixlab.predictor.predictor import Predictor
from mixlab.training.full_fit import FullFit


def fit_predictor(table: Table, config: Config) -> Predictor:
    factory = ModelFactory(config.registry[RECOMMENDED], table.schema, seed=0)
    fit = FullFit(table, factory, config.interval)
    return Predictor(PredictorContents.of(table.schema.target, fit, synthetic=False))
