"""Draw one job's parity plot and SHAP summary."""

from mixlab.config.recipe import TUNED
from mixlab.data.table import Table
from mixlab.figures.beeswarm import beeswarm
from mixlab.figures.parity import parity
from mixlab.figures.style import save
from mixlab.training.job import JobResults
from mixlab.workflow.step import Task


def run(task: Task) -> None:
    table, job = Table.load(task.dataset_folder), JobResults(task.folder)
    predictions = job.predictions[job.predictions["variant"] == TUNED]
    title = f"{task['label']}, seed {job.seed}"
    figures = {
        "parity": parity(predictions, table.schema, title),
        "shap": beeswarm(job.explanation, table.inputs, table.schema, title),
    }
    for name, figure in figures.items():
        save(figure, task.folder / f"{name}.png", task["synthetic"], task["vector"])
