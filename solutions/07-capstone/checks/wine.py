"""Pieces of the bundled wine table. The checks use these, whichever file the learner is studying."""

from __future__ import annotations

from functools import cache

import numpy as np
from numpy.random import Generator

from pcalab import data


@cache
def _distinct() -> np.ndarray:
    return np.unique(data.red_wine().to_numpy(float), axis=0)


def sample(rng: Generator, n: int) -> tuple[np.ndarray, np.ndarray]:
    """The measurements and the quality of n wines, no two alike."""
    rows = rng.choice(_distinct(), n, replace=False)
    return rows[:, :-1], rows[:, -1]


def first_few() -> np.ndarray:
    """Fixed acidity, total sulfur dioxide and alcohol of five wines: few enough to show in a message."""
    return _distinct()[100::300, [0, 6, 10]]


def with_gaps(rng: Generator, X: np.ndarray) -> np.ndarray:
    """A gap in every other row, spread evenly over the columns."""
    gappy, rows = X.copy(), np.arange(0, len(X), 2)
    gappy[rows, rng.permutation(len(rows)) % X.shape[1]] = np.nan
    return gappy
