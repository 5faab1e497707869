"""How long the carbonation front takes to reach the steel, and what cover would hold it off.

The model speaks for the times and CO2 levels that were measured. Outside them, depth follows Fick's
law and grows with the square root of both, and the band widens by the doubt in that exponent.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf, log
from typing import Any

import numpy as np
import pandas as pd

from mixlab.concrete.laws import SquareRoot
from mixlab.concrete.properties import CARBONATION
from mixlab.concrete.units import DURATIONS, convert, convertible
from mixlab.errors import InputError
from mixlab.predictor.predictor import Predictor
from mixlab.reading.values import label

EXPONENT_DOUBT = 0.1
HORIZON = 500.0  # years
DESIGN_LIFE = 50.0
# Tests within this factor of a CO2 concentration count as made at it.
SIMILAR_CO2 = 2.0
# In percent. Even tunnels and car parks stay under this.
MOST_CO2_IN_AIR = 1.0
CO2_IN_AIR = 0.04


@dataclass(frozen=True)
class Estimate:
    expected: float
    low: float
    high: float


@dataclass(frozen=True)
class ServiceLife:
    """`curve` has `years`, `predicted`, `lower` and `upper`. Past its end, years are infinite."""

    curve: pd.DataFrame
    cover: float
    design_life: float
    unit: str
    measured_years: float
    interval: str
    notes: list[str]

    @property
    def years(self) -> Estimate:
        """Until the front reaches the steel."""
        return Estimate(*map(self._years_to_cover, ("predicted", "upper", "lower")))

    @property
    def depth(self) -> Estimate:
        """At the end of the design life. Its `high` is the cover needed."""
        at = self.curve.set_index("years").loc[self.design_life]
        return Estimate(at["predicted"], at["lower"], at["upper"])

    def shown(self) -> pd.DataFrame:
        """The curve as far as it matters to the decision."""
        end = min(max(self.design_life, self.years.expected) * 1.2, 3 * self.design_life)
        return self.curve[self.curve["years"] <= end]

    def verdict(self) -> list[str]:
        years, depth = self.years, self.depth
        enough = "enough" if depth.high <= self.cover else "not enough"
        low, high = _years(years.low), _years(years.high)
        span = f" (range: {low} to {high})" if low != high else ""
        return [
            f"The front reaches steel under {self.cover:g} {self.unit} of cover after "
            f"{_years(years.expected)} years{span}.",
            f"After {self.design_life:g} years it is {depth.expected:.1f} {self.unit} deep "
            f"(range: {depth.low:.1f} to {depth.high:.1f}).",
            f"The cover needed for {self.design_life:g} years is {np.ceil(depth.high):g} "
            f"{self.unit}, so {self.cover:g} {self.unit} is {enough}.",
        ]

    def _years_to_cover(self, column: str) -> float:
        depths, roots = self.curve[column], SquareRoot.growth(self.curve["years"])
        return float(np.interp(self.cover, depths, roots, right=inf) ** 2)


def service_life(
    predictor: Predictor,
    values: Mapping[str, Any],
    cover: float,
    design_life: float = DESIGN_LIFE,
    *,
    row: int | None = None,
    same_materials: bool = False,
) -> ServiceLife:
    """For a mix as `Predictor.mix` takes it. Its conditions are the exposure; it needs no time."""
    per_year, schema = time_per_year(predictor), predictor.schema
    if not 0 < cover < inf:
        raise InputError(f"The cover must be above 0, not {cover:g}.")
    if not 0 < design_life <= HORIZON:
        raise InputError(f"The design life must be above 0 and at most {HORIZON:g} years.")
    checked = predictor.checked_mix({**values, str(schema.time): 1.0}, row)
    mix = checked.inputs
    tested_mix, co2_factor, notes = _at_tested_co2(predictor, mix)
    first, measured = _tested_times(predictor, tested_mix) / per_year
    years = np.unique([*np.geomspace(1e-3, HORIZON, 240), min(measured, HORIZON), design_life])
    tested_years = years.clip(first, measured)
    rows = predictor.over_time(tested_mix, (tested_years * per_year).round(9))
    known = predictor.estimate(rows, same_materials=same_materials)
    curve = _extrapolate(known, years / tested_years, co2_factor).assign(years=years)
    start = pd.DataFrame(0.0, [0], ["years", "predicted", "lower", "upper"])
    notes += [
        _reach_in_time(design_life, measured),
        *filter(
            None, [predictor.assess(rows[-1:])["outside_because"].item(), *checked.notes.texts]
        ),
        predictor.describe_interval(same_materials=same_materials),
        "This is the time until corrosion can start, in uncracked concrete. Codes add an "
        "allowance for placing the steel, and have a least cover of their own.",
    ]
    curve = pd.concat([start, curve], ignore_index=True).cummax()
    unit = schema.units.get(schema.target, "mm")
    kind = predictor.interval_kind(same_materials=same_materials)
    return ServiceLife(curve, cover, design_life, unit, measured, kind, notes)


def time_per_year(predictor: Predictor) -> float:
    """A year in the unit of the table's time. Refuses a table that gives no service life."""
    schema, entry = predictor.schema, f"datasets.{predictor.name}"
    if schema.measures() is not CARBONATION or not schema.time:
        raise InputError(
            f"Service life needs carbonation depths over time, and {predictor.name} predicts "
            f"'{schema.target}'. See `property` and `time` under {entry} in the config."
        )
    if (unit := schema.units.get(schema.time)) not in DURATIONS:
        raise InputError(
            f"Service life needs the unit of '{schema.time}'. Give one of {', '.join(DURATIONS)} "
            f"under {entry}.units in the config, and run the workflow again."
        )
    return float(convert(1.0, "years", str(unit)))


def _extrapolate(known: pd.DataFrame, time_factor: np.ndarray, co2_factor: float) -> pd.DataFrame:
    """The band keeps its width as a ratio, and the exponents' doubts add to it in quadrature."""
    predicted = known["predicted"].clip(lower=1e-9)
    doubt = EXPONENT_DOUBT * np.hypot(np.log(time_factor), log(co2_factor))
    below = np.hypot(np.log(predicted / known["lower"].clip(lower=1e-12)), doubt)
    above = np.hypot(np.log(known["upper"].clip(lower=1e-9) / predicted), doubt)
    depth = predicted * SquareRoot.growth(time_factor * co2_factor)
    return pd.DataFrame(
        {"predicted": depth, "lower": depth / np.exp(below), "upper": depth * np.exp(above)}
    )


def _at_tested_co2(
    predictor: Predictor, mix: pd.DataFrame
) -> tuple[pd.DataFrame, float, list[str]]:
    """The mix at the nearest CO2 within the tests, the real CO2 as a multiple of it, and notes."""
    schema = predictor.schema
    for name in (name for name in schema.conditions if mix[name].hasnans):
        raise InputError(f"Service life needs the exposure, but '{name}' is blank.")
    exposure = [f"{schema.label(name)} = {label(mix[name].item())}" for name in schema.conditions]
    notes = [f"Exposure: {', '.join(exposure) or 'that of the tests in the table'}."]
    for name in schema.columns("co2"):
        asked, tested = mix[name].item(), predictor.table.frame[name]
        if asked <= 0:
            raise InputError(f"'{name}' must be above 0: without CO2 nothing carbonates.")
        nearest = float(np.clip(asked, tested[tested > 0].min(), tested.max()))
        unit = schema.units.get(name, "")
        if convertible(unit, "%") and convert(asked, unit, "%") >= MOST_CO2_IN_AIR:
            air = convert(CO2_IN_AIR, "%", unit)
            notes.append(f"That is a test chamber's CO2. For outdoor air, set '{name}' to {air:g}.")
        if nearest != asked:
            how = f"{asked / nearest:.3g} times the nearest level tested ({nearest:g})"
            notes.append(f"'{name}' is {how}. Depth is scaled by the square root of that.")
        return mix.assign(**{name: nearest}), asked / nearest, notes
    return mix, 1.0, notes


def _tested_times(predictor: Predictor, mix: pd.DataFrame) -> np.ndarray:
    """The first and last at a CO2 like this one: years in air say little of years in a chamber."""
    time, tested = predictor.schema.time, predictor.table.frame
    tested = tested[tested[time] > 0]
    for name in predictor.schema.columns("co2"):
        tested = tested[tested[name] > 0]
        gaps = np.abs(np.log(tested[name] / mix[name].item()))
        tested = tested[gaps <= gaps.min() + log(SIMILAR_CO2)]
    return tested[time].agg(["min", "max"]).to_numpy()


def _reach_in_time(design_life: float, measured: float) -> str:
    longest = f"the longest test in such an exposure ({measured:.3g} years)"
    if design_life <= measured:
        return f"The design life lies within {longest}."
    return (
        f"The design life is {design_life / measured:,.1f} times {longest}. From there the "
        "curve follows the square root of time, and its band widens."
    )


def _years(years: float) -> str:
    if years == inf:
        return f"over {HORIZON:g}"
    if years < 0.1:
        return "under 0.1"
    return f"{years:.1f}" if years < 10 else f"{years:.0f}"
