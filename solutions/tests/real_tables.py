"""Tables on which solutions are held to scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pcalab import data

TABLES = {
    "penguins": data.penguins()[0].to_numpy(),
    "wine": data.red_wine().to_numpy(),
    "wide": np.random.default_rng(0).normal(3, 2, (9, 14)),
}


on_each_table = pytest.mark.parametrize("X", TABLES.values(), ids=TABLES)


def same_axes(mine, theirs):
    assert_allclose(np.abs(np.atleast_2d(mine) @ theirs.T), np.eye(len(theirs)), atol=1e-7)
