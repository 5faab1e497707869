"""Columns that say where a row comes from, or nothing at all."""

import pandas as pd

from mixlab.concrete.kinds import Kind
from mixlab.proposing import vocabulary
from mixlab.proposing.draft import FEW_LEVELS, Draft, Guess
from mixlab.reading.sheet import Sheet

_DATE = r"(\d{1,4}[./ -]+(\d\d?|[^\W\d]{3,9})|[^\W\d]{3,9}\.? \d\d?)[.,/ -]+\d{2,4}([ T].*)?"
MAX_CATEGORIES = 100
FEW_KINDS = 5
LONGEST_EXPOSURE = 200  # years


def study_column(sheet: Sheet, names: list[str]) -> str | None:
    """Of the columns named like a study's, the one that tells the most sources apart."""
    named = [n for n in names if vocabulary.is_study(n) and sheet.column(n).filled.any()]
    return max(named, key=lambda name: sheet.cells[name].nunique(), default=None)


def label_guess(draft: Draft, name: str) -> Guess | None:
    reason = _by_place(draft, name) or _by_name(draft, name) or _by_values(draft, name)
    return Guess(Kind.other, reason) if reason else None


def marks_who_filled_it_in(draft: Draft, name: str) -> Guess | None:
    filled, cells = draft.sheet.column(name).filled, draft.frame[name]
    if len(filled) > FEW_LEVELS and not filled.all() and cells[filled].nunique(dropna=False) == 1:
        return Guess(Kind.other, "it has one value or none, so it only marks who filled it in")
    return None


def _by_place(draft: Draft, name: str) -> str | None:
    sheet, filled = draft.sheet, draft.sheet.column(name).filled
    # An ingredient that no mix uses is a column of zeros, however they are written.
    if not filled.any() and not (vocabulary.role_of(name) and sheet.column(name).dashed.any()):
        return "it is empty"
    if name in sheet.unnamed:
        return "it has no header"
    beside = name in sheet.aside and filled.mean() < 0.5 and not vocabulary.role_of(name)
    return "it stands beside the table" if beside else None


def _by_name(draft: Draft, name: str) -> str | None:
    if vocabulary.is_study(name):
        return "it names the study"
    if vocabulary.is_id(name) and not _names_kinds_of_specimen(draft, name):
        return "it is an id"
    is_exposure = vocabulary.words(name) == "year" and 0 < _usual(draft, name) < LONGEST_EXPOSURE
    if vocabulary.is_remark(name) and not is_exposure:
        return "it holds notes or dates"
    return None


def _names_kinds_of_specimen(draft: Draft, name: str) -> bool:
    """Such as `cube` and `cylinder` under `Specimen`."""
    labels = pd.Series(draft.frame[name].dropna().unique(), dtype=str)
    are_words = labels.str.fullmatch(r"\D{3,}").all() and len(labels) <= FEW_KINDS
    return vocabulary.is_specimen_form(name) and bool(are_words)


def _usual(draft: Draft, name: str) -> float:
    return draft.usual(name) if name in draft.numeric else 0


def _by_values(draft: Draft, name: str) -> str | None:
    column = draft.frame[name]
    values = column.dropna()
    if name in draft.numeric:
        is_quantity = name in draft.units or vocabulary.role_of(name) or draft.frame.shape[1] == 2
        return "it numbers the rows" if not is_quantity and _counts_rows(values) else None
    distinct = values.unique()
    if pd.Series(distinct, dtype=str).str.fullmatch(_DATE).mean() > 0.5:
        return "it holds notes or dates"
    if len(distinct) > min(max(FEW_LEVELS, len(column) / 2), MAX_CATEGORIES):
        return "it has too many labels to be a category"
    return None


def _counts_rows(values: pd.Series) -> bool:
    if len(values) <= FEW_LEVELS or (values % 1 != 0).any():
        return False
    return bool((values.sort_values().diff() == 1).mean() > 0.8)
