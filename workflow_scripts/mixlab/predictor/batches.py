"""Calibrating a predictor on a laboratory's own batches, and saying what they showed."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import NormalDist
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from mixlab.concrete.identity import equal_rows
from mixlab.data.table import Table
from mixlab.errors import InputError
from mixlab.evaluation.intervals import Interval
from mixlab.literature.calibration import Calibration
from mixlab.literature.law import shipped_law
from mixlab.models.calibrated import (
    CALIBRATED,
    CalibratedLevel,
    CalibratedStrength,
    Scatter,
    as_text,
)
from mixlab.models.law_inputs import counts_in_days, law_inputs, megapascals
from mixlab.predictor.contents import PredictorContents, as_arrays
from mixlab.predictor.results import Results

if TYPE_CHECKING:
    from mixlab.predictor.predictor import Predictor

MOST_RESULTS = 2000
# A result this many standard deviations from what the others suggest is worth checking.
CONTRADICTS = 3.0
MOST_DOUBTS = 5
# With no studies to go by, laboratories are taken to differ by this many times a result's scatter.
BETWEEN_LABORATORIES = 2.0


def calibrated(predictor: "Predictor", results: Results) -> PredictorContents:
    """On these results, and on those that the predictor was calibrated on before."""
    contents, schema, tested = predictor.contents, predictor.schema, predictor.table.frame
    own, earlier = np.split(np.arange(len(tested)), [len(tested) - contents.batches])
    added = results.inputs.assign(**{schema.target: results.observed})
    # The same sheet may come back with more rows filled in.
    numbers = equal_rows(pd.concat([tested.iloc[earlier], added]))
    is_new = ~np.isin(numbers[len(earlier) :], numbers[: len(earlier)])
    frame = pd.concat([tested, added[is_new]], ignore_index=True)
    batches = frame[len(own) :]
    if len(batches) > MOST_RESULTS:
        raise InputError(
            f"Calibration takes at most {MOST_RESULTS:,} results. So many make a table of their "
            "own: see `mixlab init`."
        )
    fitting = _Fitting(predictor, batches[schema.inputs], batches[schema.target].to_numpy())
    names = [*(f"Earlier result {n + 1}" for n in range(len(earlier))), *results.names[is_new]]
    return replace(
        contents,
        model=fitting.whole,
        tested=as_arrays(Table(frame, schema)),
        studies=None,
        batches=len(batches),
        notices=[*_findings(fitting, names), *results.notices],
    )


class _Fitting:
    """Calibrates on all the results or on some, and asks the model beneath only once."""

    def __init__(self, predictor: "Predictor", inputs: pd.DataFrame, observed: np.ndarray) -> None:
        self.schema, self.inputs, self.observed = predictor.schema, inputs, observed
        model = predictor.contents.model
        self.base = model.base if isinstance(model, CALIBRATED) else model
        self.scatter: Scatter | None = None
        self.law = model.calibration.law if isinstance(model, CalibratedStrength) else shipped_law()
        if counts_in_days(self.schema) and np.isfinite(megapascals(self.schema)):
            self.mixes = law_inputs(inputs, self.schema)
        else:
            self.scatter = getattr(model, "scatter", None) or _scatter(predictor, inputs)
        self.expected = self.base.predict(inputs) if self.base else self.law.predict(self.mixes)
        self.whole = self.on(np.arange(len(observed)))

    def on(self, rows: np.ndarray) -> CalibratedStrength | CalibratedLevel:
        observed, expected = self.observed[rows], self.expected[rows]
        if scatter := self.scatter:
            mixes = {name: as_text(self.inputs[name])[rows] for name in self.schema.mix_columns()}
            residuals = scatter.scaled(observed) - scatter.scaled(expected)
            return CalibratedLevel(self.schema, self.base, scatter, mixes, observed, residuals)
        unit = megapascals(self.schema)
        of_base = expected * unit if self.base else None
        calibration = Calibration.of(self.law, self.mixes.iloc[rows], observed * unit, of_base)
        return CalibratedStrength(self.schema, self.base, calibration)


def _scatter(predictor: "Predictor", batches: pd.DataFrame) -> Scatter:
    """From the predictor's own intervals at these mixes."""
    contents, target = predictor.contents, predictor.table.target
    floor = 0.05 * target.abs().mean() or 1.0 if contents.interval.non_negative else None
    scale = Scatter(0, 0, floor)

    def deviation(interval: Interval, same_materials: bool) -> float:
        found = predictor.estimate(batches, same_materials=same_materials)
        above = scale.scaled(found["upper"].to_numpy()) - scale.scaled(
            found["predicted"].to_numpy()
        )
        return max(float(np.median(above)), 1e-9) / NormalDist().inv_cdf((1 + interval.level) / 2)

    result = deviation(contents.interval, same_materials=True)
    if not contents.study_interval:
        return Scatter(BETWEEN_LABORATORIES * result, result, floor)
    whole = deviation(contents.study_interval, same_materials=False)
    return Scatter(max(np.sqrt(max(whole**2 - result**2, 0)), result), result, floor)


def _findings(fitting: _Fitting, names: list[str]) -> Iterator[str]:
    schema, observed = fitting.schema, fitting.observed
    unit = f" {schema.units[schema.target]}" if schema.target in schema.units else ""
    rows = np.arange(len(observed))
    doubts: list[str] = []
    sound = fitting.whole
    suggested, deviations = sound.left_out()
    # One wrong result makes its neighbours look wrong too, so the worst is set aside first.
    while len(rows) > 2 and len(doubts) < MOST_DOUBTS and np.abs(deviations).max() > CONTRADICTS:
        worst = np.abs(deviations).argmax()
        doubts.append(
            f"{names[rows[worst]]} contradicts the rest: it is {observed[rows[worst]]:.4g}{unit}, "
            f"where the others suggest {suggested[worst]:.4g}. Check it."
        )
        rows = np.delete(rows, worst)
        sound = fitting.on(rows)
        suggested, deviations = sound.left_out()
    expected = fitting.expected[rows]
    gap = (observed[rows] - expected).mean()
    share = f" ({abs(gap) / expected.mean():.0%})" if expected.min() > 0 else ""
    mixes = equal_rows(fitting.inputs[schema.mix_columns()])
    yield (
        f"Calibrated on {_counted(len(observed), 'result', 'results')} of "
        f"{_counted(len(set(mixes)), 'mix', 'mixes')}: on average {abs(gap):.3g}{unit}{share} "
        f"{'above' if gap >= 0 else 'below'} what was expected."
    )
    if len(set(mixes[rows])) > 1:
        error = np.sqrt(np.mean((sound.without_own(mixes[rows]) - observed[rows]) ** 2))
        yield f"Each mix, predicted from the others, is missed by {error:.3g}{unit} (RMSE)."
    yield from doubts
    if len(observed) <= 2 and np.abs(deviations).max() > CONTRADICTS:
        yield "That is further than laboratories usually differ. Check the results and their unit."


def _counted(count: int, one: str, several: str) -> str:
    return f"{count:,} {one if count == 1 else several}"
