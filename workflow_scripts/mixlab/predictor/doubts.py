"""Results that contradict the rest. Each may be a slip of the pen, or a truly bad batch."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from mixlab.concrete.identity import equal_rows
from mixlab.data.schema import Schema
from mixlab.data.table import Table
from mixlab.literature.calibration import Calibration
from mixlab.literature.law import shipped_law
from mixlab.models.law_inputs import law_inputs, megapascals
from mixlab.predictor.calibrated import CalibratedLevel, CalibratedStrength

# A result this many standard deviations from what the others suggest is worth checking.
CONTRADICTS = 3.0
MOST_DOUBTS = 5
UNSETTLED = "A result of this mix contradicts the others, so its interval reaches that result too."


class Doubt(NamedTuple):
    row: int
    observed: float
    suggested: float

    def sentence(self, name: str, schema: Schema) -> str:
        value = f"{self.observed:.4g} {schema.units.get(schema.target, '')}".strip()
        return (
            f"{name} contradicts the rest: it is {value}, where the others suggest "
            f"{self.suggested:.4g}. Check it."
        )


def doubts_among(
    observed: np.ndarray, calibrate_on: Callable[[np.ndarray], CalibratedStrength | CalibratedLevel]
) -> list[Doubt]:
    """One wrong result makes its neighbours look wrong too, so the worst is set aside first."""
    rows = np.arange(len(observed))
    doubts: list[Doubt] = []
    while len(rows) > 2 and len(doubts) < MOST_DOUBTS:
        suggested, deviations = calibrate_on(rows).left_out()
        worst = np.abs(deviations).argmax()
        if abs(deviations[worst]) <= CONTRADICTS:
            break
        doubts.append(Doubt(int(rows[worst]), observed[rows[worst]], suggested[worst]))
        rows = np.delete(rows, worst)
    return doubts


def doubts_by_the_law(table: Table) -> list[str]:
    """For a table of strengths that the law applies to."""
    schema, observed = table.schema, table.target.to_numpy()
    mixes, strengths = law_inputs(table.inputs, schema), observed * megapascals(schema)

    def calibrate_on(rows: np.ndarray) -> CalibratedStrength:
        calibration = Calibration.of(shipped_law(), mixes.iloc[rows], strengths[rows])
        return CalibratedStrength(schema, None, calibration)

    doubts = doubts_among(observed, calibrate_on)
    return [doubt.sentence(f"Tested row {doubt.row}", schema) for doubt in doubts]


def room_for_doubts(
    inputs: pd.DataFrame, tested: Table, doubted: list[tuple[int, float]]
) -> np.ndarray:
    """For each row, the least and greatest factor by which its own mix's results were doubted."""
    factors = np.ones((2, len(inputs)))
    for row, factor in doubted:
        both = pd.concat([tested.inputs.iloc[[row]], inputs])[tested.schema.mix_columns()]
        mixes = equal_rows(both)
        own = np.where(mixes[1:] == mixes[0], factor, 1)
        factors = np.array([np.minimum(factors[0], own), np.maximum(factors[1], own)])
    return factors
