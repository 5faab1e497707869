"""Where things are: the installed workflow, and a project's files relative to its folder."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the workflow inside the package; a checkout has it at the top.
WORKFLOW = PACKAGE / "_workflow" if (PACKAGE / "_workflow").is_dir() else PACKAGE.parents[1]

CONFIG = Path("config/config.yaml")
RESULTS = Path("results")
REPORT = RESULTS / "report.html"
PREDICTOR = "predictor.skops"  # in a dataset's folder of results
LOGS = Path("logs")
CHECKPOINTS = Path("checkpoints")
STATE = Path(".mixlab")

# Stamped on everything that users keep: config, results, models and MLflow runs.
FORMAT_VERSION = 2
