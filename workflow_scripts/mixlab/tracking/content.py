"""What each MLflow run holds, read from results/."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from mixlab.analysis.protocol import Protocol
from mixlab.config.recipe import TUNED
from mixlab.evaluation.metrics import METRICS, describe_residuals, summarise
from mixlab.files import read_csv
from mixlab.training.job import JobResults

# The tag with the fingerprint of the table that a run was made from.
TABLE = "mixlab.table"


@dataclass(frozen=True)
class Content:
    name: str
    # Its place within the dataset. One run of each job is current.
    job: str
    params: dict[str, Any] = field(default_factory=dict)
    tags: dict[str, Any] = field(default_factory=dict)
    # A list is a metric's values step by step.
    metrics: dict[str, float | list[float]] = field(default_factory=dict)
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)
    artifacts: list[Path] = field(default_factory=list)
    predictor: Path | None = None


def job_run(files: Iterable[str]) -> Content:
    artifacts = [Path(file) for file in files]
    job = JobResults(artifacts[0].parent)
    metrics: dict[str, Any] = {"fit_seconds": job.record["fit_seconds"][TUNED]}
    for row in summarise(job.predictions, ["variant", "subset"]).to_dict("records"):
        prefix = "" if row["variant"] == TUNED else re.sub(r"\W", "_", row["variant"]) + "_"
        subset = "cv" if row["subset"] == "oof" else row["subset"]
        names = ("rmse", "r2") if prefix else METRICS
        metrics |= {f"{prefix}{subset}_{name}": row[name] for name in names}
    test = job.predictions.query("variant == @TUNED and subset == 'test'")
    residuals = describe_residuals(test["observed"], test["predicted"])
    metrics |= {f"test_residual_{name}": residuals[name] for name in ("sd", "median", "iqr")}
    metrics["test_coverage"] = test["observed"].between(test["lower"], test["upper"]).mean()
    metrics |= {f"trial_{name}": job.trials[name].tolist() for name in ("mse", "best_mse")}
    parameters = pd.json_normalize(job.parameters[TUNED]).to_dict("records")
    return Content(
        name=f"{job.model}-seed{job.seed}",
        job=f"{job.model}/{job.seed}/job",
        params={"model": job.model, "seed": job.seed, **next(iter(parameters), {})},
        tags={"model": job.model, "seed": job.seed}
        | {f"version.{name}": version for name, version in job.record["versions"].items()},
        metrics=metrics,
        tables={"trials": job.trials} if len(job.trials) else {},
        artifacts=artifacts,
    )


def summary_run(files: Iterable[str], protocol: Protocol) -> Content:
    """The metrics are the report's own leaderboard."""
    artifacts = [Path(file) for file in files]
    names = ("tables/leaderboard", "comparison", "stability")
    tables = {Path(name).name: read_csv(artifacts[0].parent / f"{name}.csv") for name in names}
    board = tables["leaderboard"].set_index("model")
    best, columns = board.index[0], ("cv_rmse", "test_rmse", "test_rmse_sd", "test_r2")
    return Content(
        name="summary",
        job="summary",
        params={
            "best_model": best,
            "chosen_by": "cross-validated RMSE",
            "chosen_over_seeds": protocol.seeds,
            "means_over_seeds": protocol.headline_seeds,
        },
        metrics={f"best_{column}": board.loc[best, column] for column in columns}
        | {f"{m}/{column}": board.loc[m, column] for m in board.index for column in columns},
        tables=tables,
        artifacts=artifacts,
    )


def predictor_run(predictor: str | Path, errors: str | Path) -> Content:
    table = read_csv(Path(errors))
    return Content(
        name="predictor",
        job="predictor",
        metrics={
            f"new_{row['new']}_{name}": row[name]
            for row in table.to_dict("records")
            for name in ("rmse", "r2", "coverage")
        },
        tables={"errors": table},
        predictor=Path(predictor),
    )
