"""Tables as `mixlab init` would set them up."""

from pathlib import Path

import pandas as pd

from mixlab.config.table import TableSpec
from mixlab.data.loading import propose_tables
from mixlab.layout import WORKFLOW

CASES = Path(__file__).parents[1] / "cases"
UCI = pd.read_csv(WORKFLOW / "data/uci.csv")


def propose(spec):
    return propose_tables(spec, [spec.target])[0][1]


def case(name, target="fc", **entry):
    return propose(TableSpec(file=CASES / name, target=target, **entry))


def from_frame(folder, frame, target, **entry):
    frame.to_csv(folder / "table.csv", index=False)
    return propose(TableSpec(file=folder / "table.csv", target=target, **entry))


def notices(table):
    return " ".join(table.notices)
