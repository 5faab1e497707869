"""The mixes of least embodied CO2 whose lower strength bound meets a target."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mixlab.config.design import Material
from mixlab.decisions.baseline import MEASURED, Baseline
from mixlab.decisions.brief import Brief
from mixlab.decisions.ingredients import CO2, COST, RECYCLED, VOLUME, Ingredients
from mixlab.decisions.search import Track, front, search, spread
from mixlab.decisions.space import NO_MIX, Space
from mixlab.decisions.trade import Trade
from mixlab.errors import InputError
from mixlab.files import marked
from mixlab.predictor.predictor import Predictor, beside
from mixlab.reading.values import label

PROPOSALS = 5
# The column that each trade weighs against CO2, and the sign that makes less of it better.
AIMS = {Trade.cost: (COST, 1), Trade.recycled: (RECYCLED, -1), Trade.strength: ("lower", -1)}
# The heading of each figure that is shown, and its decimals.
HEADINGS = {
    CO2: ("CO2 (kg/m3)", 0),
    COST: ("Cost per m3", 2),
    RECYCLED: ("Recycled aggregate (%)", 0),
    "lower": ("Strength, lower bound", 1),
    "predicted": ("Strength, predicted", 1),
    MEASURED: ("Strength, measured", 1),
    VOLUME: ("Volume (m3)", 3),
}


@dataclass(frozen=True)
class Design:
    """Proposals, from the least CO2 up, and then the best tested mixes that meet the target.

    `mixes` holds their inputs and `figures` what follows from those, under the same labels.
    `varied` names the inputs that the search chose, and `aim` the figure set against CO2.
    """

    mixes: pd.DataFrame
    figures: pd.DataFrame
    proposals: list[str]
    varied: list[str]
    aim: str
    goal: str
    notes: list[str]

    def table(self) -> pd.DataFrame:
        return beside(self.mixes, self.figures.assign(mix=self.figures.index))

    def summary(self) -> pd.DataFrame:
        """As text, with a column for each mix."""
        lines = [
            self.figures[name].map(f"{{:.{places}f}}".format, na_action="ignore").rename(heading)
            for name, (heading, places) in HEADINGS.items()
            if name in self.figures
        ]
        lines += [self.mixes[name].map("{:.4g}".format, na_action="ignore") for name in self.varied]
        return pd.DataFrame(lines, dtype=object).fillna("")


def design(
    predictor: Predictor, materials: Mapping[str, Material], brief: Brief, track: Track = iter
) -> Design:
    """By the first trade that leaves a choice. `track` may wrap a search in a progress bar."""
    ingredients = Ingredients(predictor.table, materials)
    for trade in _trades(brief.trade, ingredients):
        found = _Designer(predictor, ingredients, brief, trade).run(track)
        if len(found.proposals) > 1:
            break
    return found


class _Designer:
    def __init__(
        self, predictor: Predictor, ingredients: Ingredients, brief: Brief, trade: Trade
    ) -> None:
        self.predictor, self.ingredients, self.brief = predictor, ingredients, brief
        self.aim, self.sign = AIMS[trade]
        self.varied = ingredients.names + predictor.derived.columns
        bounds, settings = brief.bounds_and_settings(predictor)
        asked = predictor.mix(settings, brief.row or 0).iloc[0]
        circumstances = {n: asked[n] for n in settings if n not in predictor.schema.mix_columns()}
        self.baseline = Baseline(predictor.table, circumstances, bounds, self._figures)
        self.row = self.baseline.starting_row(brief.target) if brief.row is None else brief.row
        held = predictor.mix(settings, self.row).iloc[0].drop(self.varied).to_dict()
        self.space = Space(predictor, ingredients, held, bounds)

    def run(self, track: Track) -> Design:
        proposed = self._choose(*search(self.space, self._score, track))
        measured = self.baseline.to_beat(self.brief.target)
        tested = "tested, row {}".format
        mixes = pd.concat([proposed, self.baseline.mixes.loc[measured.index].rename(tested)])
        answers = marked(self.predictor.assess(mixes), self.predictor.synthetic)
        figures = self._figures(mixes).assign(**{MEASURED: measured.rename(tested)})
        figures = figures.join(answers.filter(["within_data", "nearest", "data"]))
        figures["interval"] = self.predictor.interval_kind(same_materials=self.brief.same_materials)
        labels = list(proposed.index)
        notes = [*self._premises(), *answers.loc[labels, "outside_because"].unique()]
        notes = list(filter(None, [*notes, *self._cautions(mixes, figures, labels)]))
        return Design(mixes, figures, labels, self.varied, self.aim, self._goal(), notes)

    def _figures(self, mixes: pd.DataFrame) -> pd.DataFrame:
        strength = self.predictor.estimate(mixes, same_materials=self.brief.same_materials)
        return strength.join(self.ingredients.describe(mixes))

    def _score(self, amounts: np.ndarray) -> np.ndarray:
        figures = self._figures(self.space.inputs(amounts))
        shortfall = self.brief.target - figures["lower"]
        return np.column_stack([shortfall, figures[CO2], self.sign * figures[self.aim]])

    def _choose(self, amounts: np.ndarray, scores: np.ndarray) -> pd.DataFrame:
        if not len(amounts):
            raise InputError(NO_MIX)
        if not (enough := scores[:, 0] <= 0).any():
            raise InputError(self._what_is_reachable(amounts[[scores[:, 0].argmin()]]))
        amounts, aims = amounts[enough], scores[enough, 1:]
        best = front(aims)
        chosen = amounts[best[spread(aims[best], PROPOSALS)]]
        return self.space.inputs(chosen).rename(lambda place: f"proposal {place + 1}")

    def _goal(self) -> str:
        schema = self.predictor.schema
        target = f"{self.brief.target:g} {schema.units.get(schema.target, '')}".strip()
        if not (time := schema.time):
            return target
        return f"{target} at {self.space.held[time]:g} {schema.units.get(time, time)}"

    def _what_is_reachable(self, amounts: np.ndarray) -> str:
        best = self._figures(self.space.inputs(amounts)).iloc[0]
        return (
            f"No blend of the tested mixes reaches {self._goal()} with its lower bound. The most "
            f"that can be reached is {np.floor(best['lower'] * 10) / 10:g}, by a mix predicted at "
            f"{best['predicted']:.1f}. {' '.join(self._premises())}"
        )

    def _premises(self) -> list[str]:
        premises = [self.predictor.describe_interval(same_materials=self.brief.same_materials)]
        held = [
            f"{name} = {'blank' if pd.isna(value) else label(value)}"
            for name, value in self.space.held.items()
            if name != self.predictor.schema.time
        ]
        if held:
            premises.append(f"Held as in tested row {self.row}, unless set: {', '.join(held)}.")
        return premises

    def _cautions(
        self, mixes: pd.DataFrame, figures: pd.DataFrame, proposals: list[str]
    ) -> Iterator[str]:
        if len(proposals) == 1:
            yield "One mix is best in both aims, so there is nothing to trade."
        for name in figures.index[figures["lower"] < self.brief.target]:
            yield f"{name.capitalize()} met the target in its test, but without the same margin."
        held = mixes.drop(columns=self.varied)
        for name in held.index.drop(proposals):
            if not held.loc[name].equals(held.iloc[0]):
                yield f"{name.capitalize()} had other materials or conditions than those held."
        if ((figures.loc[proposals, VOLUME] - 1).abs() > 0.05).any():
            full = ", ".join(map("{:.0f}".format, (figures[CO2] / figures[VOLUME])))
            yield (
                "Like the tested mixes near them, proposals miss 1 m3 by over 5%, so check the "
                f"yield. For a full m3, the kg of CO2 of these mixes would be {full}."
            )
        for name in self.ingredients.without_factor:
            yield f"'{name}' has no emission factor in the config, so it counts as cement."
        yield "Workability and durability are not modelled. Make a trial batch before using a mix."


def _trades(asked: Trade | None, ingredients: Ingredients) -> list[Trade]:
    """The one asked for, or else all that the table and the config allow."""
    obstacles = {}
    if unpriced := [f"'{name}'" for name, price in ingredients.prices.items() if np.isnan(price)]:
        needs = "Cost needs a `price` under `materials` in the config for"
        obstacles[Trade.cost] = f"{needs} {', '.join(unpriced)}."
    if not ingredients.schema.columns("recycled_aggregate"):
        obstacles[Trade.recycled] = "No column of this table has the role recycled_aggregate."
    if asked and asked in obstacles:
        raise InputError(obstacles[asked])
    return [asked] if asked else [trade for trade in Trade if trade not in obstacles]
