"""The law as it is shipped: its coefficients, how laboratories depart from it, and its credits."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

from mixlab.literature.departures import Departures
from mixlab.literature.formula import strength
from mixlab.literature.recipes import Recipes

SHIPPED = Path(__file__).with_name("coefficients.yaml")


@dataclass(frozen=True)
class Law:
    """`ranges` holds each input's low and high quantile in the corpus, and `typical` its median."""

    credits: str
    coefficients: dict[str, float]
    departures: Departures
    ranges: dict[str, list[float]]
    typical: dict[str, float]

    def predict(self, rows: pd.DataFrame) -> np.ndarray:
        """The expected strength in an unknown laboratory, in MPa."""
        return strength(self.coefficients, Recipes.of(rows, self.typical))


def read_law(path: Path) -> Law:
    stored = yaml.safe_load(path.read_text(encoding="utf-8"))
    return Law(**stored | {"departures": Departures(**stored["departures"])})


@cache
def shipped_law() -> Law:
    return read_law(SHIPPED)
