"""Unit 07: twins, scaling, and what a choice of k loses."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from pcagrader.checking.functions import Case, Function
from pcagrader.checking.mistakes import Mistake, Results
from pcagrader.toolkit.axis_checks import first_axis
from pcagrader.toolkit.scaling_checks import FIXED_GUARD, deviation
from pcalab.measures import spectrum

from . import wine

_STAND_INS = (0, -1, 1, -999, 999, -9999, 9999)  # For a gap. Their mean and median are among them.


def _twin_cases(rng: Generator) -> list[Case]:
    def repeated(X: np.ndarray) -> np.ndarray:
        return rng.permutation(np.vstack([X, X[: len(X) // 2], X[:2]]))

    few = wine.first_few()
    near = wine.sample(rng, 9)[0]
    near[1] = near[0] + 1e-4 * (np.arange(11) == 7)  # Density is given to four or five places.
    near[3] = [near[2, 0], *near[2, :0:-1]]  # The same first value, and the same sum.
    near[5] = near[4] + 1e-9 * (np.arange(11) == 10)
    gappy = wine.with_gaps(rng, wine.sample(rng, 12)[0])
    return [
        Case("wines with two pairs of twins", few[[2, 0, 2, 1, 0]]),
        Case("wines with no twins", wine.sample(rng, 7)[0]),
        Case("wines that are nearly twins", repeated(near)),
        Case("twins with gaps", repeated(gappy)),
        Case("a gap beside a zero", np.array([[7.4, np.nan], [7.4, 0], [7.8, 0], [7.4, np.nan], [7.8, np.nan]])),
        Case("gaps in different columns", np.array([[7.4, np.nan], [np.nan, 7.4], [np.nan, np.nan]] * 2)),
        Case("gaps beside 0, ±1, ±999 and ±9999", np.array([[7.4, value] for value in (np.nan, *_STAND_INS, np.nan)])),
        Case("a larger table", repeated(wine.sample(rng, 60)[0])),
    ]


def _together(labels: np.ndarray) -> np.ndarray:
    return labels[:, None] == labels


def _same_groups(got: Results, want: Results, X: np.ndarray) -> str:
    if not np.isfinite(got[0]).all():
        return "every row needs a group number"
    differing = np.argwhere(_together(got[0]) != _together(want[0]))
    if not len(differing):
        return ""
    first, second = differing[0]
    if want[0][first] == want[0][second]:
        return f"rows {first} and {second} are twins, so they should share a number"
    return f"rows {first} and {second} differ, so they should not share a number"


def _matching(X: np.ndarray) -> np.ndarray:
    return ((X[:, None] == X) | (np.isnan(X)[:, None] & np.isnan(X))).all(axis=2)


def _groups_by(*rules: Callable[[np.ndarray], np.ndarray]) -> Callable[..., bool]:
    """The sign of grouping by one of these rules, each of which says whether every pair of rows is together."""
    return lambda labels, X: any(np.array_equal(_together(labels), rule(X)) for rule in rules)


def _filled(labels: np.ndarray, X: np.ndarray) -> bool:
    return any(np.array_equal(_together(labels), _matching(np.nan_to_num(X, nan=value))) for value in _STAND_INS)


def _rounded(labels: np.ndarray, X: np.ndarray) -> bool:
    return any(np.array_equal(_together(labels), _matching(X.round(places))) for places in (1, 2, 3, 6))


TWIN_GROUPS = Function(
    id="twin_groups",
    from_scratch=False,
    cases=_twin_cases,
    compare=_same_groups,
    mistakes=[
        Mistake(
            "gaps that never match",
            "`nan` is not equal to itself. Swap it for a value that no measurement can have, then compare.",
            symptom=_groups_by(lambda X: (X[:, None] == X).all(axis=2) | np.eye(len(X), dtype=bool)),
        ),
        Mistake(
            "gaps taken for numbers",
            "0, −999 or a column's mean could be a real entry. Stand in for gaps with a value that `X` cannot hold.",
            symptom=_filled,
        ),
        Mistake(
            "rows with gaps left out",
            "They need groups too. pandas' `groupby` skips them, unless you pass `dropna=False`.",
            symptom=lambda labels, X: np.isnan(X).any() and np.array_equal(~(labels >= 0), np.isnan(X).any(axis=1)),
        ),
        Mistake(
            "marking the repeats",
            "You say *whether* a row is a repeat. A group number also says *which* rows it goes with.",
            symptom=lambda labels, X: labels.shape == (len(X),) and set(labels) <= {0, 1},
        ),
        Mistake(
            "one entry for each group",
            "Give a number to every row of `X`, the repeats too.",
            symptom=lambda labels, X: len(labels) == len(np.unique(X, axis=0)) < len(X),
        ),
        Mistake(
            "numbering the cells",
            "Without `axis=0`, `np.unique` compares single numbers. Twins are whole rows.",
            symptom=lambda labels, X: labels.size == X.size,
        ),
        Mistake(
            "comparing one column only",
            "Twins agree in every feature.",
            symptom=lambda labels, X: np.array_equal(_together(labels), _matching(X[:, :1])) and len(X) > 5,
        ),
        Mistake(
            "leaving the gaps out of a row",
            "Then it no longer shows which column each value is in. A gap matches only a gap in the same column.",
            symptom=_groups_by(lambda X: _matching(np.take_along_axis(X, np.isnan(X).argsort(kind="stable"), axis=1))),
        ),
        Mistake(
            "rounding before comparing", "Twins agree exactly. A small difference is a difference.", symptom=_rounded
        ),
    ],
    hints=(
        "Make a list of the different rows. A row's place in that list can be its group number.",
        "`np.unique` with `axis=0` lists the different rows, and `return_inverse=True` adds each row's place.",
        "First swap each gap for `np.inf`, which does equal itself: `np.where(np.isnan(X), np.inf, X)`.",
    ),
    why=(
        "Infinity equals itself and no measurement, so it can stand in for a gap. The same idea protects any test in "
        "which rows belong together, such as several visits by one patient: split the groups, and not the rows."
    ),
)


def _clear_after(X: np.ndarray, k: int) -> bool:
    """Whether the first k components are well apart from the rest, so that any method finds the same ones."""
    variances = spectrum(X).variances
    return bool(variances[k - 1] > 1.1 * variances[k])


def _scaled(X: np.ndarray) -> np.ndarray:
    return X / deviation(X)


def _wines(rng: Generator, n: int, is_clear: Callable[[np.ndarray], bool]) -> np.ndarray:
    draws = (wine.sample(rng, n)[0] for _ in range(100))
    return next(X for X in draws if np.ptp(X, axis=0).all() and is_clear(X))


def _grip_cases(rng: Generator) -> list[Case]:
    def wines(n: int, units: np.ndarray) -> np.ndarray:
        return units * _wines(rng, n, lambda X: _clear_after(X * units, 1) and _clear_after(_scaled(X), 1))

    in_grams = np.where(np.isin(np.arange(11), [5, 6]), 1e-3, 1)
    return [
        Case("five wines", wine.first_few()),
        Case("five wines, with one scale reversed", wine.first_few() * [1, -0.1, 1]),
        Case("more columns than rows", wines(8, np.ones(11))),
        Case("wines with sulfur dioxide in grams", wines(40, in_grams)),
        Case("a larger table", wines(150, rng.choice([-1.0, 1.0], 11))),
        Case("five wines in tiny units", 1e-12 * wine.first_few(), remark=FIXED_GUARD),
    ]


def _grips(measure: Callable[[np.ndarray], Any]) -> list[Callable[..., Any]]:
    return [lambda X: (measure(X), measure(_scaled(X)))]


def _grip(X: np.ndarray, centre: bool = True) -> float:
    return float(np.max(first_axis(X, centre) ** 2))


def _eigenvectors(X: np.ndarray) -> np.ndarray:
    return np.linalg.eigh(np.cov(X.T))[1]


def _signed_maximum(raw: np.ndarray, standardised: np.ndarray, X: np.ndarray) -> bool:
    pairs = ((raw, first_axis(X)), (standardised, first_axis(_scaled(X))))
    return all(np.isclose(got, [axis.max() ** 2, axis.min() ** 2], atol=1e-5).any() for got, axis in pairs)


PC1_GRIP = Function(
    id="pc1_grip",
    from_scratch=False,
    cases=_grip_cases,
    returns=("raw", "standardised"),
    mistakes=[
        Mistake("results in the wrong order", "The raw table comes first.", [lambda X: (_grip(_scaled(X)), _grip(X))]),
        Mistake("entries that were not squared", "Only the squares add up to 1.", _grips(lambda X: _grip(X) ** 0.5)),
        Mistake("percent for a fraction", "Return numbers from 0 to 1.", _grips(lambda X: 100 * _grip(X))),
        Mistake(
            "PC1's share of the variance",
            "The grip is about PC1's direction: how much of it belongs to one feature.",
            _grips(lambda X: spectrum(X).variances[0] / spectrum(X).variances.sum()),
        ),
        Mistake(
            "the loudest column's share of the variance",
            "That is related, but takes no account of correlations. Find PC1 first.",
            _grips(lambda X: X.var(axis=0).max() / X.var(axis=0).sum()),
        ),
        Mistake("never centring", "Centre the raw table too.", [lambda X: (_grip(X, centre=False), None)]),
        Mistake("standardising both times", "For `raw`, only centre.", [lambda X: (_grip(_scaled(X)),) * 2]),
        Mistake("never standardising", "The second table needs its own PCA.", [lambda X: (_grip(X),) * 2]),
        Mistake(
            "dividing by the variance",
            "Standardising divides by the standard deviation.",
            [lambda X: (_grip(X), _grip(X / deviation(X, power=2)))],
        ),
        Mistake(
            "reading rows as columns",
            "PC1 is the first *row* of `components_`, or the last *column* of the vectors from `eigh`.",
            [
                *_grips(lambda X: np.max(spectrum(X).axes[:, 0] ** 2)),
                *_grips(lambda X: np.max(_eigenvectors(X)[-1] ** 2)),
            ],
        ),
        Mistake(
            "the last component for the first",
            "`eigh` puts the smallest eigenvalue first.",
            _grips(lambda X: np.max(_eigenvectors(X)[:, 0] ** 2)),
        ),
        Mistake(
            "taking the maximum before squaring",
            "The strongest entry may be negative. Square first.",
            symptom=_signed_maximum,
        ),
    ],
    hints=(
        "You do the same thing to two tables, so write a small helper that finds one table's grip.",
        "`PCA(1).fit(rows).components_[0]` is PC1. Square its entries, and take the largest.",
        "Return your helper's result for `X`, and then for `StandardScaler().fit_transform(X)`.",
    ),
    why=(
        "Squaring removes PC1's arbitrary sign. Dividing by n or by n − 1 makes no difference either, because it "
        "stretches every column alike."
    ),
)


def _kept_cases(rng: Generator) -> list[Case]:
    def standardised(n: int, k: int) -> tuple[np.ndarray, int]:
        Z = _scaled(_wines(rng, n, lambda X: _clear_after(_scaled(X), k)))
        return Z - Z.mean(axis=0), k

    return [
        Case("five wines", wine.first_few(), 1),
        Case("five wines, with every component kept", wine.first_few(), 3),
        Case("more columns than rows", *standardised(8, 2)),
        Case("wines in their own units", _wines(rng, 50, lambda X: _clear_after(X, 2)), 2),
        Case("standardised wines", *standardised(120, 4)),
    ]


def _rebuilt_variance(Z: np.ndarray, k: int) -> np.ndarray:
    variances, axes = spectrum(Z)
    return variances[:k] @ axes[:k] ** 2


def _kept(Z: np.ndarray, k: int) -> np.ndarray:
    return _rebuilt_variance(Z, k) / Z.var(axis=0, ddof=1)


def _uncentred(Z: np.ndarray, k: int) -> np.ndarray:
    axes = spectrum(Z, centre=False).axes[:k]
    return (Z @ axes.T @ axes).var(axis=0) / Z.var(axis=0)


KEPT_PER_FEATURE = Function(
    id="kept_per_feature",
    from_scratch=False,
    cases=_kept_cases,
    mistakes=[
        Mistake("the share that is lost", "Return what is kept.", [lambda Z, k: 1 - _kept(Z, k)]),
        Mistake("percent for a fraction", "Return numbers from 0 to 1.", [lambda Z, k: 100 * _kept(Z, k)]),
        Mistake("deviations for variances", "Compare the variances.", [lambda Z, k: np.sqrt(_kept(Z, k))]),
        Mistake("scaling the columns", "Use `Z` as it comes, and only centre.", [lambda Z, k: _kept(_scaled(Z), k)]),
        Mistake("never centring", "The SVD does not centre for you.", [_uncentred]),
        Mistake(
            "variances for shares",
            "Divide by each column's own variance. It is 1 only in a standardised table.",
            [_rebuilt_variance, lambda Z, k: _rebuilt_variance(Z, k) * (1 - 1 / len(Z))],
        ),
        Mistake(
            "n in one variance and n − 1 in the other",
            "Use the same divisor above and below. `explained_variance_` divides by n − 1, and `np.var` by n.",
            [lambda Z, k: _kept(Z, k) / (1 - 1 / len(Z)), lambda Z, k: _kept(Z, k) * (1 - 1 / len(Z))],
        ),
        Mistake(
            "squared entries with no variances",
            "A component with more variance brings back more of a feature. Rebuild the table, and measure it.",
            [lambda Z, k: np.sum(spectrum(Z).axes[:k] ** 2, axis=0)],
        ),
        Mistake(
            "shares of the whole table",
            "Give one share for each *feature*, out of that feature's own variance.",
            [
                lambda Z, k: spectrum(Z).variances[:k] / spectrum(Z).variances.sum(),
                lambda Z, k: spectrum(Z).variances[:k].sum() / spectrum(Z).variances.sum(),
                lambda Z, k: _rebuilt_variance(Z, k) / spectrum(Z).variances.sum(),
            ],
        ),
    ],
    hints=(
        "This is the round trip of unit 02: to k scores, and back.",
        "With `pca = PCA(k).fit(Z)`, go there with `transform`, and back with `inverse_transform`.",
        "Take `.var(axis=0)` of the rebuilt table and of `Z`, and divide.",
    ),
    why=(
        "What is rebuilt and what is lost are uncorrelated, so their variances add up to the column's own. In a "
        "standardised table, each share is the sum of that feature's first k squared loadings, and their mean is the "
        "running total at k."
    ),
)

EXERCISES = [TWIN_GROUPS, PC1_GRIP, KEPT_PER_FEATURE]
