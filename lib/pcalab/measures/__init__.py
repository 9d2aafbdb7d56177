"""Measurements that both the lessons' figures and their checks need."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Spectrum(NamedTuple):
    variances: np.ndarray  # Largest first.
    axes: np.ndarray  # One in each row.


def spectrum(X: ArrayLike, centre: bool = True) -> Spectrum:
    """A table's principal axes, and its variances along them. A stack of tables gives a stack of each."""
    table = np.asarray(X, float)
    _, singular_values, axes = np.linalg.svd(table - centre * table.mean(-2, keepdims=True), full_matrices=False)
    return Spectrum(singular_values**2 / (table.shape[-2] - 1), axes)


def degrees_from(cosines: ArrayLike) -> np.ndarray:
    return np.asarray(np.degrees(np.arccos(np.clip(cosines, -1, 1))))


def angle(first: np.ndarray, second: np.ndarray) -> float:
    """The angle between two lines, from 0 to 90 degrees."""
    cosine = abs(first @ second) / (np.linalg.norm(first) * np.linalg.norm(second))
    return float(degrees_from(cosine))


def best_cut(values: np.ndarray, in_class: np.ndarray) -> tuple[float, float]:
    """The accuracy, averaged over two classes, of the best single cut along `values`, and where that cut is."""
    order = np.argsort(values)
    values, in_class = values[order], in_class[order]
    lead = np.abs(np.cumsum(in_class) / in_class.sum() - np.cumsum(~in_class) / (~in_class).sum())[:-1]
    # A cut cannot fall between values that differ only by round-off.
    lead[np.diff(values) <= 1e-9 * np.ptp(values)] = 0
    best = int(np.argmax(lead))
    return float(0.5 + lead[best] / 2), float(values[best : best + 2].mean())


def components_for(variances: np.ndarray, target: float) -> int:
    """How many components a variance target below 1 keeps."""
    return int(np.searchsorted(np.cumsum(variances), target * variances.sum())) + 1
