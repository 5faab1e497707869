"""How well the law predicts a laboratory after seeing its first few mixes."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from mixlab.concrete.roles import CONSTITUENTS
from mixlab.literature.calibration import Calibration
from mixlab.literature.law import Law

LOCAL_MIXES = (0, 3, 6)
LEAST_MIXES = 10


def mix_numbers(rows: pd.DataFrame) -> pd.Series:
    """One number for all of a study's results on the same amounts."""
    return rows.groupby(["study", *CONSTITUENTS], dropna=False, sort=False).ngroup()


def shuffled_laboratories(corpus: pd.DataFrame, repeats: int) -> list[pd.DataFrame]:
    """Each study with enough mixes, several times, with its mixes in a new random `order`."""
    random = np.random.default_rng(0)
    laboratories = []
    for _, study in corpus.groupby("study"):
        mixes, distinct = pd.factorize(mix_numbers(study))
        if len(distinct) >= LEAST_MIXES:
            orders = (random.permutation(len(distinct))[mixes] for _ in range(repeats))
            laboratories += [study.assign(order=order) for order in orders]
    return laboratories


def score(law: Law, laboratories: Iterable[pd.DataFrame], level: float = 0.9) -> pd.DataFrame:
    """RMSE, coverage and width on each laboratory's later mixes, for each number of local ones."""
    scores = []
    for rows in laboratories:
        later = rows[rows["order"] >= max(LOCAL_MIXES)]
        truth = later["strength"].to_numpy()
        for local in LOCAL_MIXES:
            first = rows[rows["order"] < local]
            calibration = Calibration.of(law, first, first["strength"].to_numpy())
            lower, upper = calibration.bounds(later, level)
            scores.append(
                {
                    "study": rows["study"].iloc[0],
                    "local": local,
                    "results": len(later),
                    "rmse": np.sqrt(np.mean((calibration.predict(later) - truth) ** 2)),
                    "coverage": np.mean((lower <= truth) & (truth <= upper)),
                    "width": np.mean(upper - lower),
                }
            )
    return pd.DataFrame(scores).groupby(["local", "study"]).mean()
