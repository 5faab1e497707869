"""The predictions table that every model writes, and from which all scores are computed."""

import numpy as np
import pandas as pd

from mixlab.data.splits import Split
from mixlab.data.table import Table
from mixlab.evaluation.intervals import calibrate


def tabulate(
    table: Table,
    split: Split,
    variant: str,
    by_subset: dict[str, np.ndarray],
    level: float,
    *,
    knowledge: bool = True,
    spreads: dict[str, np.ndarray] | None = None,
) -> pd.DataFrame:
    """`by_subset` holds predictions for `train`, `oof` and `test`, in the split's order.

    So does `spreads`, for a model that gives each row its own. With `knowledge`, a target that is
    never negative is not predicted so.
    """
    observed, spreads = table.target.to_numpy(), spreads or {}
    non_negative = table.never_negative(split.train)
    if non_negative and knowledge:
        by_subset = {subset: np.maximum(values, 0) for subset, values in by_subset.items()}
    interval = calibrate(
        observed[split.train],
        by_subset["oof"],
        level,
        spread=spreads.get("oof"),
        non_negative=non_negative,
    )
    parts = []
    for subset, values in by_subset.items():
        rows = split.test if subset == "test" else split.train
        predicted = np.asarray(values, dtype=float)
        lower, upper = interval.bounds(predicted, spreads.get(subset))
        labels = {"variant": variant, "subset": subset, "row": rows, "observed": observed[rows]}
        parts.append(pd.DataFrame(labels).assign(predicted=predicted, lower=lower, upper=upper))
    return pd.concat(parts, ignore_index=True)
