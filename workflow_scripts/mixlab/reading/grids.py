"""From a file to its rows of cells, within the limits on size."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import charset_normalizer
import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from mixlab.errors import InputError, suggest
from mixlab.reading.formats import PERCENT, UNCALCULATED, Mark, special_cells
from mixlab.reading.names import match_columns

MAX_ROWS = 250_000
MAX_COLUMNS = 500
MAX_CELLS = 10_000_000
# Titles, a header and notes do not count as rows.
SPARE_ROWS = 100
MAX_MEGABYTES = 100
MAX_UNPACKED_MEGABYTES = 300

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
# Each further code page costs the commonest files: with cp1250, `kg/m³` comes out as `kg/mł`.
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "gb18030"]
# Ties go to the first: a file of semicolons may well hold a decimal comma in every line.
DELIMITERS = ("\t", ";", "|", ",", " ")

# A float is a workbook's own number. All else is text that has yet to be understood.
Cell = str | float
# Stands in a cell whose formula has never been worked out.
NO_RESULT = "=formula"


@dataclass(frozen=True)
class Grid:
    """A text file or one sheet of a workbook, with blank rows kept so that row numbers hold."""

    rows: list[list[Cell]]
    notice: str
    delimiter: str | None = None


def read_grids(path: Path, sheet: str | None, encoding: str | None) -> Iterator[Grid]:
    """The grids that may hold the table: the file, the named sheet, or each visible sheet."""
    try:
        _require_within(path, path.stat().st_size / 1e6, MAX_MEGABYTES, "MB")
        if path.suffix.lower() in WORKBOOKS:
            yield from _read_workbook(path, sheet)
        elif sheet:
            raise InputError(f"sheet: {path} is a text file, which has no sheets.")
        else:
            yield _read_text(path, encoding)
    except OSError as error:
        raise InputError(f"file: cannot read {path}: {error.strerror or error}.") from None
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"file: cannot read {path} as a workbook: {error}.") from None


def _read_workbook(path: Path, sheet: str | None) -> Iterator[Grid]:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        _require_within(path, unpacked / 1e6, MAX_UNPACKED_MEGABYTES, "MB when unpacked")
    # From bytes, the format goes by content: many an .xls is an .xlsx inside.
    content = path.read_bytes()
    with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if sheet:
            names = list(match_columns([sheet], book.sheet_names).values())
            if not names:
                hint = suggest(sheet, book.sheet_names)
                raise InputError(f"sheet: no sheet '{sheet}' in {path}. {hint}")
        shows_merges = path.suffix.lower() != ".ods"
        for name in names:
            cells = book.get_sheet_by_name(name, load_merged_cells=shows_merges)
            rows = _sheet_rows(path, cells)
            _show_as_formatted(rows, special_cells(content, name))
            if shows_merges:
                _fill_merged(rows, cells)
            yield Grid(rows, f"Read sheet '{name}' of {path.name}.")


def _sheet_rows(path: Path, sheet: CalamineSheet) -> list[list[Cell]]:
    last_row, last_column = sheet.end or (0, 0)
    _require_size(path, last_row + 1, last_column + 1)
    return [[as_cell(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]


def as_cell(value: Any) -> Cell:
    if isinstance(value, float):
        return "" if value != value else float(value)
    if isinstance(value, np.number) or (type(value) is int and value.bit_length() < 1000):
        return as_cell(float(value))
    return "" if value is None or value is pd.NA else str(value)


def _show_as_formatted(rows: list[list[Cell]], marks: Iterable[Mark]) -> None:
    for row, column, what in marks:
        if row >= len(rows):
            continue
        line = rows[row]
        stored = line[column] if column < len(line) else ""
        if what == UNCALCULATED and stored in ("", 0):
            line.extend([""] * (column + 1 - len(line)))
            line[column] = NO_RESULT
        elif what == PERCENT and isinstance(stored, float):
            # With three decimals, the point could be taken for a thousands separator.
            line[column] = re.sub(r"(\.\d{3})$", r"\g<1>0", f"{stored * 100:.13g}") + "%"


def _fill_merged(rows: list[list[Cell]], sheet: CalamineSheet) -> None:
    """A cell that is merged downwards holds for every row that it spans."""
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]


def _read_text(path: Path, encoding: str | None) -> Grid:
    text, encoding = _decode(path, encoding)
    delimiter = max(DELIMITERS, key=lambda candidate: _regularity(text[:100_000], candidate))
    rows: list[list[Cell]] = []
    width = 0
    try:
        for row in _split(text, delimiter, strict=True):
            rows.append([*row])
            width = max(width, len(row))
            _require_size(path, len(rows), width)
    except csv.Error as error:
        cause = f"a quotation mark is out of place ({error})"
        if "field limit" in str(error):
            cause = (
                f"a cell is past the limit of {csv.field_size_limit():,} characters, or its "
                "quotation mark is never closed"
            )
        raise InputError(f"file: {path}, row {len(rows) + 1}: {cause}.") from None
    return Grid(rows, f"Read {path.name} with the encoding {encoding}.", delimiter)


def _decode(path: Path, encoding: str | None) -> tuple[str, str]:
    if encoding:
        try:
            return path.read_bytes().decode(encoding).removeprefix("\ufeff"), encoding
        except (LookupError, UnicodeError) as error:
            raise InputError(f"encoding: cannot read {path} as {encoding}: {error}.") from None
    if (guess := charset_normalizer.from_path(path, cp_isolation=ENCODINGS).best()) is None:
        raise InputError(
            f"encoding: cannot tell how {path} is encoded. Name its encoding, or if it is a "
            f"workbook, end its name in one of {', '.join(WORKBOOKS)}."
        )
    return str(guess), guess.encoding


def _split(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _regularity(sample: str, delimiter: str) -> float:
    """How many of the first lines the delimiter cuts into one and the same number of cells."""
    widths = Counter(len(row) for row in islice(_split(sample, delimiter), 200) if len(row) > 1)
    lines = max(widths.values(), default=0)
    return lines / 2 if delimiter == " " else lines  # titles and labels hold spaces too


def _require_size(path: Path, rows: int, columns: int) -> None:
    _require_within(path, rows - SPARE_ROWS, MAX_ROWS, "rows")
    _require_within(path, columns, MAX_COLUMNS, "columns")
    _require_within(path, (rows - SPARE_ROWS) * columns, MAX_CELLS, "cells")


def _require_within(path: Path, amount: float, limit: int, what: str) -> None:
    if amount > limit:
        raise InputError(f"file: {path} is past the limit of {limit:,} {what}.")
