"""From the cells of one column to numbers or labels."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import pandas as pd

from mixlab.reading.grids import Cell
from mixlab.reading.names import fold, known_unit, tidy

_BLANK = {"", *"-‐–—−－/\\?", "--", "---", "——", "n/a", "n.a", "n.a.", "#n/a", "nan", "null"}
# Among labels these may mean something: NA is also natural aggregate. `None` may mean zero.
_NO_NUMBER = {
    *_BLANK,
    *("na", "nd", "n.d", "n.d.", "nr", "n.r.", "n/r", "k.a.", ".", "missing", "unknown"),
    *(f"not {what}" for what in ("available", "given", "measured", "reported", "tested")),
    *("#div/0!", "#value!", "#ref!", "#num!", "#name?"),
}

# Nearly every cell is as plain as this, and needs no second look once the decimal mark is known.
_PLAIN = {
    None: re.compile(r"-?\d{1,20}"),
    ".": re.compile(r"-?\d{1,20}(\.\d+)?"),
    ",": re.compile(r"-?\d{1,20}(,\d+)?"),
}
_WITH_UNIT = re.compile(r"(.*\d)[ -]?([^\d\s.,].*)")
_GROUPING = {".": ", '’", ",": ". '’"}
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(([1-9]\d{{0,2}}([{others}]\d{{3}})+|\d+)([{mark}]\d*)?|[{mark}]\d+)([eE][+-]?\d+)?"
    )
    for mark, others in _GROUPING.items()
}


@dataclass(frozen=True)
class Written:
    """A number whose value may hang on the decimal mark: `1,050` has two readings."""

    readings: dict[str, float]
    unit: str | None


def read_cell(cell: Cell, decimal: str | None = None) -> float | Written | None:
    """The number in a cell: NaN if it is marked as missing, and None if the cell holds text."""
    if isinstance(cell, float):
        return cell
    if _PLAIN[decimal].fullmatch(cell):
        return float(cell.replace(",", "."))
    text = tidy(cell).replace("−", "-").removeprefix("'")
    if text.casefold() in _NO_NUMBER:
        return math.nan
    unit = None
    if (parts := _WITH_UNIT.fullmatch(text)) and (unit := known_unit(parts[2])):
        text = parts[1]
    readings = {
        mark: float(re.sub(f"[{_GROUPING[mark]}]", "", text).replace(",", "."))
        for mark, pattern in _NUMBER.items()
        if pattern.fullmatch(text)
    }
    return (
        Written(readings, unit) if readings and all(map(math.isfinite, readings.values())) else None
    )


def is_text(cell: Cell) -> bool:
    return read_cell(cell) is None


def is_number(cell: Cell) -> bool:
    return not pd.isna(read_cell(cell))


def decimal_mark(cells: Iterable[Cell], default: str | None) -> str | None:
    """The mark of the numbers that read in only one way: None if they are divided over it."""
    marked = (cell for cell in cells if isinstance(cell, str) and ("." in cell or "," in cell))
    numbers = (number for number in map(read_cell, marked) if isinstance(number, Written))
    sample = [number.readings for number in islice(numbers, 500)]
    votes = Counter(mark for readings in sample if len(readings) == 1 for mark in readings)
    for mark, count in votes.most_common(1):
        return mark if count >= 0.8 * votes.total() else None
    return default


def as_labels(cells: pd.Series) -> pd.Series:
    """The cells as text. Of spellings that differ only in spaces or case, the commonest holds."""
    labels = [label(cell) for cell in cells]
    spelling: dict[str, str] = {}
    usual = {
        text: spelling.setdefault(fold(text).rstrip("."), text)
        for text, _ in Counter(labels).most_common()
        if text.casefold() not in _BLANK
    }
    values = [usual.get(text, math.nan) for text in labels]
    return pd.Series(values, index=cells.index, name=cells.name, dtype=object).infer_objects()


def label(cell: Cell) -> str:
    """A cell as tidy text, in which a whole number has no decimals."""
    return tidy(cell) if isinstance(cell, str) else f"{cell:.15g}"
