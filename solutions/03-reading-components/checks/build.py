"""Unit 03, Build: loadings, the bootstrap and whitening."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from pcagrader.checking.compare import same_numbers
from pcagrader.checking.functions import Case, Function
from pcagrader.checking.mistakes import Mistake, Results
from pcagrader.checking.wording import numbers
from pcagrader.toolkit import random_inputs
from pcagrader.toolkit.scaling_checks import both_divisors, deviation
from pcalab.measures import degrees_from, spectrum
from pcalab.measures.resampling import standardised

from .angles import COSINES, RADIANS, UNCAPPED, same_angles


def _loading_cases(rng: Generator) -> list[Case]:
    return [
        Case("two components", np.array([[0.6, 0.8, 0.0], [-0.48, 0.36, 0.8]]), np.array([25.0, 4.0])),
        *(
            Case(f"{k} by {p} components", random_inputs.directions(rng, k, p), random_inputs.falling(rng, k))
            for k, p in ((4, 4), (1, 5), (3, 7))
        ),
    ]


def _same_loadings(got: Results, want: Results, *_: object) -> str:
    reversed_rows = np.sum(got[0] * want[0], axis=1, keepdims=True) < 0
    return same_numbers(got[0], np.where(reversed_rows, -want[0], want[0]))


LOADINGS = Function(
    id="component_loadings",
    cases=_loading_cases,
    compare=_same_loadings,
    mistakes=[
        Mistake(
            "the plain weights",
            "Some books do call those loadings. Here, multiply each component by the deviation of its scores.",
            [lambda W, v: W],
        ),
        Mistake("the variance for the deviation", "Take its square root.", [lambda W, v: W * v[:, None]]),
        Mistake(
            "dividing by the deviation",
            "That is for whitening. Loadings multiply.",
            [lambda W, v: W / np.sqrt(v)[:, None]],
        ),
        Mistake(
            "components in columns",
            "Many libraries do that. Here, each component stays a row.",
            [lambda W, v: W.T * np.sqrt(v)],
        ),
        Mistake(
            "scaling the columns",
            "Each *row* has its own variance, so stand the square roots in a column.",
            [lambda W, v: W * np.sqrt(v)],
        ),
        Mistake(
            "shares for variances", "Do not divide by the total.", [lambda W, v: W * np.sqrt(v / v.sum())[:, None]]
        ),
        Mistake(
            "dropping the signs",
            "A whole component may be reversed, but within it the signs matter.",
            symptom=lambda got, W, v: np.allclose(got, np.abs(W) * np.sqrt(v)[:, None]),
        ),
    ],
    hints=(
        "Row j of the result is row j of `components`, times one number.",
        "That number is the square root of `variances[j]`.",
        "`np.sqrt(variances)[:, None]` has shape `(k, 1)`, so it multiplies each row by its own entry.",
    ),
    why="A weight says only which way a component points. The deviation adds how far the data spreads that way.",
)


def _swing_cases(rng: Generator) -> list[Case]:
    def case(about: str, X: np.ndarray, rounds: int, k: int) -> Case:
        return Case(about, X, rng.integers(len(X), size=(rounds, len(X))), k)

    small = random_inputs.UNSORTED_BY_EIG
    return [
        Case("a small table", small, np.array([[0, 0, 2, 3, 4, 5], [1, 2, 2, 3, 5, 5]]), 1),
        case("a table with clear components", random_inputs.correlated(rng, 30, 4), 5, 2),
        case("a table in mixed units", random_inputs.correlated(rng, 25, 3) * rng.permutation([0.5, 1, 3]), 4, 3),
        case("a nearly round cloud", random_inputs.with_variances(rng, 24, 5, [5, 4.6, 4.2, 3.8, 3.4]), 12, 4),
        Case(
            "resamples that only reorder the rows",
            small,
            np.array([np.roll(range(6), by) for by in range(6)]),
            3,
            remark=UNCAPPED,
        ),
    ]


def _cosines(
    X: np.ndarray, resamples: np.ndarray, k: int, centre: bool = True, base: np.ndarray | None = None
) -> np.ndarray:
    original = spectrum(X if base is None else base, centre).axes[:k]
    return np.abs([np.sum(original * spectrum(X[rows], centre).axes[:k], axis=1) for rows in resamples])


def _swings_of(axes: Callable[[np.ndarray], np.ndarray]) -> Callable[..., np.ndarray]:
    """An imitation that takes the rows of `axes(table)` for a table's components."""
    return lambda X, resamples, k: degrees_from(
        np.abs(np.sum(axes(X) * np.array([axes(X[rows]) for rows in resamples]), axis=2)[:, :k])
    )


def _nearest_swings(X: np.ndarray, resamples: np.ndarray, k: int) -> np.ndarray:
    original = spectrum(X).axes[:k]
    return degrees_from([np.abs(original @ spectrum(X[rows]).axes[:k].T).max(axis=1) for rows in resamples])


AXIS_SWINGS = Function(
    id="axis_swings",
    points=3,
    cases=_swing_cases,
    compare=same_angles,
    mistakes=[
        Mistake(*RADIANS, [lambda *given: np.radians(degrees_from(_cosines(*given)))]),
        Mistake(*COSINES, [_cosines]),
        Mistake(
            "a reversed sign counted as a swing",
            "An angle near 180° is the same line. Take the absolute value of each dot product.",
            symptom=lambda got, *_: (got > 90.1).any(),
        ),
        Mistake(
            "never centring",
            "Centre each table before its SVD.",
            [lambda X, rows, k: degrees_from(_cosines(X, rows, k, centre=False))],
        ),
        Mistake(
            "centring the resamples on the whole table's mean",
            "A resample stands for a new table, with a mean of its own.",
            [lambda X, rows, k: degrees_from(_cosines(X - X.mean(axis=0), rows, k, centre=False))],
        ),
        Mistake(
            "comparing with the first resample",
            "Compare with the components of the whole table.",
            [lambda X, rows, k: degrees_from(_cosines(X, rows, k, base=X[rows[0]]))],
        ),
        Mistake(
            "smallest first",
            "`eigh` puts the smallest component first. Reverse its order.",
            [_swings_of(lambda X: spectrum(X).axes[::-1])],
        ),
        Mistake(
            "rows mixed up with columns",
            "`eigh` returns components as *columns*, and the SVD's `Vt` holds them as *rows*.",
            [
                _swings_of(lambda X: np.linalg.eigh(np.cov(X.T))[1][:, ::-1]),
                _swings_of(lambda X: np.linalg.eigh(np.cov(X.T))[1][::-1]),
                _swings_of(lambda X: np.linalg.svd(X - X.mean(axis=0), full_matrices=False)[2].T),
            ],
        ),
        Mistake(
            "scaling the columns too",
            "Whether to standardise is the caller's choice. Here, only centre.",
            [_swings_of(lambda X: spectrum(standardised(X)).axes)],
        ),
        Mistake(
            "pairing each component with its nearest",
            "Pair them in order. When two swap places, that is a swing.",
            [_nearest_swings],
        ),
        Mistake(
            "one round in each column",
            "Each resample should be a row.",
            [lambda *given: degrees_from(_cosines(*given)).T],
        ),
        Mistake(
            "a summary of the rounds",
            "Return every resample's angles.",
            symptom=lambda got, X, rows, k: got.shape == (k,),
        ),
        Mistake(
            "returning every component",
            "Keep only the first k.",
            [lambda X, rows, k: degrees_from(_cosines(X, rows, X.shape[1]))],
        ),
    ],
    hints=(
        "You need the first k components of many tables, so write a small helper for that.",
        (
            "For each `rows` in `resamples`, call it on `X[rows]`. `np.sum(A * B, axis=1)` gives the dot products "
            "of matching rows."
        ),
        "Then, in order: `np.abs`, `np.minimum(…, 1)`, `np.arccos`, `np.degrees`.",
    ),
    why=(
        "The absolute value makes it an angle between lines, so a component that merely comes back reversed has "
        "not swung at all."
    ),
)


def _whiten_cases(rng: Generator) -> list[Case]:
    def table(n: int, p: int, variances: list[float]) -> np.ndarray:
        # Fixed axes, since random ones could lie so near the features' that any whitening would pass for PCA's.
        X = random_inputs.with_variances(np.random.default_rng(1), n, p, variances)
        return rng.permutation(X) * rng.uniform(1, 2)

    redundant = table(12, 4, [20, 9, 4])
    return [
        Case("a small table", np.array([[1.0, 10.0], [2.0, 14.0], [6.0, 15.0], [3.0, 9.0]])),
        Case("a table of `uint8` pixels", random_inputs.as_bytes(random_inputs.UNSORTED_BY_EIG)),
        Case("a tall table", random_inputs.correlated(rng, 30, 4)),
        Case("a table with one very quiet component", table(20, 3, [4e5, 900, 8e-4])),
        Case("a table in tiny units", 1e-6 * table(15, 3, [9, 5, 2])),
        Case("a table with a component just below the limit", table(20, 3, [4e5, 900, 4e-6])),
        Case("a table with one redundant column", redundant),
        # Its rounding error is large too, so no fixed threshold can tell that from variance.
        Case("a table of huge numbers with one redundant column", redundant * 1e14),
    ]


def _rescaled(X: np.ndarray, power: float) -> np.ndarray:
    """The scores over a power of their variances, with zeros where there is no variance."""
    variances, axes = spectrum(X)
    live = variances > 1e-10 * variances[0]
    return np.asarray((X - X.mean(axis=0)) @ axes.T * live / np.where(live, variances, 1) ** power)


def _either_kind(power: float = 0.5, factor: Callable[[int], float] = lambda n: 1) -> list[Callable[..., np.ndarray]]:
    """An imitation as PCA whitening, and as ZCA. `factor` takes the number of rows."""

    def imitation(X: np.ndarray) -> np.ndarray:
        return _rescaled(X, power) * factor(len(X))

    return [imitation, lambda X: imitation(X) @ spectrum(X).axes]


def _is_redundant(X: np.ndarray) -> bool:
    variances = spectrum(X).variances
    return bool(variances[-1] < 1e-10 * variances[0])


def _same_whitening(got: Results, want: Results, X: np.ndarray) -> str:
    """PCA's white table, with its columns in any order and with any signs, or ZCA's."""
    if failing := _not_white(got[0], want[0][:, want[0].any(axis=0)]):
        return failing
    return "" if _is_pca_or_zca(got[0], X) else "the columns should be the rescaled scores, or those turned back by ZCA"


def _is_pca_or_zca(white: np.ndarray, X: np.ndarray) -> bool:
    scores = _rescaled(X, 0.5)
    live = scores.any(axis=0)
    turn = scores[:, live].T @ white / (len(X) - 1)
    return bool((np.abs(turn).max(axis=1) > 0.999).all() or np.allclose(turn, spectrum(X).axes[live], atol=0.01))


def _is_white_otherwise(white: np.ndarray, X: np.ndarray) -> bool:
    scores = _rescaled(X, 0.5)
    return not _not_white(white, scores[:, scores.any(axis=0)]) and not _is_pca_or_zca(white, X)


def _damped(white: np.ndarray, X: np.ndarray) -> bool:
    """Whether the variances fall short of 1 on a table that a fixed guard would spoil."""
    variances = spectrum(X).variances
    if _is_redundant(X):
        return bool(np.abs(white).max() < 1e3 and not np.isclose(np.sum(white**2) / (len(X) - 1), X.shape[1], 1e-3))
    return bool(variances[0] < 1e-10 and white.var(axis=0, ddof=1).max() < 1)


def _not_white(white: np.ndarray, scores: np.ndarray) -> str:
    if not np.isfinite(white).all():
        return "the result should hold no `nan` or `inf`"
    turn = scores.T @ white / (len(white) - 1)
    if np.abs(white - scores @ turn).max() > 1e-3:
        return (
            "each column should be a weighted sum of the centred features, leaving out any component with no variance"
        )
    if np.abs(turn @ turn.T - np.eye(len(turn))).max() > 1e-3:
        return (
            "the columns should be uncorrelated, with variance 1, and their covariance matrix is "
            f"`{numbers(np.cov(white.T))}`"
        )
    return ""


WHITEN = Function(
    id="whiten",
    points=3,
    cases=_whiten_cases,
    compare=_same_whitening,
    mistakes=[
        Mistake("the scores, not yet whitened", "Divide each column by its deviation.", _either_kind(power=0)),
        Mistake("dividing by the variance", "Divide by its square root.", _either_kind(power=1)),
        Mistake("multiplying by the deviation", "That makes loadings. Whitening divides.", _either_kind(power=-0.5)),
        Mistake(
            "no sample-count factor",
            "The columns of U have length 1, not variance 1. A deviation is a singular value over √(n − 1).",
            _either_kind(factor=lambda n: (n - 1) ** -0.5),
        ),
        Mistake("dividing by n", "Variances divide by n − 1.", _either_kind(factor=lambda n: (n / (n - 1)) ** 0.5)),
        Mistake(
            "standardising",
            "That leaves the columns correlated. Rescale the *scores*.",
            both_divisors(lambda X, ddof: (X - X.mean(axis=0)) / deviation(X, ddof)),
        ),
        Mistake(
            "never centring",
            "Subtract the mean before the SVD, and project the centred rows.",
            symptom=lambda got, X: not _is_redundant(X) and np.abs(got.mean(axis=0)).max() > 0.01,
        ),
        Mistake(
            "whitening along other axes",
            "The columns are white, but they are not the components'. Find the PCA of the centred table, unscaled.",
            symptom=_is_white_otherwise,
            needs_right_shape=True,
        ),
        Mistake(
            "a fixed small number as a guard",
            "In small units, real variances are smaller still. Add nothing, and compare each with the *largest*.",
            symptom=_damped,
            needs_right_shape=True,
        ),
        Mistake(
            "dropping the empty component",
            "Keep its column, and fill it with zeros.",
            symptom=lambda got, X: _is_redundant(X) and got.shape == (len(X), X.shape[1] - 1),
        ),
        Mistake(
            "silencing a real component",
            "A quiet component is whitened like any other. Zeros are only for those below 10⁻¹⁰ times the largest.",
            symptom=lambda got, X: not _is_redundant(X) and np.linalg.matrix_rank(got, tol=1e-6) < X.shape[1],
        ),
        Mistake(
            "dividing by a zero variance",
            ("One component of this table has a *variance* below 10⁻¹⁰ times the largest, so make its scores zeros."),
            symptom=lambda got, X: _is_redundant(X) and not np.sum(got**2) < (len(X) - 1) * (X.shape[1] - 1) + 1e-6,
            needs_right_shape=True,
        ),
    ],
    hints=(
        "Start as `fit_pca` did: centre, take the SVD, and work out the variances and the scores.",
        "Divide each column of scores by the square root of its variance.",
        "Let `live = variances >= 1e-10 * variances[0]`. Start from a table of zeros, and fill in only `[:, live]`.",
    ),
    why=(
        "Scores are uncorrelated already, so only their sizes need mending. Dividing by infinity is a short way to "
        "get the zeros. For ZCA, multiply the result by `components`."
    ),
)

EXERCISES = [LOADINGS, AXIS_SWINGS, WHITEN]
