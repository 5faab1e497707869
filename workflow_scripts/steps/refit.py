"""Refit the recommended model on all rows, and save it as the dataset's predictor."""

from mixlab.data.table import Table
from mixlab.layout import PREDICTOR
from mixlab.models.pipeline import Builder
from mixlab.models.storage import save_model
from mixlab.predictor.saved import Saved
from mixlab.training.dataset import write_tables
from mixlab.training.transfer import Transfer
from mixlab.workflow.step import Task


def run(task: Task) -> None:
    table = Table.load(task.folder)
    schema = table.schema if task["knowledge"] else table.schema.without_knowledge()
    transfer = Transfer(table, Builder(task["estimator"], schema, seed=0), task["level"])
    write_tables(task.folder, {"errors": transfer.errors()}, table.synthetic)
    save_model(task.folder / PREDICTOR, Saved.of(task.folder.name, transfer, table.synthetic))
