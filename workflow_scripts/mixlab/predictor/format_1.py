"""Opening a predictor of format 1, which skops wrote. The file itself is never changed.

Its objects are read as plain data, so neither their old import paths nor the scikit-learn that
made them are needed.
"""

import io
import json
import logging
import zipfile
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from mixlab.concrete.arithmetic import in_percent
from mixlab.concrete.blanks import UNKNOWN
from mixlab.concrete.roles import RATIOS
from mixlab.data.inputs import read_inputs
from mixlab.data.notices import quoted
from mixlab.data.schema import Schema
from mixlab.data.table import Table
from mixlab.errors import InputError
from mixlab.evaluation.intervals import Interval
from mixlab.layout import PREDICTOR
from mixlab.models.blend import Blend
from mixlab.models.boosted_trend import BoostedTrend
from mixlab.models.encoding import Encoder
from mixlab.models.gaussian_process import GaussianProcess
from mixlab.models.kernels import Term
from mixlab.models.knowledge import ConcreteFeatures
from mixlab.models.kriging import Kriging
from mixlab.predictor.contents import PredictorContents
from mixlab.reading.column import Column

log = logging.getLogger(__name__)

INDEX = "schema.json"
CLASSES: dict[str, type] = {
    "Blend": Blend,
    "BoostedTrend": BoostedTrend,
    "ConcreteFeatures": ConcreteFeatures,
    "Encoder": Encoder,
    "GaussianProcess": GaussianProcess,
    "Interval": Interval,
    "Kriging": Kriging,
    "Schema": Schema,
    "Term": Term,
}


def number(archive: zipfile.ZipFile) -> int:
    return int(json.loads(archive.read(INDEX))["content"]["format"]["content"])


def signpost(version: int) -> tuple[str, str]:
    """The member from which skops, and so the first release, learns that a file is newer."""

    def node(loader: str, kind: str, **more: Any) -> dict[str, Any]:
        return {"__loader__": loader, "__module__": "builtins", "__class__": kind, **more}

    values = {"format": str(version), "model": "null"}
    content = {key: node("JsonNode", "str", content=text) for key, text in values.items()}
    keys = node("ListNode", "list", content=[node("TypeNode", "str")] * len(values))
    return INDEX, json.dumps(node("DictNode", "dict", content=content, key_types=keys, protocol=2))


def read(archive: zipfile.ZipFile, path: Path) -> PredictorContents:
    model = json.loads(archive.read(INDEX))["content"]["model"]
    if model["__class__"] in ("Pipeline", "NonNegativePipeline", "Ensemble"):
        raise InputError(f"{path} holds one job's model. Use the dataset's {PREDICTOR}.")
    return PredictorContents(**vars(_built(model, archive)))


def up_to_date(released: PredictorContents, path: Path) -> PredictorContents:
    """With the same numbers, unless it learned median doses where its table says none."""
    contents = replace(released, schema=_described(released))
    table = contents.table()
    columns = {name: Column.typed(column) for name, column in table.inputs.items()}
    inputs = read_inputs(columns, table.schema)
    if not inputs.none_used:
        return contents
    frame = table.frame.assign(**inputs.frame[list(inputs.none_used)])
    refitted = _refitted(contents, Table(frame, table.schema))
    moves = np.abs(refitted.model.predict(frame) - released.model.predict(table.inputs))
    unit = table.schema.units.get(table.schema.target, "")
    log.warning(
        f"{path} has format 1, and took the median dose wherever {quoted(inputs.none_used)} was "
        "blank. It was refitted from the rows it holds, with those blanks as none. That moves the "
        f"tested rows' predictions by {moves.mean():.3g} on average and {moves.max():.3g} at most"
        f"{f' ({unit})' if unit else ''}. The file is unchanged; `mixlab run` replaces it."
    )
    return refitted


def _described(released: PredictorContents) -> Schema:
    """Format 1 knew no kinds: it asked for every input that has no role, as for an ingredient."""
    schema, tested = released.schema, released.table().frame
    roleless = [name for name in schema.mix_columns() if not schema.role(name)]
    ratios = [name for name in schema.columns(*RATIOS) if name not in schema.units]
    percents = [name for name in ratios if in_percent(tested[name])]
    return replace(
        schema,
        roleless_ingredients=roleless,
        blanks=dict.fromkeys(roleless, UNKNOWN),
        units=schema.units | dict.fromkeys(percents, "%"),
    )


def _refitted(contents: PredictorContents, table: Table) -> PredictorContents:
    """The file holds no studies, so the interval for a new one stays as it was."""
    from mixlab.config.models import Estimator
    from mixlab.models.pipeline import ModelFactory
    from mixlab.training.full_fit import FullFit

    old, path = contents.model, f"{Blend.__module__}.{Blend.__name__}"
    blend = Estimator(estimator=path, inputs="table", settings={"members": old.members})
    fit = FullFit(table, ModelFactory(blend, old.schema, seed=0), contents.interval.level)
    refitted = PredictorContents.of(contents.name, fit, contents.synthetic)
    return replace(refitted, study_interval=contents.study_interval)


def _built(node: dict[str, Any], archive: zipfile.ZipFile) -> Any:
    content = node.get("content", {})
    match node["__loader__"]:
        case "JsonNode":
            return json.loads(content)
        case "DictNode":
            return {key: _built(item, archive) for key, item in content.items()}
        case "ListNode" | "TupleNode":
            items = [_built(item, archive) for item in content]
            return items if node["__loader__"] == "ListNode" else tuple(items)
        case "NdArrayNode" if node["type"] == "numpy":
            return np.load(io.BytesIO(archive.read(node["file"])), allow_pickle=False)[()]
        case "BytesNode":
            return archive.read(node["file"])
        case "ObjectNode":
            return _object(node["__class__"], _built(content, archive))
    return None  # such as an imputer's dtype, which nothing needs


def _object(name: str, state: dict[str, Any]) -> Any:
    if name == "CatBoostRegressor":
        from catboost import CatBoostRegressor

        return CatBoostRegressor().load_model(blob=state["__model"])
    if name not in CLASSES:
        return SimpleNamespace(**state)
    built: Any = object.__new__(CLASSES[name])
    getattr(built, "__setstate__", vars(built).update)(state)
    return built
