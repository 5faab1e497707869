"""Where the store is, and keeping the project's own store true to the project's folder.

Nothing here imports MLflow: it runs at every start, even when there is nothing to do.
"""

import os
import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit
from uuid import UUID, uuid4, uuid5

from mixlab.files import digest, write_text
from mixlab.layout import STATE

# MLflow's own default places, so that a bare `mlflow ui` finds the runs.
DATABASE = Path("mlflow.db")
ARTIFACTS = Path("mlruns")
HOME_TAG, PROJECT = "mixlab.artifacts", "mixlab.project"
# MLflow keeps absolute paths in these tables and columns.
PATH_COLUMNS = [
    ("experiments", "artifact_location"),
    ("experiment_tags", "value"),
    ("runs", "artifact_uri"),
    ("logged_models", "artifact_location"),
    ("model_versions", "source"),
    ("model_versions", "storage_location"),
]


def team_uri() -> str | None:
    """The store that the user has named, unless that is the project's own."""
    uri = os.environ.get("MLFLOW_TRACKING_URI") or None
    if uri and Path(uri.removeprefix("sqlite:///")).resolve() == DATABASE.resolve():
        return None
    return uri


def registry_uri() -> str | None:
    """The model registry, if the user has named one apart from the store."""
    return os.environ.get("MLFLOW_REGISTRY_URI") or None


def registry_digest() -> str:
    return digest(redact(registry_uri() or ""))


def sqlite_uri(path: Path) -> str:
    """Of a path in the project. Relative where an address would misread its folder's name."""
    return f"sqlite:///{path if set('?#%') & set(str(path.resolve())) else path.resolve()}"


def require_answer(healthy: bool = False) -> None:
    """Raise at once if nothing answers at a team's address: MLflow would retry for minutes.

    A user who has set MLflow's retries gets those instead.
    """
    uri = team_uri() or ""
    if not uri.startswith("http") or "MLFLOW_HTTP_REQUEST_MAX_RETRIES" in os.environ:
        return
    import requests

    # MLflow has TLS settings of its own, and a server that refuses ours is there all the same.
    with suppress(requests.exceptions.SSLError):
        status = requests.get(f"{uri.rstrip('/')}/health", timeout=30).status_code
        if healthy and status >= 500:
            raise ConnectionError(f"the server answers with status {status}")


def project_id() -> str:
    """Tells projects apart on a team's server. A copy in another folder is another project."""
    if not team_uri():
        return "local"
    token = STATE / "project"
    if not token.exists():
        write_text(token, uuid4().hex)
    return uuid5(UUID(token.read_text()), str(Path.cwd())).hex


def follow_move(project: Path = Path()) -> None:
    """Point a moved or copied store at its own artifacts, and no longer at the original's."""
    if not (project / DATABASE).exists():
        return
    here = (project / ARTIFACTS).resolve().as_uri()
    with closing(sqlite3.connect(project / DATABASE, timeout=30)) as database, database:
        elsewhere = "SELECT DISTINCT value FROM experiment_tags WHERE key = ? AND value != ?"
        for (home,) in database.execute(elsewhere, (HOME_TAG, here)).fetchall():
            for table, column in PATH_COLUMNS:
                database.execute(
                    f"UPDATE {table} SET {column} = :here || substr({column}, length(:home) + 1) "
                    f"WHERE instr({column} || '/', :home || '/') = 1",
                    {"here": here, "home": home},
                )


def redact(text: str) -> str:
    """The text without the credentials that the store's or the registry's address may hold."""
    for password in (urlsplit(uri or "").password for uri in (team_uri(), registry_uri())):
        for secret in {password, unquote(password)} if password else ():
            text = text.replace(secret, "***")
    return re.sub(r"(?<=://)[^/\s]+@", "", text)
