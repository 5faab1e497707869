"""The work of the tracking rules. Each leaves a receipt: a file with the id of its run."""

import sys
from pathlib import Path
from typing import Any

from mixlab.files import read_memo, write_json, write_text
from mixlab.layout import RESULTS
from mixlab.predictor.freshness import saved_source
from mixlab.tracking.content import TABLE, Content
from mixlab.tracking.mirror import Mirror, TrackingError
from mixlab.workflow.plan import Plan
from mixlab.workflow.settings import Settings
from snakemake_logger_plugin_mixlab import FAILED


class Tracker:
    """`fault` says why the store cannot be used, in which case the run goes on without it."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.mirror = plan, Mirror(list(plan.config.datasets))
        self.fault: str | None = None
        self._swept: set[str] = set()

    def take_stock(self, receipts: list[str]) -> list[str]:
        """The receipts to ask for. One whose run is lost is deleted, so that it is made again."""
        # Read first, since another run may be logging while this one looks on.
        held = {path: read_memo(path) for path in map(Path, receipts) if path.exists()}
        try:
            runs = self.mirror.current_runs()
        except TrackingError as error:
            self.fault = str(error)
            print(f"MLflow cannot be reached, so nothing is logged. {error}", file=sys.stderr)
            return []
        for path, receipt in held.items():
            if receipt.get("run_id") not in runs and receipt == read_memo(path):
                path.unlink(missing_ok=True)
        return receipts

    def log(self, content: Content, identity: Settings, output: Any, log: Any) -> None:
        dataset = Path(output[0]).parts[1]
        entry, reading = self.plan.config.datasets[dataset], self.plan.readings[dataset]
        table = saved_source(RESULTS / dataset).get("table")
        tags = {
            TABLE: table or "",
            "budget": self.plan.config.budget_of(dataset),
            "data_fingerprint": reading.rows,
            "data_rows": len(reading.table.frame),
            "data_synthetic": entry.synthetic,
            "data_split": entry.split,
            "data_target": reading.table.schema.target,
        }
        try:
            if dataset not in self._swept:  # a kill or --no-hooks would skip `finish`
                self.mirror.supersede_other_tables({dataset: table})
                self._swept.add(dataset)
            run_id = self.mirror.log(dataset, content, repr(identity), tags)
        except TrackingError as error:
            write_text(Path(log[0]), f"{FAILED}{' '.join(str(error).split())}\n")
            raise TrackingError(f"{FAILED}see {log[0]}") from None
        write_text(Path(log[0]), f"Logged run {run_id}\n")
        write_json(Path(output[0]), {"run_id": run_id})

    def finish(self) -> None:
        """Mark the runs of earlier tables, also those that no job of this run has followed."""
        saved = {name: saved_source(RESULTS / name).get("table") for name in self.plan.datasets}
        try:
            if not self.fault:
                self.mirror.supersede_other_tables(saved)
        except TrackingError as error:
            self.fault = str(error)
