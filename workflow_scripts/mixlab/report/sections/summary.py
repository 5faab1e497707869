"""What a reader needs first: the best model, its error, and how sure that is."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from mixlab.analysis.dataset import DatasetAnalysis
from mixlab.analysis.differences import BETTER, TIED, UNTESTED, WORSE
from mixlab.config.recipe import RECOMMENDED
from mixlab.data.notices import counted, plural
from mixlab.figures.text import fixed, number
from mixlab.report.exhibits import KeyFigure, Paragraph
from mixlab.report.sections.published import tally
from mixlab.report.wording import amount, listed, over

SYNTHETIC = (
    "These data are synthetic: they were generated, not measured. They show the analysis at work, "
    "and say nothing about real measurements."
)
HELD_OUT = {
    "row": "rows held out at random",
    "mix": "mixes that it has never seen",
    "study": "studies that it has never seen",
}


def key_figures(analysis: DatasetAnalysis) -> list[KeyFigure]:
    best, schema = analysis.leaderboard.iloc[0], analysis.schema
    count = len(analysis.labels)
    chosen = f"of {count}, by cross-validation" if count > 1 else "the only one that was run"
    sure = f"too few test {plural(analysis.protocol.independent_unit)} for an interval"
    if pd.notna(best["test_rmse_low"]):
        sure = f"95% interval {number(best['test_rmse_low'])} to {number(best['test_rmse_high'])}"
    return [
        KeyFigure("Best model", analysis.labels[analysis.best], chosen),
        KeyFigure("Test RMSE", amount(best["test_rmse"], schema), sure),
        KeyFigure("Test R²", fixed(best["test_r2"], 3), f"MAE {amount(best['test_mae'], schema)}"),
        KeyFigure(
            f"{analysis.level:.0%} prediction interval",
            f"± {amount(best['interval_width'] / 2, schema)}",
            f"on average; held {best['coverage']:.0%} of test rows",
        ),
    ]


def summary(analysis: DatasetAnalysis) -> Iterator[Paragraph]:
    protocol, best = analysis.protocol, analysis.leaderboard.iloc[0]
    if protocol.synthetic:
        yield Paragraph(SYNTHETIC, caution=True)
    held_out = HELD_OUT[protocol.split]
    if not analysis.schema.of_mixes():
        held_out = held_out.replace("mixes", "combinations of inputs (called mixes here)")
    own = ", the paper's own split" if protocol.published else ""
    yield Paragraph(
        f"The best model, {analysis.labels[analysis.best]}, predicts {analysis.schema.target} with "
        f"an RMSE of {amount(best['test_rmse'], analysis.schema)} for {held_out} "
        f"({over(protocol.headline_seeds)}{own}). {_verdicts(analysis)}"
    )
    yield from _easy_test_rows(analysis)
    if protocol.published:
        yield Paragraph(tally(analysis))
    if protocol.split == "row" and (share := _mixes_seen(analysis)):
        yield Paragraph(
            f"The split is by row, which flatters the models: {share:.0%} of the test rows belong "
            "to a mix that is in the training rows too. Expect larger errors on a new mix.",
            caution=True,
        )


def _verdicts(analysis: DatasetAnalysis) -> str:
    """Which models the test rows can tell from the best."""
    board, unit = analysis.leaderboard, analysis.protocol.independent_unit
    names = board["model"].map(analysis.labels).groupby(board["verdict"]).agg(list)
    sentences = {
        TIED: "On the test rows it cannot be told apart from {}.",
        WORSE: "It is clearly better than {}.",
        BETTER: "{} did clearly better on the test rows, but test scores do not choose the best.",
        UNTESTED: f"With {counted(board['groups'].iloc[0], unit)} in the test rows, "
        "it cannot be told apart from {}.",
    }
    return " ".join(text.format(listed(names[v])) for v, text in sentences.items() if v in names)


def _easy_test_rows(analysis: DatasetAnalysis) -> Iterator[Paragraph]:
    """An interval from resampling the test rows knows nothing of hard rows that they missed."""
    if not analysis.protocol.has_predictor:
        return
    split, schema = analysis.protocol.split, analysis.schema
    overall = analysis.results.read("errors").set_index("new")["rmse"].get(split, np.nan)
    test = analysis.leaderboard.set_index("model").loc[RECOMMENDED]
    if overall > test["test_rmse_high"]:
        yield Paragraph(
            f"These test rows may be easier than most. Cross-validated on every {split}, the "
            f"RMSE of {analysis.labels[RECOMMENDED]} is {amount(overall, schema)}, against "
            f"{amount(test['test_rmse'], schema)} on the test rows. Plan on the larger.",
            caution=True,
        )


def _mixes_seen(analysis: DatasetAnalysis) -> float:
    mixes, split = analysis.table.mixes.to_numpy(), analysis.split
    return float(np.isin(mixes[split.test], mixes[split.train]).mean())
