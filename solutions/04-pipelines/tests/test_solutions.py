"""Unit 04: its solutions are held to other libraries, and to known truths."""

import numpy as np
from numpy.testing import assert_allclose

from helpers.real import reference


def test_iterated_pca_recovers_a_table_of_low_rank():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(40, 2)) @ rng.normal(size=(2, 12)) + 5
    assert_allclose(reference("fill_by_pca")(np.where(rng.random(X.shape) < 0.1, np.nan, X), 2, 300), X, atol=1e-5)
