"""The evidence on a table's columns, and a guess at one of them."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from mixlab.concrete.kinds import Kind
from mixlab.concrete.properties import Property
from mixlab.proposing.quantities import quantity_of
from mixlab.proposing.vocabulary import is_condition, result_in, role_of
from mixlab.reading.sheet import Sheet

# With no more distinct values than this, a column is taken for a factor that was varied on purpose.
FEW_LEVELS = 12


@dataclass(frozen=True)
class Guess:
    """A `doubtful` guess gives way if the values show a measurement of each specimen."""

    kind: Kind
    reason: str
    role: str | None = None
    unit: str | None = None
    input: bool | None = None
    blank: str | None = None
    doubtful: bool = False


@dataclass(frozen=True)
class Draft:
    """`frame` holds each column's labels or clear numbers, and `results` the target's columns."""

    sheet: Sheet
    frame: pd.DataFrame
    units: dict[str, str]
    results: list[str]
    target_name: str
    property: Property

    @cached_property
    def target(self) -> pd.Series:
        return self.frame[self.results].mean(axis=1)

    @cached_property
    def numeric(self) -> list[str]:
        """The columns of numbers, other than the target's."""
        return [name for name in self.frame.select_dtypes(float) if name not in self.results]

    def usual(self, name: str) -> float:
        """The median of a column's values above 0, or 0 if it has none."""
        values = self.frame[name]
        return float(values[values > 0].median()) if (values > 0).any() else 0.0


def title_of(sheet: Sheet, name: str) -> str:
    """A header such as `28 days` says what it holds only together with its group's."""
    group = sheet.groups.get(name)
    is_part = group and (not quantity_of(name) or (result_in(group) and not result_in(name)))
    return (
        f"{group} {name}"
        if is_part and not role_of(name) and not (quantity_of(name) and is_condition(name))
        else name
    )
