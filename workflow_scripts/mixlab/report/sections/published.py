"""A paper's printed figures beside ours."""

from collections.abc import Iterator

import pandas as pd

from mixlab.analysis.dataset import DatasetAnalysis
from mixlab.analysis.reproduction import agrees
from mixlab.report.exhibits import Exhibit, Listing, Paragraph
from mixlab.report.wording import listed


def published(analysis: DatasetAnalysis) -> Iterator[Exhibit]:
    if not analysis.protocol.published:
        return
    table, same = _read(analysis)
    compared = table["ours"].notna()
    yield Paragraph(
        "Open a source to see each pair. Where they differ and the cause is known, a note gives it."
    )
    tallies = pd.DataFrame({"same": same, "of": compared}).groupby(table["source"]).transform("sum")
    notes = table["note"].dropna()
    view = table.rename(columns={"difference": "gap"}).assign(
        source=[
            f"The paper's {source}" + (f": {matches} of {count} match" if count else "")
            for source, (matches, count) in zip(table["source"], tallies.to_numpy(), strict=True)
        ],
        quantity=table["quantity"].str.replace("_", " "),
        gap=table["difference"].astype(object).mask(same, "match"),
        note=notes.mask(notes == notes.groupby(table["source"]).shift(), "As above."),
    )
    caption = f"On the paper's own split, seed {analysis.seed}, unless another is named."
    title = "Published figures against ours"
    yield Listing("reproduction", title, caption, table, view, mixed=True, split_by="source")


def tally(analysis: DatasetAnalysis) -> str:
    """Counted apart, or the many figures that describe the table would hide the models'."""
    table, same = _read(analysis)
    compared, modelled = table["ours"].notna(), table["model"].notna()
    kinds = {"models": compared & modelled, "table": compared & ~modelled}
    counts = [
        f"{same[rows].sum()} of {rows.sum()} about its {kind}"
        for kind, rows in kinds.items()
        if rows.any()
    ]
    text = f"Of the paper's figures, {listed(counts or ['none'])} match ours to the last digit."
    causes = table.loc[compared & ~same, "note"].fillna("").value_counts(normalize=True)
    if len(causes) and causes.index[0] and causes.iloc[0] > 0.5:
        text += f" Most differences have one note: “{causes.index[0]}”"
    if not compared.all():
        text += f" We have none to set beside {(~compared).sum()} more."
    return text


def _read(analysis: DatasetAnalysis) -> tuple[pd.DataFrame, pd.Series]:
    """The table, whose columns may mix words and figures, and whether each pair agrees."""
    file = analysis.results.folder / "reproduction.csv"
    # As text, since 0.90 is printed to more digits than 0.9.
    texts = pd.read_csv(file, usecols=["published", "ours"], dtype=object, keep_default_na=False)
    figures = {name: pd.Series(map(_figure, texts[name]), dtype=object) for name in texts}
    same = pd.Series(map(agrees, texts["published"], figures["ours"]))
    return analysis.results.read("reproduction").assign(**figures), same


def _figure(text: str) -> float | str | None:
    try:
        return float(text)
    except ValueError:
        return text or None
