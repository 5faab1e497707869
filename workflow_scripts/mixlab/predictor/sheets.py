"""Predicting the rows of a file, and writing them out again."""

import csv
import io
from pathlib import Path

import numpy as np
import pandas as pd

from mixlab.concrete.units import convertible
from mixlab.errors import InputError
from mixlab.files import never_formula
from mixlab.predictor.predictor import Predictor
from mixlab.proposing.draft import title_of
from mixlab.reading.names import split_unit
from mixlab.reading.sheet import Sheet, read_sheet
from mixlab.reading.values import is_number, is_text


def read_mixes(
    predictor: Predictor,
    path: Path,
    sheet: str | None = None,
    encoding: str | None = None,
    *,
    with_results: bool = False,
) -> tuple[pd.DataFrame, list[str]]:
    """The rows of a file, and the notices of how it was read.

    Only the model's inputs are read as numbers, so a label such as `007` stays as it is.
    `with_results`, every column of numbers is.
    """
    schema = predictor.schema
    found = read_sheet(path, sheet, encoding, schema.inputs)
    headings = predictor.headings(found)
    found.skip(_notes(found, list(headings)), "with no mix, such as a note or a heading")
    if found.cells.empty:
        raise InputError(f"{path} has no mixes under its header.")
    of_a_mix = [heading for heading, name in headings.items() if name in schema.mix_columns()]
    found.repeat_above(of_a_mix, needs=[h for h, name in headings.items() if name == schema.time])
    numeric = {h: name for h, name in headings.items() if name not in schema.categorical}
    if with_results:
        others = [h for h in found.cells if h not in headings and not found.column(h).is_text]
        numeric |= dict.fromkeys(others, schema.target)
    frame = found.cells.assign(**{heading: found.column(heading).as_typed() for heading in numeric})
    names = {h: _with_unit(found, h, schema.units.get(name)) for h, name in numeric.items()}
    if with_results:
        names |= {h: title_of(found, h) for h in others if title_of(found, h) != h}
    return frame.rename(columns=names), found.notices


def to_csv(frame: pd.DataFrame) -> str:
    """Whole numbers get no decimals, and no text turns into a spreadsheet's formula."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_as_text, frame))
    writer.writerows(zip(*(_column_as_text(column) for _, column in frame.items()), strict=True))
    return text.getvalue()


def _notes(sheet: Sheet, inputs: list[str]) -> list[int]:
    """Rows of words and no number, in which most inputs are blank."""
    sparse = sheet.cells[(sheet.cells[inputs] == "").mean(axis=1) > 0.5]
    return [
        row
        for row, *cells in sparse.itertuples()
        if any(map(is_text, cells)) and not any(map(is_number, cells))
    ]


def _with_unit(sheet: Sheet, heading: str, wanted: str | None) -> str:
    """A unit from another row of the header joins the name, unless it is the model's."""
    of_group = sheet.group_unit(heading)
    unit = sheet.units.get(heading) or (of_group if convertible(of_group, wanted) else None)
    return heading if unit in (None, wanted, split_unit(heading)[1]) else f"{heading} ({unit})"


def _column_as_text(column: pd.Series) -> list[str]:
    codes, distinct = pd.factorize(column)
    texts = [*map(_as_text, distinct.tolist()), ""]
    return np.array(texts, dtype=object)[codes].tolist()


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return str(never_formula(cell))
