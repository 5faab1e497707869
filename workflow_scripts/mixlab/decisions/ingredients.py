"""A table's ingredient columns, with the volume, CO2 and cost of a mix of them."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from mixlab.concrete.arithmetic import Mixes, kilograms_per
from mixlab.concrete.properties import STRENGTH
from mixlab.concrete.roles import ADDITIONS, AGGREGATES, CONSTITUENTS
from mixlab.concrete.units import SHARES
from mixlab.config.design import Material
from mixlab.config.loading import load_config
from mixlab.data.schema import Schema
from mixlab.data.table import Table
from mixlab.errors import InputError, suggest
from mixlab.layout import CONFIG, WORKFLOW

NEEDED = {"cement": ("cement",), "water": ("water",), "an aggregate": AGGREGATES}
CO2, COST, RECYCLED, VOLUME = "co2_kg_m3", "cost_per_m3", "recycled_pct", "volume_m3"


def load_materials(project: Path) -> dict[str, Material]:
    """The project's, or the defaults for a predictor that is used outside any project."""
    folder = project if (project / CONFIG).exists() else WORKFLOW
    return load_config(folder).materials


class Ingredients:
    def __init__(self, table: Table, materials: Mapping[str, Material]) -> None:
        schema = table.schema
        require_designable(schema)
        for role in materials.keys() - set(CONSTITUENTS):
            raise InputError(f"materials: '{role}' is no ingredient. {suggest(role, CONSTITUENTS)}")
        self.schema = schema
        roles = {name: role for role in CONSTITUENTS for name in schema.columns(role)}
        unreported = [n for n in schema.columns("superplasticizer") if table.frame[n].isna().all()]
        self.names = [name for name in schema.inputs if name in roles and name not in unreported]
        if table.frame[self.names].dropna().empty:
            raise InputError(
                "Design blends tested mixes, and needs some whose ingredients are all known, "
                "so give `mixlab calibrate` your batches with their sand and coarse aggregate."
            )
        used = [materials[roles[name]] for name in self.names]
        self.litres_per_kg = np.array([1000 / material.density for material in used])
        self.prices = pd.Series([m.price for m in used], self.names, dtype=float)
        factors = pd.Series([m.co2 for m in used], self.names, dtype=float)
        self.without_factor = [n for n in factors.index[factors.isna()] if table.frame[n].any()]
        self.factors = factors.fillna(factors[schema.columns("cement")].max())
        if self.factors.hasnans:
            raise InputError("materials.cement.co2: design needs the cement's emission factor.")

    def volume(self, amounts: np.ndarray) -> np.ndarray:
        """In m3, without air."""
        return self._masses(amounts) @ self.litres_per_kg / 1000

    def describe(self, mixes: pd.DataFrame) -> pd.DataFrame:
        """Each mix's CO2 and volume, and its cost and recycled share where those can be known."""
        amounts = mixes[self.names].to_numpy()
        masses = self._masses(amounts)
        figures = {CO2: masses @ self.factors.to_numpy()}
        if not self.prices.hasnans:
            figures[COST] = masses @ self.prices.to_numpy()
        if self.schema.columns("recycled_aggregate"):
            recycled = self.schema.arithmetic(mixes).derived("replacement_ratio")
            figures[RECYCLED] = 100 * np.nan_to_num(recycled)
        return pd.DataFrame(figures | {VOLUME: self.volume(amounts)}, mixes.index)

    def _masses(self, amounts: np.ndarray) -> np.ndarray:
        """In kg/m3, from amounts in the table's units."""
        mixes = Mixes(
            pd.DataFrame(amounts, columns=self.names), self.schema.roles, self.schema.units
        )
        return np.column_stack([mixes.mass(name) for name in self.names])


def require_designable(schema: Schema) -> None:
    if schema.measures() is not STRENGTH:
        raise InputError(f"Design needs a table of strengths, not of '{schema.target}'.")
    if lacking := [what for what, roles in NEEDED.items() if not schema.columns(*roles)]:
        raise InputError(
            f"Design needs the amounts of cement, water and an aggregate, but no column has the "
            f"role of {' or '.join(lacking)}. Name it under the dataset's `roles` in the config."
        )
    for name in schema.columns(*CONSTITUENTS):
        unit, role = schema.units.get(name, "kg/m3"), schema.role(name)
        is_share = unit in SHARES and role in (*ADDITIONS, "superplasticizer")
        if not is_share and ("/" not in unit or np.isnan(kilograms_per(unit, role))):
            raise InputError(
                f"Design needs amounts in kg/m3 or the like, but '{name}' is in {unit}."
            )
