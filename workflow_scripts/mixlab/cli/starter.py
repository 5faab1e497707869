"""The short, commented config with which a project starts."""

import math
from pathlib import Path
from textwrap import indent
from typing import Any

import yaml

from mixlab.config.loading import validate
from mixlab.data.loading import MIN_GROUPS, require_trainable
from mixlab.data.proposal import Proposal
from mixlab.data.table import Table
from mixlab.layout import FORMAT_VERSION

PREAMBLE = f"""\
# Proposed by `mixlab init` from the table's headers. Correct whatever it got wrong.
format: {FORMAT_VERSION}
# budget: thorough    # smoke, standard (the default), thorough or paper
# seeds: [0, 1, 2]    # one split into training and test rows for each

datasets:
"""
COMMENTS = {
    "property": "strength, carbonation or other",
    "time": "Rows that differ only in time and conditions are one mix, and are held out together.",
    "conditions": "Inputs that may differ within a mix, such as its curing or exposure.",
    "study": "What tells the sources apart. A label is never an input.",
    "ignore": "Not inputs. To use one after all, move it to `inputs`, with all the other inputs.",
    "roles": "What each column is in the mix. The columns of one role add up.",
    "units": "The headers do not give these units: they are guesses from the values.",
    "split": "The rows form too few groups to hold out whole ones, so single rows are held out.",
    "strata": "Errors are also reported for each of these bands.",
}
Bands = list[dict[str, Any]]
AGE_BANDS: Bands = [{"label": "under 7 days", "below": 7}, {"label": "from 7 days"}]
CO2_BANDS: Bands = [
    {"label": "natural (to 0.05%)", "up_to": 0.05},
    {"label": "to 3%", "up_to": 3},
    {"label": "above 3%"},
]


def starter_config(name: str, file: Path, proposal: Proposal) -> str:
    """The text of config.yaml. Raises if the workflow would refuse it."""
    spec, table = proposal.spec, proposal.table
    entry = spec.model_dump() | {
        "file": file.as_posix(),
        "ignore": [column for column in proposal.left_out if column not in spec.study],
        "roles": {role: n[0] if len(n) == 1 else n for role, n in spec.roles.items()},
        "split": "row" if _has_no_mixes(table) else None,
        "strata": _strata(table),
    }
    entry = {key: value for key, value in entry.items() if value}
    dataset = validate({"datasets": {name: entry}}).datasets[name]
    require_trainable(table, dataset.split, dataset.folds)
    reasons = {c: reason for c, reason in proposal.left_out.items() if c not in spec.ignore}
    body = "".join(_section(key, value, reasons) for key, value in entry.items())
    return f"{PREAMBLE}  {_inline(name)}:\n{indent(body, '    ')}"


def _has_no_mixes(table: Table) -> bool:
    """A table of something else than concrete may have a time column, and little besides."""
    return not table.schema.about_concrete() and table.mixes.nunique() < MIN_GROUPS["mix"][1]


def _strata(table: Table) -> dict[str, Bands]:
    schema, strata = table.schema, {}
    age = schema.time if schema.property == "strength" else None
    if age and schema.units[age] == "d" and table.frame[age].min() < 7 <= table.frame[age].max():
        strata[age] = AGE_BANDS
    for name in schema.columns("co2"):
        if schema.units.get(name) == "%" and table.frame[name].nunique() > 1:
            strata[name] = CO2_BANDS
    return strata


def _section(key: str, value: Any, reasons: dict[str, str]) -> str:
    if key == "ignore":
        lines = [f"- {_inline(c)}" + (f"  # {reasons[c]}" if c in reasons else "") for c in value]
    elif isinstance(value, dict):
        lines = [f"{_inline(name)}: {_inline(item)}" for name, item in value.items()]
    else:
        lines = []
    head = f"{key}:" if lines else f"{key}: {_inline(value)}"
    comment = f"# {COMMENTS[key]}\n" if key in COMMENTS else ""
    return comment + "\n  ".join([head, *lines]) + "\n"


def _inline(value: Any) -> str:
    """One line of YAML, quoted wherever a name would otherwise read as something else."""
    style = '"' if isinstance(value, str) and not value.isprintable() else None
    text = yaml.safe_dump(
        [value],
        default_flow_style=True,
        default_style=style,
        allow_unicode=True,
        sort_keys=False,
        width=math.inf,
    )
    return text.strip()[1:-1]
