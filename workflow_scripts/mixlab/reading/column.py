"""One column of cells: whether it holds numbers, which, and in what unit."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from mixlab.concrete.units import convert, convertible
from mixlab.reading.grids import NO_RESULT, Cell, as_cell
from mixlab.reading.names import tidy
from mixlab.reading.values import DASHES, Written, as_labels, decimal_mark, read_cell, says_none

# Larger numbers overflow in a model, and no quantity of concrete comes near them.
LARGEST = 1e15


@dataclass(frozen=True)
class Numbers:
    """NaN where a cell holds no number. `unclear` gives the cause for each cell that should."""

    values: np.ndarray
    unclear: dict[Cell, str]


class Column:
    """Cells indexed by their row in the file.

    `decimal` is the mark that the whole file uses, and `header_unit` the unit that it states.
    """

    def __init__(
        self,
        cells: pd.Series,
        decimal: str | None,
        header_unit: str | None = None,
        *,
        is_typed: bool = False,
    ) -> None:
        self.cells, self.header_unit = cells, header_unit
        self._codes, distinct = pd.factorize(cells.to_numpy(), use_na_sentinel=False)
        self._distinct: list[Cell] = distinct.tolist()
        # Typed cells stand each for itself: no other cell can settle a `1,050`.
        self._decimal = None if is_typed else decimal_mark(self._distinct, default=decimal)
        read = [read_cell(cell, self._decimal or decimal) for cell in self._distinct]
        self._plain = np.array([each if isinstance(each, float) else np.nan for each in read])
        self._written = {at: each for at, each in enumerate(read) if isinstance(each, Written)}
        self._words = [at for at, each in enumerate(read) if each is None]

    @classmethod
    def typed(cls, values: pd.Series, header_unit: str | None = None) -> Self:
        """From a DataFrame, a form or the command line."""
        if pd.api.types.is_any_real_numeric_dtype(values):
            cells = values.astype("Float64").astype(float) if values.dtype != float else values
        else:
            cells = pd.Series([*map(as_cell, values)], values.index, object, values.name)
        return cls(cells, ".", header_unit, is_typed=True)

    @cached_property
    def unit(self) -> str | None:
        """The header's, or else the one that most cells give, as in `30%`."""
        units = {at: number.unit for at, number in self._written.items() if number.unit}
        if self.header_unit or not units:
            return self.header_unit
        usual = Counter(units[at] for at in self._codes if at in units).most_common(1)[0][0]
        # Beside `1 year`, a bare 28 is in some other unit.
        return usual if usual == "%" or self._rows(units).sum() > self.bare.sum() else None

    @cached_property
    def bare(self) -> np.ndarray:
        """Whether each cell holds a number that names no unit, other than 0."""
        written = [at for at, n in self._written.items() if not n.unit and any(n.readings.values())]
        return (np.nan_to_num(self._plain[self._codes]) != 0) | self._rows(written)

    @cached_property
    def filled(self) -> np.ndarray:
        """Whether each cell holds a number or a word."""
        return ~np.isnan(self._plain[self._codes]) | self._rows([*self._written, *self._words])

    @cached_property
    def empty(self) -> np.ndarray:
        return self._blank_as({""})

    @cached_property
    def dashed(self) -> np.ndarray:
        return self._blank_as(DASHES)

    @cached_property
    def marked(self) -> np.ndarray:
        """Whether each cell's number has a footnote mark or a tolerance after it."""
        return self._rows(at for at, number in self._written.items() if number.marked)

    @cached_property
    def ranged(self) -> np.ndarray:
        """Whether each cell holds a range, such as `178~182`."""
        return self._rows(at for at, number in self._written.items() if number.is_range)

    @cached_property
    def is_text(self) -> bool:
        """A word or two among many different numbers, such as `<10` among slumps, is no label."""
        if not self._words and not self.ranged.any():
            return False
        nones = self._rows(at for at in self._written if says_none(self._distinct[at]))
        telling = self.filled & ~nones
        words = self._rows(at for at in self._words if self._distinct[at] != NO_RESULT)
        words |= self.ranged
        if words.sum() <= telling.sum() / 2:
            return False
        return len(set(self._codes[telling])) <= 5 * len(set(self._codes[words]))

    def labels(self) -> pd.Series:
        return as_labels(self.cells)

    def readable(self) -> pd.Series:
        """The numbers in the column's own unit, with NaN for every cell that holds no clear one."""
        values = self.numbers(self.unit, ranges=True).values
        return pd.Series(values, self.cells.index, name=self.cells.name)

    def numbers(self, unit: str | None, *, ranges: bool = False) -> Numbers:
        """Bare numbers as they are, and those with a unit of their own in `unit`.

        With `ranges`, a range counts as its middle.
        """
        values = self._plain.copy()
        causes = {at: _why_no_number(self._distinct[at]) for at in self._words}
        for at, number in self._written.items():
            settled = self._settle(number, unit, ranges)
            if isinstance(settled, str):
                causes[at] = settled
            else:
                values[at] = settled
        too_large = np.flatnonzero(np.abs(values) > LARGEST)
        causes |= dict.fromkeys(too_large.tolist(), "is too large to be a measurement.")
        values[too_large] = np.nan
        unclear = {self._distinct[at]: causes[at] for at in sorted(causes)}
        return Numbers(values[self._codes], unclear)

    def bare_fractions(self) -> dict[Cell, str]:
        """Such as `0.4` beside `30%`, each with the cause for doubt."""
        signed = self._rows(at for at, number in self._written.items() if number.unit == "%")
        if not signed.any():
            return {}
        values = self.numbers("%").values
        bare = ~signed & (values > 0)
        if not (bare.any() and values[bare].max() <= 1 < np.median(values[signed])):
            return {}
        cause = "may be a fraction or a percentage. Give every cell its % sign."
        return dict.fromkeys(self.cells[bare], cause)

    def as_typed(self) -> pd.Series:
        """Plain numbers as floats, which no longer hang on the file's decimal mark."""
        values = self._plain.copy()
        for at, number in self._written.items():
            is_plain = not (number.unit or number.marked or says_none(self._distinct[at]))
            if is_plain and isinstance(settled := self._settle(number, None, False), float):
                values[at] = settled
        numbers = pd.Series(values[self._codes], self.cells.index)
        kept = numbers.isna() & (self.cells != "")
        return numbers.astype(object).mask(kept, self.cells) if kept.any() else numbers

    def _settle(self, number: Written, unit: str | None, ranges: bool) -> float | str:
        """The value, or why there is none."""
        readings = sorted(set(number.readings.values()))
        if number.is_range and not ranges:
            return "is a range, not a number."
        if len(readings) > 1 and not self._decimal:
            return (
                f"may be {readings[0]:g} or {readings[1]:g}, and the other numbers do not tell "
                "which. Write it without a thousands separator, or with a fourth decimal."
            )
        value = number.readings[str(self._decimal)] if len(readings) > 1 else readings[0]
        if not number.unit or number.unit == unit:
            return value
        if not convertible(number.unit, unit):
            wanted = f"cannot be converted to {unit}" if unit else "the column has no unit"
            return f"is in {number.unit}, {'which' if unit else 'but'} {wanted}."
        return float(convert(value, number.unit, str(unit)))

    def _blank_as(self, spellings: set[str]) -> np.ndarray:
        blanks = {at: self._distinct[at] for at in np.flatnonzero(np.isnan(self._plain)).tolist()}
        texts = {at: tidy(cell) if isinstance(cell, str) else "" for at, cell in blanks.items()}
        return self._rows(at for at, text in texts.items() if text in spellings)

    def _rows(self, places: Iterable[int]) -> np.ndarray:
        """Whether each row holds one of these distinct cells."""
        chosen = np.zeros(len(self._distinct), dtype=bool)
        chosen[list(places)] = True
        return chosen[self._codes]


def read_number(typed: object, unit: str | None = None) -> float:
    """One typed number, in `unit` if it names another. NaN if it is blank or unclear."""
    return float(Column.typed(pd.Series([typed], dtype=object)).numbers(unit).values[0])


def _why_no_number(cell: Cell) -> str:
    if cell == NO_RESULT:
        return "has no saved result. Open the file in a spreadsheet program, and save it."
    return "is not a number."
