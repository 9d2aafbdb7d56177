"""Components under shuffling and resampling."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from pcalab.measures import degrees_from, spectrum


def standardised(X: ArrayLike) -> np.ndarray:
    """Divides by the n - 1 deviation, as R does, so that the covariance matrix is the correlation matrix."""
    table = np.asarray(X, float)
    return np.asarray((table - table.mean(axis=0)) / table.std(axis=0, ddof=1))


def shuffled_spectra(X: np.ndarray, rounds: int = 200) -> np.ndarray:
    """One row of variances for each copy of X with its columns shuffled separately."""
    rng, centred = np.random.default_rng(0), X - X.mean(axis=0)  # A shuffle leaves a column centred.
    singular = [np.linalg.svd(rng.permuted(centred, axis=0), compute_uv=False) for _ in range(rounds)]
    return np.asarray(np.square(singular) / (len(X) - 1))


def resampled_axes(X: np.ndarray, k: int, rounds: int = 200) -> np.ndarray:
    """The first k components of each bootstrap resample: shape (rounds, k, p)."""
    resamples = np.random.default_rng(0).integers(len(X), size=(rounds, len(X)))
    return np.array([spectrum(X[rows]).axes[:k] for rows in resamples])


def swings(X: np.ndarray, k: int) -> np.ndarray:
    """The angle between each of the first k components and its counterpart in each resample."""
    return degrees_from(np.abs(np.sum(resampled_axes(X, k) * spectrum(X).axes[:k], axis=2)))
