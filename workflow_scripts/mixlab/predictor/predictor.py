"""Predictions to act on: with intervals, with the reasons for doubt, and none for the absurd."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from mixlab.errors import InputError
from mixlab.explain.explanation import Explanation
from mixlab.explain.sampling import choose_background, explain_by_sampling
from mixlab.files import marked
from mixlab.predictor.columns import input_named
from mixlab.predictor.contents import PredictorContents
from mixlab.predictor.derived import Derived
from mixlab.predictor.domain import NEAREST, Domain
from mixlab.predictor.remarks import Remarks
from mixlab.predictor.rows import CheckedRows, RowReader

Rows: TypeAlias = pd.DataFrame | pd.Series | Mapping[str, Any] | list[Mapping[str, Any]]

SYNTHETIC = "Synthetic data: these numbers say nothing about real concrete."
ROWS_PER_BATCH = 10_000
BACKGROUND = 32
UNKNOWN = "n/a"


class Predictor:
    """The recommended model of a dataset, fitted on all its rows. `mixlab.load` returns one."""

    def __init__(self, contents: PredictorContents) -> None:
        self.contents = contents
        self.name, self.schema, self.synthetic = contents.name, contents.schema, contents.synthetic
        self.table = contents.table()
        self.derived = Derived(self.table)
        self.domain = Domain(self.table)
        self._reader = RowReader(self.table, self.derived)

    def __repr__(self) -> str:
        rows = f"{len(self.table.frame)} {'synthetic' if self.synthetic else 'tested'} rows"
        return f"<Predictor {self.name}: {self.schema.label(self.schema.target)} from {rows}>"

    def predict(self, rows: Rows) -> pd.DataFrame:
        """The rows as they came, followed by the columns of `answer`."""
        frame = _as_frame(rows)
        return beside(frame, self.answer(frame))

    def answer(self, rows: Rows) -> pd.DataFrame:
        """For each row a prediction with its intervals and remarks, or why there is none."""
        frame = _as_frame(rows)
        return self.answer_checked(self._reader.check(frame)).set_axis(frame.index)

    def mix(self, values: Mapping[str, Any], row: int | None = None) -> pd.DataFrame:
        """One possible mix as a row of inputs, from values by column or role.

        With `row`, the values are changes to that tested row. Its derived columns follow.
        """
        return self.checked_mix(values, row).inputs

    def checked_mix(self, values: Mapping[str, Any], row: int | None = None) -> CheckedRows:
        """The same as `mix`, with the notes on how it was read."""
        given = {input_named(self.schema, name): name for name in values}
        cells = {name: values[name] for name in given.values()}
        if row is not None:
            start = self.tested_row(row)
            # Left blank, an ingredient that the row does not report would read as none.
            kept = {n: UNKNOWN if pd.isna(v) else v for n, v in start.items() if n not in given}
            cells = kept | cells
            edited = self._reader.read(_as_frame(cells), Remarks(1), Remarks(1))
            stale = self.derived.stale(_as_frame(start), edited, kept=given)
            cells |= dict.fromkeys(stale, UNKNOWN)
        checked = self._reader.check(_as_frame(cells))
        if checked.faults.any():
            raise InputError(checked.faults.texts[0])
        return checked

    def answer_checked(self, rows: CheckedRows) -> pd.DataFrame:
        """The same as `answer`, for rows that have been read already."""
        inputs, possible = rows.inputs, ~rows.faults.any()
        # The model takes no empty table, so a tested row stands in and is dropped again.
        asked = inputs[possible] if possible.any() else self.table.inputs[:1].set_axis([-1])
        answers = self.assess(asked).reindex(inputs.index)
        answers = answers.fillna({"outside_because": "", "nearest": ""})
        outside = Remarks(len(inputs))
        for texts in (answers["outside_because"].to_numpy(object), rows.outside.texts):
            outside.add(possible & (texts != ""), texts[possible & (texts != "")])
        answers = answers.assign(
            within_data=possible & ~outside.any(),
            outside_because=outside.texts,
            refused_because=rows.faults.texts,
            notes=np.where(possible, rows.notes.texts, ""),
        )
        return marked(answers, self.synthetic)

    def tested_row(self, row: int) -> dict[str, Any]:
        if row not in self.table.frame.index:
            last = len(self.table.frame) - 1
            raise InputError(f"There is no tested row {row}: they run from 0 to {last}.")
        return self.table.inputs.loc[row].to_dict()

    def estimate(self, inputs: pd.DataFrame, *, same_materials: bool = False) -> pd.DataFrame:
        """`predicted`, `lower` and `upper` for inputs that have been checked already.

        The interval is a new study's, unless there is none or the materials are the table's.
        """
        batches = range(0, len(inputs), ROWS_PER_BATCH)
        parts = [self.contents.model.predict(inputs[at : at + ROWS_PER_BATCH]) for at in batches]
        predicted = np.concatenate(parts).astype(float)
        lower, upper = self._bounds(predicted, same_materials)
        return pd.DataFrame({"predicted": predicted, "lower": lower, "upper": upper}, inputs.index)

    def over_time(self, mix: pd.DataFrame, times: np.ndarray) -> pd.DataFrame:
        """The inputs of one mix at each of these times."""
        rows = mix.iloc[np.zeros(len(times), dtype=int)].reset_index(drop=True)
        return rows.assign(**{str(self.schema.time): times})

    def interval_kind(self, *, same_materials: bool) -> str:
        """Which interval `estimate` gives."""
        return "new study" if self.contents.study_interval and not same_materials else "new mix"

    def describe_interval(self, *, same_materials: bool) -> str:
        kind = self.interval_kind(same_materials=same_materials)
        which = f"Bounds are those of the {self.contents.interval.level:.0%} interval for a {kind}"
        if same_materials:
            return f"{which} of the table's own materials."
        if self.contents.study_interval:
            return f"{which}: other materials, tested elsewhere."
        return f"{which}. The table names no studies, so other materials may differ by more."

    def explain(self, inputs: pd.DataFrame) -> Explanation:
        """SHAP values of checked inputs, such as `mix` returns."""
        return explain_by_sampling(self.contents.model.predict, inputs, self._background)

    @cached_property
    def _background(self) -> pd.DataFrame:
        return choose_background(self.table.inputs, BACKGROUND)

    def _bounds(self, predicted: np.ndarray, same_materials: bool) -> tuple[np.ndarray, np.ndarray]:
        lower, upper = self.contents.interval.bounds(predicted)
        if same_materials or not self.contents.study_interval:
            return lower, upper
        # The two may grow differently with the prediction, but a new study is also a new mix.
        study_lower, study_upper = self.contents.study_interval.bounds(predicted)
        return np.minimum(lower, study_lower), np.maximum(upper, study_upper)

    def assess(self, inputs: pd.DataFrame) -> pd.DataFrame:
        """Predictions for checked inputs, and how those lie among the tested mixes."""
        answers = self.estimate(inputs, same_materials=True)
        if self.contents.study_interval:
            bounds = self._bounds(answers["predicted"].to_numpy(), same_materials=False)
            answers["study_lower"], answers["study_upper"] = bounds
        distances, mixes = self.domain.nearest_mixes(inputs, NEAREST)
        outside, observed = Remarks(len(inputs)), self.table.target
        self.domain.check_ranges(inputs, outside)
        self.derived.check(inputs, self.derived.largest_gaps, outside)
        far = (distances[:, 0] > self.domain.reach) & ~outside.any()
        outside.add(far, "Each value has been tested, but no mix that combines them like this.")
        unheard_of = (answers["lower"] > observed.max()) | (answers["upper"] < observed.min())
        outside.add(unheard_of, "The prediction lies beyond every tested result.")
        cited = np.array([f"row {row}: {value:g}" for row, value in observed.items()], object)
        nearest = cited[self.domain.closest_tests(inputs, mixes)]
        return answers.assign(
            within_data=~outside.any(),
            outside_because=outside.texts,
            nearest=["; ".join(tests) for tests in nearest.tolist()],
        )


def beside(frame: pd.DataFrame, answers: pd.DataFrame) -> pd.DataFrame:
    """The user's columns, then the answers. One whose name is taken gets `_mixlab` added."""
    joined = frame.copy()
    for name, column in answers.items():
        while name in joined:
            name += "_mixlab"
        joined[name] = column.array
    return joined


def _as_frame(rows: Rows) -> pd.DataFrame:
    if isinstance(rows, pd.DataFrame):
        return rows
    if isinstance(rows, list) or any(map(pd.api.types.is_list_like, dict(rows).values())):
        return pd.DataFrame(rows)
    return pd.DataFrame([dict(rows)])
