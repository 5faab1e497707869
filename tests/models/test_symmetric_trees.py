import numpy as np
import pytest
from catboost import CatBoostRegressor

from mixlab.models.symmetric_trees import SymmetricTrees


@pytest.mark.parametrize(("column", "levels"), [(1, 50), (None, 50), (1, 2)])
def test_the_arrays_predict_as_catboost_does(column, levels):
    random = np.random.default_rng(0)
    X, new = random.integers(levels, size=(2, 3000, 3)) / 7
    y = np.sin(X[:, 0]) * X[:, 1] + X[:, 2]
    model = CatBoostRegressor(40, depth=5, thread_count=1, verbose=0, allow_writing_files=False)
    values = np.array([-1, 0.1, 2.5, 99])
    curves = SymmetricTrees.of(model.fit(X, y)).curves(new, column, values)
    for place, value in enumerate(values):
        asked = new if column is None else np.where(np.arange(3) == column, value, new)
        np.testing.assert_allclose(curves[:, place], model.predict(asked), atol=1e-9)
