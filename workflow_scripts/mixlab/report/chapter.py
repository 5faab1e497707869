"""Writing one dataset's figures, tables and workbook, and its chapter of the report."""

import base64
import io
import shutil
from collections import Counter
from dataclasses import asdict
from typing import Any

import pandas as pd
from PIL import Image

from mixlab.analysis.dataset import DatasetAnalysis
from mixlab.config.outputs import Outputs
from mixlab.figures.style import save
from mixlab.files import marked, never_formula, write_json, write_text
from mixlab.report.exhibits import Exhibit, Listing, Plot
from mixlab.report.formatting import Printer
from mixlab.report.latex import latex_table
from mixlab.report.page import CHAPTER, FIGURES, TABLES, WORKBOOK
from mixlab.report.sections.comparison import comparison
from mixlab.report.sections.data import data
from mixlab.report.sections.explanations import explanations
from mixlab.report.sections.methods import methods
from mixlab.report.sections.novelty import novelty
from mixlab.report.sections.published import published
from mixlab.report.sections.residuals import residuals
from mixlab.report.sections.stability import stability
from mixlab.report.sections.summary import key_figures, summary
from mixlab.report.sections.tuning import tuning
from mixlab.report.workbook import write_workbook
from mixlab.training.dataset import write_tables

SECTIONS = {
    "Which error applies": novelty,
    "Data": data,
    "Tuning": tuning,
    "Comparison": comparison,
    "Stability": stability,
    "Residuals": residuals,
    "Explanations": explanations,
    "Against the paper": published,
    "Methods": methods,
}
# The dataset's own tables that the workbook holds too.
GATHERED = {
    "comparison": "Tuned models over all seeds, best first by cross-validation",
    "metrics": "Scores of every model, seed, variant and subset",
    "residuals": "Residual statistics of every model, seed, variant and subset",
    "importance": "Mean absolute SHAP value of every model, seed and input",
    "timings": "CPU seconds of one fit",
}
PAGE_ROWS = 300


class Chapter:
    def __init__(self, analysis: DatasetAnalysis, outputs: Outputs) -> None:
        self.analysis, self.outputs = analysis, outputs
        self.folder, self.synthetic = analysis.results.folder, analysis.protocol.synthetic
        self.printer = Printer(analysis.schema, analysis.labels)
        self.numbers: Counter[str] = Counter()
        self.listings: list[Listing] = []

    def write(self) -> None:
        for name in FIGURES, TABLES:
            shutil.rmtree(self.folder / name, ignore_errors=True)
        analysis, protocol = self.analysis, self.analysis.protocol
        sections = {
            title: [self._place(exhibit) for exhibit in section(analysis)]
            for title, section in SECTIONS.items()
        }
        chapter = {
            "name": protocol.name,
            "title": protocol.title,
            "synthetic": self.synthetic,
            "target": analysis.schema.label(analysis.schema.target),
            "rows": len(analysis.table.frame),
            "split": protocol.split,
            "key_figures": [asdict(figure) for figure in key_figures(analysis)],
            "summary": [self._place(paragraph) for paragraph in summary(analysis)],
            "sections": {title: exhibits for title, exhibits in sections.items() if exhibits},
        }
        self._write_workbook()
        write_json(self.folder / CHAPTER, chapter)

    def _place(self, exhibit: Exhibit) -> dict[str, Any]:
        """Write an exhibit's files, and return what the page shows of it."""
        if isinstance(exhibit, Plot):
            return self._about("Figure", exhibit) | self._write_plot(exhibit)
        if isinstance(exhibit, Listing):
            return self._about("Table", exhibit) | self._write_listing(exhibit)
        return {"kind": "Paragraph", **asdict(exhibit)}

    def _about(self, kind: str, exhibit: Plot | Listing) -> dict[str, Any]:
        self.numbers[kind] += 1
        about = {"title": self._title(exhibit), "caption": exhibit.caption}
        return about | {"kind": kind, "number": self.numbers[kind], "folded": exhibit.folded}

    def _title(self, exhibit: Plot | Listing) -> str:
        return f"{exhibit.title} (synthetic data)" if self.synthetic else exhibit.title

    def _write_plot(self, plot: Plot) -> dict[str, Any]:
        file = f"{FIGURES}/{plot.name}.png"
        picture = save(plot.figure, self.folder / file, self.synthetic, self.outputs.vector)
        return {"file": file, **_preview(picture)}

    def _write_listing(self, listing: Listing) -> dict[str, Any]:
        self.listings.append(listing)
        cells = listing.frame.map(never_formula)
        write_tables(self.folder / TABLES, {listing.name: cells}, self.synthetic)
        if self.outputs.latex:
            text = latex_table(
                self.printer(listing.shown, listing.mixed),
                f"{self.analysis.protocol.name}-{listing.name}",
                f"{self._title(listing)}. {listing.caption}",
            )
            write_text(self.folder / TABLES / f"{listing.name}.tex", text)
        parts = {"": listing.shown}
        if key := listing.split_by:
            parts = {
                v: rows.drop(columns=key).dropna(axis=1, how="all")
                for v, rows in listing.shown.groupby(key, sort=False)
            }
        return {
            "file": f"{TABLES}/{listing.name}.csv",
            "parts": [
                {"title": title, "left_out": max(0, len(rows) - PAGE_ROWS)}
                | asdict(self.printer(rows.head(PAGE_ROWS), listing.mixed))
                for title, rows in parts.items()
            ],
        }

    def _write_workbook(self) -> None:
        titles = {listing.name: f"{listing.title}. {listing.caption}" for listing in self.listings}
        sheets = {
            "contents": pd.DataFrame((titles | GATHERED).items(), columns=["sheet", "holds"]),
            **{listing.name: listing.frame for listing in self.listings},
            **{name: self.analysis.results.read(name) for name in GATHERED},
        }
        sheets = {name: marked(frame, self.synthetic) for name, frame in sheets.items()}
        write_workbook(self.folder / WORKBOOK, sheets)


def _preview(picture: Image.Image) -> dict[str, Any]:
    """A copy light enough to embed, and sharp on a dense screen."""
    small, buffer = (
        picture.resize([size * 2 // 3 for size in picture.size], Image.Resampling.HAMMING),
        io.BytesIO(),
    )
    small.save(buffer, "webp", quality=80, method=1)
    return {"image": base64.b64encode(buffer.getvalue()).decode(), "size": small.size}
