"""Writing a predictor's file, and reading it back."""

from pathlib import Path

from mixlab.errors import InputError
from mixlab.layout import PREDICTOR
from mixlab.models.storage import load_model, save_model
from mixlab.predictor.contents import PredictorContents


def write_predictor(path: Path, contents: PredictorContents) -> None:
    save_model(path, contents)


def read_predictor(path: Path) -> PredictorContents:
    if not isinstance(contents := load_model(path), PredictorContents):
        raise InputError(f"{path} holds one job's model. Use the dataset's {PREDICTOR}.")
    return contents
