"""Predicting the rows of a file, and writing them out again."""

import csv
import io
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd

from mixlab.errors import InputError
from mixlab.files import never_formula
from mixlab.predictor.cells import find_inputs
from mixlab.predictor.predictor import Predictor
from mixlab.reading.column import Column
from mixlab.reading.sheet import Sheet, read_sheet
from mixlab.reading.values import is_number, is_text, read_cell


def read_mixes(
    predictor: Predictor, path: Path, sheet: str | None = None, encoding: str | None = None
) -> tuple[pd.DataFrame, list[str]]:
    """The rows of a file, and the notices of how it was read.

    Only the model's inputs are read as numbers, so a label such as `007` stays as it is.
    """
    schema = predictor.schema
    found = read_sheet(path, sheet, encoding, schema.inputs)
    headings = find_inputs(schema, found.cells, found.units)
    found.skip(_notes(found, list(headings.values())), "with no mix, such as a note or a heading")
    if found.cells.empty:
        raise InputError(f"{path} has no mixes under its header.")
    frame = found.cells.copy()
    for name, heading in headings.items():
        # A number with two readings stays text, and so costs only its own row.
        with suppress(InputError):
            if name not in schema.categorical:
                frame[heading] = _plain_numbers(found.column(heading))
    return frame, found.notices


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


def _plain_numbers(column: Column) -> pd.Series:
    """Words, dashes and numbers with a unit stay text, for the predictor to check one by one."""
    numbers, cells = column.readable(), column.cells
    kept = numbers.isna() & (cells != "")
    if column.unit:
        kept |= cells.map(lambda cell: bool(getattr(read_cell(cell), "unit", None)))
    return numbers.astype(object).mask(kept, cells) if kept.any() else numbers


def _column_as_text(column: pd.Series) -> list[str]:
    codes, distinct = pd.factorize(column)
    texts = [*map(_as_text, distinct.tolist()), ""]
    return np.array(texts, dtype=object)[codes].tolist()


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return str(never_formula(cell))
