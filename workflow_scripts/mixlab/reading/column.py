"""One column of a sheet: whether it holds numbers, which, and in what unit."""

from functools import cached_property
from math import isnan
from pathlib import Path

import pandas as pd

from mixlab.errors import InputError
from mixlab.reading.grids import Cell
from mixlab.reading.values import Written, as_labels, decimal_mark, read_cell


class Column:
    """Cells indexed by their row in the file. `decimal` is the mark that the whole file uses."""

    def __init__(self, cells: pd.Series, path: Path, decimal: str | None) -> None:
        self.cells = cells
        self._path = path
        distinct = cells.unique()
        self._decimal = decimal_mark(distinct, default=decimal)
        self._read = {cell: read_cell(cell, self._decimal) for cell in distinct}
        self._written = {c: read for c, read in self._read.items() if isinstance(read, Written)}
        self._words = [cell for cell, read in self._read.items() if read is None]

    @property
    def unit(self) -> str | None:
        """The unit written in the cells, as in `30%`."""
        return next((number.unit for number in self._written.values() if number.unit), None)

    @cached_property
    def filled(self) -> pd.Series:
        """Whether each cell holds a number or a word."""
        missing = [c for c, read in self._read.items() if isinstance(read, float) and isnan(read)]
        return ~self.cells.isin(missing)

    @cached_property
    def share_of_numbers(self) -> float:
        """Among the cells that are filled."""
        return 1 - self.cells.isin(self._words).sum() / self.filled.sum() if self._words else 1.0

    @cached_property
    def is_text(self) -> bool:
        """A word or two among many different numbers, such as `none` among doses, is no label."""
        if self.share_of_numbers >= 0.5:
            return False
        return self.cells[self.filled].nunique() <= 5 * len(self._words)

    def values(self) -> pd.Series:
        """Labels if most cells are text, and else numbers, with any stray word left among them."""
        if self.is_text:
            return self.labels()
        if not self._words:
            return self.readable()
        return self.readable().astype(object).mask(self.cells.isin(self._words), self.cells)

    def labels(self) -> pd.Series:
        return as_labels(self.cells)

    def readable(self) -> pd.Series:
        """The numbers, with NaN for every cell that holds none."""
        values = self._read | {cell: self._settle(cell) for cell in self._written}
        numbers = [values[cell] for cell in self.cells.tolist()]
        return pd.Series(numbers, self.cells.index, dtype=float, name=self.cells.name)

    def require_numbers(self, key: str, advice: str = "Correct it, or leave it blank.") -> None:
        """Refuse words and mixed units, under the config key that asks for numbers."""
        if self._words:
            raise self._fault(self._words[0], f"is not a number. {advice}", key)
        if self.unit:
            self._require_one_unit(self.readable())

    def _settle(self, cell: Cell) -> float:
        readings = self._written[cell].readings
        if len(set(readings.values())) == 1:
            return next(iter(readings.values()))
        if self._decimal:
            return readings[self._decimal]
        low, high = sorted(readings.values())
        raise self._fault(
            cell,
            f"may be {low:g} or {high:g}, and the other numbers do not tell which. "
            "Write the column without thousands separators, or with a fourth decimal.",
        )

    def _require_one_unit(self, numbers: pd.Series) -> None:
        for cell, number in self._written.items():
            if number.unit not in (None, self.unit):
                raise self._fault(cell, f"is not in {self.unit}, as other cells are. Use one unit.")
        marked = self.cells.isin([cell for cell, number in self._written.items() if number.unit])
        bare = numbers[~marked & (numbers > 0)]
        if self.unit == "%" and len(bare) and bare.max() <= 1 < numbers[marked].median():
            cell = self.cells[bare.index[0]]
            raise self._fault(
                cell, "may be a fraction or a percentage. Give every cell its % sign."
            )

    def _fault(self, cell: Cell, cause: str, key: str = "file") -> InputError:
        row = (self.cells == cell).idxmax()
        place = f"{self._path}, row {row}, column '{self.cells.name}'"
        return InputError(f"{key}: {place}: '{cell}' {cause}")
