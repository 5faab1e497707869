"""Refit the recommended model on all rows, and save it as the dataset's predictor."""

from mixlab.data.table import Table
from mixlab.layout import PREDICTOR
from mixlab.models.pipeline import ModelFactory
from mixlab.predictor.contents import PredictorContents
from mixlab.predictor.storage import write_predictor
from mixlab.training.dataset import write_tables
from mixlab.training.full_fit import FullFit
from mixlab.workflow.step import Task


def run(task: Task) -> None:
    table = Table.load(task.folder)
    schema = table.schema if task["knowledge"] else table.schema.without_knowledge()
    fit = FullFit(table, ModelFactory(task["estimator"], schema, seed=0), task["level"])
    write_tables(task.folder, {"errors": fit.errors()}, table.synthetic)
    write_predictor(
        task.folder / PREDICTOR, PredictorContents.of(task.folder.name, fit, table.synthetic)
    )
