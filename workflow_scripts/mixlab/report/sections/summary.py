"""What a reader needs first: the best model, its error, and how sure that is."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from mixlab.analysis.differences import BETTER, TIED, UNTESTED, WORSE
from mixlab.analysis.findings import Findings
from mixlab.config.recipe import RECOMMENDED
from mixlab.figures.text import fixed, number
from mixlab.report.exhibits import KeyFigure, Paragraph
from mixlab.report.sections.published import tally
from mixlab.report.wording import amount, counted, listed, over, plural

HELD_OUT = {
    "row": "rows held out at random",
    "mix": "mixes that it has never seen",
    "study": "studies that it has never seen",
}


def key_figures(findings: Findings) -> list[KeyFigure]:
    best, schema = findings.leaderboard.iloc[0], findings.schema
    count = len(findings.labels)
    chosen = f"of {count}, by cross-validation" if count > 1 else "the only one that was run"
    sure = f"too few test {plural(findings.protocol.independent_unit)} for an interval"
    if pd.notna(best["test_rmse_low"]):
        sure = f"95% interval {number(best['test_rmse_low'])} to {number(best['test_rmse_high'])}"
    return [
        KeyFigure("Best model", findings.labels[findings.best], chosen),
        KeyFigure("Test RMSE", amount(best["test_rmse"], schema), sure),
        KeyFigure("Test R²", fixed(best["test_r2"], 3), f"MAE {amount(best['test_mae'], schema)}"),
        KeyFigure(
            f"{findings.protocol.interval:.0%} prediction interval",
            f"± {amount(best['interval_width'] / 2, schema)}",
            f"on average; held {best['coverage']:.0%} of test rows",
        ),
    ]


def summary(findings: Findings) -> Iterator[Paragraph]:
    protocol, best = findings.protocol, findings.leaderboard.iloc[0]
    if protocol.synthetic:
        yield Paragraph(
            "These data are synthetic: they were generated, not measured. They show the analysis "
            "at work, and say nothing about real measurements.",
            caution=True,
        )
    held_out = HELD_OUT[protocol.split]
    if not findings.schema.about_concrete():
        held_out = held_out.replace("mixes", "combinations of inputs (called mixes here)")
    own = ", the paper's own split" if protocol.published else ""
    yield Paragraph(
        f"The best model, {findings.labels[findings.best]}, predicts {findings.schema.target} with "
        f"an RMSE of {amount(best['test_rmse'], findings.schema)} for {held_out} "
        f"({over(protocol.headline_seeds)}{own}). {_verdicts(findings)}"
    )
    yield from _easy_test_rows(findings)
    if protocol.published:
        yield Paragraph(tally(findings))
    if protocol.split == "row" and (share := _mixes_seen(findings)):
        yield Paragraph(
            f"The split is by row, which flatters the models: {share:.0%} of the test rows belong "
            "to a mix that is in the training rows too. Expect larger errors on a new mix.",
            caution=True,
        )


def _verdicts(findings: Findings) -> str:
    """Which models the test rows can tell from the best."""
    board, unit = findings.leaderboard, findings.protocol.independent_unit
    names = board["model"].map(findings.labels).groupby(board["verdict"]).agg(list)
    sentences = {
        TIED: "On the test rows it cannot be told apart from {}.",
        WORSE: "It is clearly better than {}.",
        BETTER: "{} did clearly better on the test rows, but test scores do not choose the best.",
        UNTESTED: f"With {counted(board['groups'].iloc[0], unit)} in the test rows, "
        "it cannot be told apart from {}.",
    }
    return " ".join(text.format(listed(names[v])) for v, text in sentences.items() if v in names)


def _easy_test_rows(findings: Findings) -> Iterator[Paragraph]:
    """An interval from resampling the test rows knows nothing of hard rows that they missed."""
    if not findings.protocol.has_predictor:
        return
    split, schema = findings.protocol.split, findings.schema
    overall = findings.results.read("errors").set_index("new")["rmse"].get(split, np.nan)
    test = findings.leaderboard.set_index("model").loc[RECOMMENDED]
    if overall > test["test_rmse_high"]:
        yield Paragraph(
            f"These test rows may be easier than most. Cross-validated on every {split}, the "
            f"RMSE of {findings.labels[RECOMMENDED]} is {amount(overall, schema)}, against "
            f"{amount(test['test_rmse'], schema)} on the test rows. Plan on the larger.",
            caution=True,
        )


def _mixes_seen(findings: Findings) -> float:
    mixes, split = findings.table.mixes.to_numpy(), findings.split
    return float(np.isin(mixes[split.test], mixes[split.train]).mean())
