"""What is checked before any job starts. A fault ends the run with a plain message."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from mixlab.config.dataset import Dataset
from mixlab.config.loading import read_yaml, validate
from mixlab.config.project import Config
from mixlab.config.published import read_published
from mixlab.config.table import TableSpec
from mixlab.data.loading import load_table, require_trainable
from mixlab.data.table import Table
from mixlab.errors import InputError, suggest
from mixlab.layout import CONFIG
from mixlab.reading.names import match_columns
from mixlab.workflow.fingerprint import module_digest
from mixlab.workflow.plan import Plan


@contextmanager
def _without_traceback() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise SystemExit(str(error)) from None


@_without_traceback()
def require_readable_config() -> None:
    """Snakemake's own message names neither the file nor the line."""
    read_yaml(CONFIG)


@_without_traceback()
def checked_plan(settings: Mapping[str, Any]) -> Plan:
    """Validate the config, and read every selected table."""
    config = validate(settings)
    if not (selected := config.selected()):
        raise InputError("No selected dataset allows any of the selected models.")
    sys.path.append(str(Path.cwd()))  # for estimators of the project's own
    _require_modules(config, selected)
    loaded = {name: _load(name, config.datasets[name]) for name in selected}
    entries = config.datasets | {name: entry for name, (entry, _) in loaded.items()}
    tables = {name: table for name, (_, table) in loaded.items()}
    return Plan(config.model_copy(update={"datasets": entries}), tables)


def _require_modules(config: Config, datasets: list[str]) -> None:
    for model in {model for dataset in datasets for model in config.models_of(dataset)}:
        entry = config.registry[model]
        if entry.estimator and not (entry.module and module_digest(entry.module)):
            raise InputError(f"registry.{model}.estimator: cannot find '{entry.estimator}'.")


def _load(name: str, entry: Dataset) -> tuple[Dataset, Table]:
    """The table, and the entry with its strata spelt as in the table."""
    if entry.obtain and not entry.file.exists():
        raise InputError(f"{name} needs a file that is not shipped. {entry.obtain} {entry.file}")
    try:
        table = _read(entry.model_dump_json(include=set(TableSpec.model_fields)))
        require_trainable(table, entry.split, entry.folds)
        if entry.published:
            read_published(entry.published)
        numeric = [*table.schema.numeric(), table.schema.target]
        spelt = match_columns(list(entry.strata), numeric)
        if column := next((column for column in entry.strata if column not in spelt), None):
            raise InputError(f"strata: no numeric column '{column}'. {suggest(column, numeric)}")
    except InputError as error:
        raise InputError(f"datasets.{name}.{error}") from error
    strata = {spelt[column]: bands for column, bands in entry.strata.items()}
    return entry.model_copy(update={"strata": strata}), table


@cache
def _read(spec: str) -> Table:
    """Once for all the datasets that share a table."""
    return load_table(TableSpec.model_validate_json(spec))
