"""Adding datasets to a project's config as text, so that its comments and layout stay."""

import re
from pathlib import Path
from textwrap import indent

import yaml

from mixlab.config.loading import read_yaml
from mixlab.errors import InputError
from mixlab.layout import FORMAT_VERSION

NEW_CONFIG = f"""\
# Proposed by `mixlab init` from the table. Correct whatever it got wrong: a run obeys this file.
format: {FORMAT_VERSION}
# budget: thorough    # smoke, standard (the default), thorough or paper
# seeds: [0, 1, 2]    # one split into training and test rows for each

datasets:
"""
# The key, and every line after it that is indented or empty.
_DATASETS = re.compile(r"^datasets:[ \t]*(#.*)?\n((#.*\n|[ \t]*\n)*[ \t]+\S.*\n)+", re.MULTILINE)


def with_datasets(path: Path, entries: dict[str, str]) -> str:
    """The config's text with these entries, each given as YAML, after its other datasets."""
    added = "\n".join(entries.values())
    if not path.exists():
        return NEW_CONFIG + indent(added, "  ")
    before = read_yaml(path)
    if not (isinstance(before, dict) and isinstance(before.get("datasets"), dict)):
        raise InputError(f"{path} already exists, and has no datasets. Choose another folder.")
    for name in entries.keys() & set(map(str, before["datasets"])):
        raise InputError(f"{path} has a dataset '{name}' already. Give another with --name.")
    text = path.read_text(encoding="utf-8-sig", errors="replace").rstrip("\n") + "\n"
    if block := _DATASETS.search(text):
        margin = re.findall(r"^( +)[^#\s]", block[0], re.MULTILINE)[0]
        text = f"{text[: block.end()]}\n{indent(added, margin)}{text[block.end() :]}"
    datasets = before["datasets"] | yaml.safe_load(added)
    if not _reads_as(text, before | {"datasets": datasets}):
        raise InputError(
            f"Cannot add to {path} as it is laid out. Put this under `datasets`:\n{added}"
        )
    return re.sub(r"^format: *1\b", f"format: {FORMAT_VERSION}", text, flags=re.MULTILINE)


def _reads_as(text: str, expected: object) -> bool:
    try:
        return bool(yaml.safe_load(text) == expected)
    except yaml.YAMLError:
        return False
