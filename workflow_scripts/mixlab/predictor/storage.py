"""A predictor's file: a zip archive of plain arrays and text, led by its format number.

No class or library is named in it, so it outlives renames and upgrades. What it does fix is the
tags in PARTS, and the attributes of those classes.
"""

import io
import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from mixlab.data.schema import Schema
from mixlab.errors import InputError
from mixlab.evaluation.intervals import Interval
from mixlab.files import atomic
from mixlab.layout import FORMAT_VERSION
from mixlab.literature.calibration import Calibration
from mixlab.literature.departures import Departures, Part
from mixlab.literature.law import Law
from mixlab.literature.points import Points
from mixlab.models.blend import Blend
from mixlab.models.boosted_trend import BoostedTrend
from mixlab.models.encoding import Encoder
from mixlab.models.gaussian_process import GaussianProcess
from mixlab.models.kernels import Term
from mixlab.models.knowledge import ConcreteFeatures
from mixlab.models.kriging import Kriging
from mixlab.models.literature import CalibratedLaw
from mixlab.models.symmetric_trees import SymmetricTrees
from mixlab.predictor import format_1
from mixlab.predictor.calibrated import CalibratedLevel, CalibratedStrength, Scatter
from mixlab.predictor.contents import PredictorContents

FORMAT, CONTENTS = "format.json", "predictor.json"
PARTS: dict[str, type] = {
    "predictor": PredictorContents,
    "schema": Schema,
    "interval": Interval,
    "blend": Blend,
    "boosted_trend": BoostedTrend,
    "trees": SymmetricTrees,
    "gaussian_process": GaussianProcess,
    "kriging": Kriging,
    "kernel_term": Term,
    "features": ConcreteFeatures,
    "encoder": Encoder,
    "calibrated_law": CalibratedLaw,
    "calibrated_strength": CalibratedStrength,
    "calibrated_level": CalibratedLevel,
    "scatter": Scatter,
    "calibration": Calibration,
    "law": Law,
    "departures": Departures,
    "departure": Part,
    "points": Points,
}
TAGS = {kind: tag for tag, kind in PARTS.items()}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError)
_NOT_OURS = (LookupError, TypeError, ValueError, AttributeError)


def write_predictor(path: Path, contents: PredictorContents) -> None:
    arrays: list[np.ndarray] = []
    text = json.dumps(_plain(contents, arrays), ensure_ascii=False)
    with atomic(path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(FORMAT, json.dumps({"format": FORMAT_VERSION}), zipfile.ZIP_STORED)
        archive.writestr(*format_1.signpost(FORMAT_VERSION))
        archive.writestr(CONTENTS, text)
        for number, array in enumerate(arrays):
            with archive.open(f"arrays/{number}.npy", "w") as file:
                np.save(file, array, allow_pickle=False)


def read_predictor(path: Path) -> PredictorContents:
    try:
        with zipfile.ZipFile(path) as archive:
            is_plain = FORMAT in archive.namelist()
            number = _json(archive, FORMAT)["format"] if is_plain else format_1.number(archive)
            if number > FORMAT_VERSION:
                raise InputError(f"{path} has format {number}, which needs a newer mixlab.")
            if is_plain:
                return PredictorContents(**vars(_built(_json(archive, CONTENTS), archive)))
            released = format_1.read(archive, path)
    except InputError:
        raise
    except (*_DAMAGE, *_NOT_OURS) as error:
        raise InputError(f"{path} is damaged, or is not a predictor: {error}") from error
    return format_1.up_to_date(released, path)


def _json(archive: zipfile.ZipFile, member: str) -> Any:
    return json.loads(archive.read(member))


def _plain(value: Any, arrays: list[np.ndarray]) -> Any:
    """As JSON, in which every object has one key that says what it stands for."""
    if isinstance(value, np.ndarray):
        arrays.append(value)
        return {"array": len(arrays) - 1}
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, list | tuple):
        items = [_plain(item, arrays) for item in value]
        return items if isinstance(value, list) else {"tuple": items}
    if isinstance(value, dict):
        return {"mapping": {key: _plain(item, arrays) for key, item in value.items()}}
    if value is None or isinstance(value, str | int | float):
        return value
    if type(value) not in TAGS:
        raise InputError(f"A predictor cannot hold a {type(value).__name__}.")
    # What starts with an underscore is worked out again from the rest.
    fields = {key: item for key, item in vars(value).items() if not key.startswith("_")}
    return {TAGS[type(value)]: {key: _plain(item, arrays) for key, item in fields.items()}}


def _built(plain: Any, archive: zipfile.ZipFile) -> Any:
    if isinstance(plain, list):
        return [_built(item, archive) for item in plain]
    if not isinstance(plain, dict):
        return plain
    ((tag, content),) = plain.items()
    if tag == "array":
        return np.load(io.BytesIO(archive.read(f"arrays/{content}.npy")), allow_pickle=False)
    if tag == "tuple":
        return tuple(_built(content, archive))
    fields = {key: _built(item, archive) for key, item in content.items()}
    if tag == "mapping":
        return fields
    part: Any = object.__new__(PARTS[tag])
    vars(part).update(fields)
    return part
