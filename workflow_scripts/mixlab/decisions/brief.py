"""What a design is asked to achieve."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any

from mixlab.concrete.roles import CONSTITUENTS
from mixlab.concrete.units import convert, convertible
from mixlab.decisions.space import Bounds
from mixlab.decisions.trade import Trade
from mixlab.errors import InputError
from mixlab.predictor.columns import input_named, unit_in
from mixlab.predictor.predictor import Predictor
from mixlab.reading.column import LARGEST, read_number

USUAL_DAYS = 28.0


@dataclass(frozen=True)
class Brief:
    """`values` are by column or role.

    For an ingredient, a value is an amount or a range such as `250..400`. Any other input is held
    at its value, or else at that of the tested `row`.
    """

    target: float
    age: float | None = None
    values: Mapping[str, Any] = field(default_factory=dict)
    row: int | None = None
    trade: Trade | None = None
    same_materials: bool = False

    def __post_init__(self) -> None:
        for what, value in {"target": self.target, "age": self.age}.items():
            if value is not None and not 0 < value < inf:
                raise InputError(f"The {what} must be a number above 0, not {value:g}.")

    def bounds_and_settings(self, predictor: Predictor) -> tuple[Bounds, dict[str, Any]]:
        """The ingredients' ranges, and the values of other inputs with the age among them."""
        schema = predictor.schema
        names = {input_named(schema, name): name for name in self.values}
        for name in names.keys() & set(predictor.derived.columns):
            raise InputError(f"'{name}' follows from the ingredients. Fix or bound those instead.")
        values = {
            column: _with_unit(self.values[n], unit_in(n, column)) for column, n in names.items()
        }
        varied = [name for name in schema.columns(*CONSTITUENTS) if name in values]
        bounds = {n: read_range(n, values.pop(n), schema.units.get(n)) for n in varied}
        if time := schema.time:
            unit = schema.units.get(time, "d")
            usual = float(convert(USUAL_DAYS, "d", unit)) if convertible("d", unit) else None
            values[time] = self.age or values.get(time) or usual
            if values[time] is None:
                raise InputError(f"Give the age at which the target holds, as '{time}' counts it.")
        elif self.age:
            raise InputError(f"{predictor.name} has no time column, so it takes no age.")
        return bounds, values


def _with_unit(value: Any, unit: str | None) -> Any:
    """A unit in an input's name goes to its number, or to both ends of its range."""
    ends = str(value).split("..")
    return "..".join(end.strip() and f"{end} {unit}" for end in ends) if unit else value


def read_range(name: str, value: Any, unit: str | None = None) -> tuple[float, float]:
    """The least and greatest amount.

    >>> read_range("cement", "..300"), read_range("slag", 0)
    ((0.0, 300.0), (0.0, 0.0))
    """
    low, dots, high = (part.strip() for part in str(value).partition(".."))
    ends = (low or "0", high or str(LARGEST)) if dots else (low, low)
    least, most = (read_number(end, unit) for end in ends)
    if not 0 <= least <= most < inf:
        raise InputError(
            f"'{name}' takes an amount such as 300, or a range such as 250..400, not '{value}'."
        )
    return least, most
