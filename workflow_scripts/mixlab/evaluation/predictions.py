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
) -> pd.DataFrame:
    """`by_subset` holds predictions for `train`, `oof` and `test`, in the split's order.

    With `knowledge`, a target that is never negative is not predicted so.
    """
    observed = table.target.to_numpy()
    non_negative = table.never_negative(split.train)
    if non_negative and knowledge:
        by_subset = {subset: np.maximum(values, 0) for subset, values in by_subset.items()}
    interval = calibrate(observed[split.train], by_subset["oof"], level, non_negative=non_negative)
    parts = []
    for subset, values in by_subset.items():
        rows = split.test if subset == "test" else split.train
        predicted = np.asarray(values, dtype=float)
        lower, upper = interval.bounds(predicted)
        labels = {"variant": variant, "subset": subset, "row": rows, "observed": observed[rows]}
        parts.append(pd.DataFrame(labels).assign(predicted=predicted, lower=lower, upper=upper))
    return pd.concat(parts, ignore_index=True)
