"""Refit the recommended model on all rows, and save it as the dataset's predictor."""

from mixlab.config.models import Estimator
from mixlab.data.table import Table
from mixlab.files import write_csv
from mixlab.models.pipeline import ModelFactory
from mixlab.predictor.contents import PredictorContents
from mixlab.predictor.storage import write_predictor
from mixlab.training.full_fit import FullFit
from mixlab.workflow.processes import Files


def main(input: Files, output: Files, estimator: Estimator, knowledge: bool, level: float) -> None:
    dataset, table = input.table.parent.name, Table.load(input.table.parent)
    schema = table.schema if knowledge else table.schema.without_knowledge()
    fit = FullFit(table, ModelFactory(estimator, schema, seed=0), level)
    write_csv(output.errors, fit.errors(), table.synthetic)
    write_predictor(output.predictor, PredictorContents.of(dataset, fit, table.synthetic))
