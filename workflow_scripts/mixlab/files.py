"""Writing files whole or not at all."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

# How a formula starts, unless all that follows a sign is a number or nothing.
FORMULA = re.compile(r"\s*([=@]|[+-](?![\d.,]*([eE][+-]?\d+)?\Z))")


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a draft path with the same suffix, which replaces `path` once the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{path.name}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def digest(content: str | bytes) -> str:
    data = content.encode() if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:16]


def file_digest(path: Path) -> str | None:
    """Of a file's bytes. None if there is no such file."""
    return digest(path.read_bytes()) if path.is_file() else None


def write_text(path: Path, text: str) -> None:
    with atomic(path) as draft:
        draft.write_text(text, encoding="utf-8")


def write_json(path: Path, content: Any) -> None:
    write_text(path, json.dumps(content, indent=2, ensure_ascii=False) + "\n")


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def read_memo(path: Path) -> dict[str, Any]:
    """A JSON file that we can do without: empty if it is missing, or torn by a power loss."""
    try:
        return read_json(path)
    except (FileNotFoundError, ValueError):
        return {}


def write_csv(path: Path, frame: "pd.DataFrame", synthetic: bool = False) -> None:
    with atomic(path) as draft:
        marked(frame, synthetic).to_csv(draft, index=False)


def marked(frame: "pd.DataFrame", synthetic: bool) -> "pd.DataFrame":
    """A table from synthetic data ends in a column that says so."""
    if synthetic:
        frame = frame.copy()
        frame.insert(frame.shape[1], "data", "synthetic", allow_duplicates=True)
    return frame


def never_formula(cell: object) -> object:
    """A cell for a CSV file that people open: an apostrophe keeps a spreadsheet from running it."""
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def read_csv(path: Path) -> "pd.DataFrame":
    """Read back one of our own tables exactly. Only a blank is missing: "NA" may name a column."""
    import pandas as pd

    return pd.read_csv(
        path,
        keep_default_na=False,
        na_values=[""],
        dtype=dict.fromkeys(["model", "variant", "input"], str),
        usecols=lambda name: name != "data",
    )
