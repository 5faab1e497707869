"""Sentences about some of a table's rows."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from mixlab.data.notices import quoted


class Remarks:
    """One text for each row, which stays empty while there is nothing to say."""

    def __init__(self, rows: int) -> None:
        self.texts = np.full(rows, "", dtype=object)

    def add(self, where: pd.Series | np.ndarray, sentences: str | Iterable[str]) -> None:
        """Add one sentence to all the rows marked, or one to each of them in turn."""
        if len(places := np.flatnonzero(where)):
            added = sentences if isinstance(sentences, str) else np.array(list(sentences), object)
            before = self.texts[places]
            self.texts[places] = np.where(before == "", before, before + " ") + added

    def add_listing(self, marked: pd.DataFrame, sentence: str) -> None:
        """Add one sentence to each row, in which `{}` lists the columns that mark it."""
        if marked.any(axis=None):
            patterns, of_row = np.unique(marked.to_numpy(bool), axis=0, return_inverse=True)
            texts = np.array([sentence.format(quoted(marked.columns[p])) for p in patterns], object)
            rows = marked.to_numpy(bool).sum(axis=1) > 0
            self.add(rows, texts[of_row][rows])

    def any(self) -> np.ndarray:
        return self.texts != ""
