"""Whether a dataset's predictor was fitted on the table as it is now."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from mixlab.errors import InputError
from mixlab.files import file_digest, read_memo
from mixlab.layout import CONFIG, RESULTS

if TYPE_CHECKING:
    import pandas as pd

# In a dataset's folder of results: where its table came from, and what earlier tables gave.
SOURCE, OUTDATED = ".source.json", "outdated"


def saved_source(folder: Path) -> dict[str, Any]:
    """`table`: its fingerprint. `files`: the digests of its config file, then of its data file."""
    return read_memo(folder / SOURCE)


def table_change(tested: "pd.DataFrame", dataset: str, project: Path) -> str | None:
    """What sets the dataset's file apart from these rows. None if nothing, or there is no file."""
    files = saved_source(project / RESULTS / dataset).get("files", {})
    unchanged = files and all(file_digest(project / name) == files[name] for name in files)
    config_file = project / next(iter(files), CONFIG)
    if unchanged or not config_file.is_file():
        return None

    from mixlab.config.loading import read_yaml, validate
    from mixlab.data.loading import load_table

    try:
        settings = read_yaml(config_file) or {}
        entry = validate(settings).datasets.get(dataset) if "datasets" in settings else None
        if not entry or not (project / entry.file).is_file():
            return None
        table = load_table(entry.model_copy(update={"file": project / entry.file}))
    except InputError as error:
        return f"its table can no longer be read ({' '.join(str(error).split())})"
    same = table.schema.target in tested and _same_values(tested, table.frame)
    return None if same else f"{entry.file} has changed since it was fitted"


def _same_values(tested: "pd.DataFrame", now: "pd.DataFrame") -> bool:
    """In the columns that both have. Numbers may have lost their last digit in table.csv."""
    from pandas.testing import assert_frame_equal

    shared = tested.columns.intersection(now.columns)
    try:
        assert_frame_equal(tested[shared], now[shared], check_dtype=False, rtol=1e-12, atol=0)
    except AssertionError:
        return False
    return True
