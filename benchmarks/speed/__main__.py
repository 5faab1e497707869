"""Times mixlab, and prints the tables of docs/speed.md: python benchmarks/speed [PART ...]"""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from interfaces import TABLES, by_size, default_run
from measure import ONE_THREAD
from plain_search import ESTIMATORS
from searches import paper_search, standard_budget

PARTS = {
    "search": lambda scratch, asked: paper_search(scratch, asked.models, asked.jobs),
    "standard": lambda scratch, asked: standard_budget(
        scratch, asked.models, asked.datasets, asked.seeds, asked.jobs
    ),
    "default": lambda scratch, asked: default_run(scratch, asked.cores),
    "sizes": lambda scratch, asked: by_size(scratch, asked.tables, asked.own),
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
parser.add_argument("--jobs", type=int, default=1, help="searches at a time; at most one a core")
parser.add_argument("--models", nargs="+", default=list(ESTIMATORS), choices=ESTIMATORS)
parser.add_argument("--datasets", nargs="+", default=["rascc", "uci"])
parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
parser.add_argument("--cores", type=int, nargs="+", default=[8, 2], help="of the default run")
parser.add_argument("--tables", nargs="*", default=list(TABLES), choices=TABLES)
parser.add_argument("--own", nargs=2, metavar=("FILE", "TARGET"), help="one more table to time")
parser.add_argument("--keep", type=Path, help="a folder to keep; `standard` trusts its trials")
asked = parser.parse_args()

os.environ.update(ONE_THREAD)
with TemporaryDirectory() as temporary:
    scratch = (asked.keep or Path(temporary)).resolve()
    scratch.mkdir(parents=True, exist_ok=True)
    for part in asked.parts or PARTS:
        table = pd.DataFrame(PARTS[part](scratch, asked)).astype(object)
        shown = table.where(table.notna(), None)
        print(f"\n{part}\n\n{shown.to_markdown(index=False, floatfmt='.4g')}", flush=True)
