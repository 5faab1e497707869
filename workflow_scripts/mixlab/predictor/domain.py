"""Where the tested mixes lie: their ranges, and which of them are nearest to a new mix."""

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from mixlab.data.table import Table
from mixlab.models.encoding import Encoder
from mixlab.predictor.remarks import Remarks

NEAREST = 3
# A mix is near the data if it is closer to a tested mix than this share of them are to another.
NEAR = 0.95


class Domain:
    """Distances are over the columns that make a mix, in standard deviations of the table."""

    def __init__(self, table: Table, reference: Table) -> None:
        """A `reference` with more rows than the table spans what the literature knows."""
        self.table, self.reference, schema = table, reference, table.schema
        self._columns = schema.mix_columns() or schema.inputs
        self._mix_of_row = table.exact_mixes.to_numpy()
        self._is_published = len(reference.frame) > len(table.frame)
        # The first row of each mix, under its number in the table.
        self.mixes = table.inputs[~table.exact_mixes.duplicated()]
        usual = reference.inputs if self._is_published else self.mixes
        self._encoder = Encoder().fit(usual[self._columns])
        self._tree = KDTree(self._encoder.transform(self.mixes[self._columns]))
        self.reach = np.inf
        if not self._is_published:
            apart = self._tree.query(self._tree.data, k=2)[0][:, 1]
            self.reach = float(np.quantile(apart, NEAR, method="higher"))

    def nearest_mixes(self, rows: pd.DataFrame, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Each row's distances to the nearest of `mixes`, and their places in it."""
        ranks = list(range(1, min(count, len(self.mixes)) + 1))
        return self._tree.query(self._encoder.transform(rows[self._columns]), k=ranks)

    def closest_tests(self, rows: pd.DataFrame, mixes: np.ndarray) -> np.ndarray:
        """For each of a row's `mixes`, its tested row that is most alike in time and conditions."""
        asked, tested = self._circumstances(rows), self._circumstances(self.table.inputs)
        found = np.empty(mixes.size, dtype=int)
        for mix, places in pd.Series(found).groupby(mixes.ravel()).indices.items():
            tests = np.flatnonzero(self._mix_of_row == mix)
            found[places] = tests[KDTree(tested[tests]).query(asked[places // mixes.shape[1]])[1]]
        return found.reshape(mixes.shape)

    def check_ranges(self, rows: pd.DataFrame, outside: Remarks) -> None:
        for name, column in rows.items():
            values, tested = column.to_numpy(), self.reference.frame[name]
            if not tested.hasnans and not self._is_published:
                outside.add(pd.isna(values), f"No tested row lacks '{name}'.")
            if name in self.table.schema.categorical:
                new = (column.notna() & ~column.isin(tested)).to_numpy()
                outside.add(new, (f"No tested row has '{name}' of '{v}'." for v in values[new]))
                continue
            low, high = tested.min(), tested.max()
            beyond = (values < low) | (values > high)
            span = f"outside the {'known' if self._is_published else 'tested'} {low:g} to {high:g}"
            outside.add(beyond, (f"'{name}' is {v:g}, {span}." for v in values[beyond]))

    def _circumstances(self, rows: pd.DataFrame) -> np.ndarray:
        """Time and conditions as coordinates, in which time counts by its logarithm."""
        schema, coordinates = self.table.schema, [np.zeros(len(rows))]
        for name in filter(None, [schema.time, *schema.conditions]):
            values, tested = rows[name], self.table.frame[name]
            if name in schema.categorical:
                coordinates.append(10.0 * pd.Index(tested.unique()).get_indexer(values))
            elif name == schema.time:
                coordinates.append(np.log(values.fillna(tested.median()).clip(lower=1e-3)))
            else:
                coordinates.append(values.fillna(tested.median()) / (tested.std() or 1))
        return np.nan_to_num(np.column_stack(coordinates))
