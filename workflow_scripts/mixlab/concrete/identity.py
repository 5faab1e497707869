"""Which rows are of one mix: those whose recipes agree to within rounding."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from mixlab.concrete.arithmetic import Mixes
from mixlab.concrete.roles import AMOUNTS, DERIVED
from mixlab.concrete.units import SHARES

# In kg/m3, with a little slack for a change of unit. Papers round or cut bulk amounts to whole
# kilograms, and round doses likewise.
BULK, BULK_TOLERANCE, DOSE_TOLERANCE = 100.0, 1.05, 0.55
# A small dose may be varied in steps finer than that, and so may a ratio or a trial batch.
DOSE_STEPS, RATIO_STEPS = 12, 100
NEIGHBOURS = 32
# In tolerances.
WIDEST, WITHIN_A_SWEEP = 3.0, 0.2
MOST_GAPS, FEWEST_KNOWN = 2, 3


def equal_rows(rows: pd.DataFrame) -> np.ndarray:
    """A number for each row that equal rows share, in order of first appearance."""
    if rows.columns.empty:
        return np.zeros(len(rows), dtype=int)
    return rows.groupby(list(rows), dropna=False, sort=False).ngroup().to_numpy()


def number_mixes(mixes: Mixes, columns: Sequence[str]) -> np.ndarray:
    """Each row's mix by these columns, in order of first appearance.

    Labels must be equal, and numbers close. Two recipes that are close to a third are one mix.
    """
    exact = equal_rows(mixes.rows[list(columns)])
    first_rows = np.unique(exact, return_index=True)[1]
    if len(first_rows) < 2:
        return exact
    points = _in_tolerances(mixes, columns)[first_rows]
    # An unknown amount is like no other, unless the rest of the recipe shows whose it is.
    points = np.nan_to_num(_completed(points), nan=np.nanmin(points) - 2)
    groups = _linked(points, 1)
    # A dose that rises in small steps would link all its mixes, though no rounding is that wide.
    by_group = pd.DataFrame(points).groupby(groups)
    too_wide = ((by_group.max() - by_group.min()).max(axis=1) > WIDEST).to_numpy()[groups]
    if too_wide.any():
        groups[too_wide] = len(points) + _linked(points[too_wide], WITHIN_A_SWEEP)
    return pd.factorize(groups[exact])[0]


def _linked(points: np.ndarray, reach: float) -> np.ndarray:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import KDTree

    count = len(points)
    near = KDTree(points).query(points, NEIGHBOURS, p=np.inf, distance_upper_bound=reach)[1]
    starts, places = np.nonzero(near < count)
    links = coo_array((np.ones(len(starts)), (starts, near[starts, places])), (count, count))
    return connected_components(links, directed=False)[1]


def _completed(points: np.ndarray) -> np.ndarray:
    """A recipe with a gap or two takes them from a whole one that agrees in all else."""
    from scipy.spatial import KDTree

    points, gaps = points.copy(), np.isnan(points)
    whole = points[~gaps.any(axis=1)]
    few = (gaps.sum(axis=1) <= MOST_GAPS) & ((~gaps).sum(axis=1) > FEWEST_KNOWN) & gaps.any(axis=1)
    for pattern in np.unique(gaps[few], axis=0) if len(whole) else []:
        rows = np.flatnonzero((gaps == pattern).all(axis=1))
        distances, twins = KDTree(whole[:, ~pattern]).query(points[rows][:, ~pattern], p=np.inf)
        points[rows[distances < 1]] = whole[twins[distances < 1]]
    return points


def _in_tolerances(mixes: Mixes, columns: Sequence[str]) -> np.ndarray:
    """Coordinates in which two recipes of one mix are under 1 apart in every column."""
    labels = [name for name in columns if not pd.api.types.is_numeric_dtype(mixes.rows[name])]
    coordinates = [2.0 * equal_rows(mixes.rows[labels])]
    numbers = {name: _comparable(mixes, name) for name in columns if name not in labels}
    largest = {name: np.abs(np.nan_to_num(values)).max() for name, (values, _) in numbers.items()}
    is_per_cubic_metre = max(largest.values(), default=0) > BULK
    for name, (values, is_mass) in numbers.items():
        if _follows_from_others(mixes, name):
            continue
        tolerance = _tolerance(largest[name], is_mass, is_per_cubic_metre) or 1.0
        coordinates.append(values / tolerance)
    return np.column_stack(coordinates)


def _comparable(mixes: Mixes, name: str) -> tuple[np.ndarray, bool]:
    """A column in kg/m3 if it can be, so that its unit does not count, and whether it is."""
    values = mixes.rows[name].to_numpy(dtype=float)
    if name in mixes.columns(*AMOUNTS, "binder") or mixes.units.get(name) not in (None, *SHARES):
        masses = mixes.mass(name)
        if np.array_equal(np.isnan(masses), np.isnan(values)):
            return masses, True
    return values, False


def _tolerance(largest: float, is_mass: bool, is_per_cubic_metre: bool) -> float:
    if largest > BULK:
        return BULK_TOLERANCE
    is_dose = is_per_cubic_metre and (is_mass or largest > DOSE_STEPS * DOSE_TOLERANCE)
    return min(DOSE_TOLERANCE, largest / (DOSE_STEPS if is_dose else RATIO_STEPS))


def _follows_from_others(mixes: Mixes, name: str) -> bool:
    """Such a column says nothing more of a recipe, and may be rounded or misprinted on its own."""
    stated = mixes.rows[name].notna().to_numpy()
    roles = [role for role in DERIVED if name in mixes.columns(role)]
    return any(np.isfinite(mixes.derived(role)[stated]).all() for role in roles)
