"""Finding a dataset's predictor, and opening it."""

from pathlib import Path

from mixlab.errors import InputError, suggest
from mixlab.layout import PREDICTOR, RESULTS
from mixlab.predictor.predictor import Predictor
from mixlab.predictor.storage import read_predictor

BUILD = "mixlab run --config models=[recommended]"


def built_predictors(project: Path) -> dict[str, Path]:
    """The file of each dataset that has one."""
    return {path.parent.name: path for path in sorted((project / RESULTS).glob(f"*/{PREDICTOR}"))}


def load_predictor(dataset: str | Path, project: Path = Path()) -> Predictor:
    """By the dataset's name in a project, or by the path of the file or of its folder."""
    built, path = built_predictors(project), Path(dataset)
    for file in (built.get(str(dataset)), path / PREDICTOR, path):
        if file and file.is_file():
            return Predictor(read_predictor(file))
    if path.name != str(dataset) or path.suffix:
        raise InputError(f"There is no predictor at {path}. `{BUILD}` builds them.")
    raise InputError(
        f"'{dataset}' has no predictor in {project.resolve() / RESULTS}. Build it in the "
        f"project's folder with `{BUILD} only=[{dataset}]`. {suggest(str(dataset), built)}".strip()
    )
