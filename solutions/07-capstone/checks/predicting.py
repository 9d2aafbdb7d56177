"""Unit 07: whether PCA helps a model."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from pcagrader.checking.functions import Case, Convention, Function
from pcagrader.checking.mistakes import Mistake
from pcagrader.toolkit.scaling_checks import SAMPLE_DEVIATION, both_divisors, deviation
from pcalab.measures import spectrum

from . import wine


def _contest(X: np.ndarray, y: np.ndarray, is_test: np.ndarray, k: int, slip: str = "", ddof: int = 0) -> Any:
    """Both errors, with one step done wrongly if `slip` names it."""
    train = np.ones_like(is_test) if slip == "train on all" else ~is_test

    def seen(step: str) -> Any:
        return slice(None) if slip in (step, "prepare on all") else train

    fill = np.nanmedian(X[train], axis=0) if slip == "median" else np.nanmean(X[seen("fill on all")], axis=0)
    X = np.where(np.isnan(X), 0 if slip == "zeros" else fill, X)
    Z = (X - X[train].mean(axis=0)) / (1 if slip == "unscaled" else deviation(X[seen("scale on all")], ddof))
    if slip == "rescale":
        Z[is_test] = (X[is_test] - X[is_test].mean(axis=0)) / deviation(X[is_test])
    scored = train if slip == "score training" else is_test

    def error(inputs: np.ndarray) -> float:
        penalty = np.eye(inputs.shape[1]) * (1e-9 if slip == "no penalty" else 1)
        weights = np.linalg.solve(inputs[train].T @ inputs[train] + penalty, inputs[train].T @ y[train])
        misses = inputs[scored] @ weights + y[train].mean(axis=0) - y[scored]
        return float(np.mean(np.abs(misses) if slip == "absolute" else misses**2))

    scores = Z @ spectrum(Z[seen("PCA on all")]).axes[:k].T
    if slip in ("scale scores", "whiten"):
        scores /= deviation(scores[train], int(slip == "whiten"))
    return error(Z), error(scores)


def _contest_cases(rng: Generator) -> list[Case]:
    def split(n: int) -> np.ndarray:
        return rng.permutation(n) % 4 == 0

    X, quality = wine.sample(rng, 40)
    more, more_quality = wine.sample(rng, 60)
    classes = np.eye(3)[np.argsort(np.argsort(more_quality)) // 20]
    return [
        Case("40 wines", X, quality, split(40), 2),
        Case("wines with gaps, in three classes", wine.with_gaps(rng, more), classes, split(60), 3),
    ]


def _slips(*names: str) -> list[Callable[..., Any]]:
    return [partial(_contest, slip=name) for name in names]


def _changed(change: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> list[Callable[..., Any]]:
    """An imitation that returns `change(the two errors, the test targets)`."""
    return [lambda X, y, is_test, k: tuple(change(np.array(_contest(X, y, is_test, k)), y[is_test]))]


PCA_CONTEST = Function(
    id="pca_contest",
    points=3,
    from_scratch=False,
    cases=_contest_cases,
    returns=("without_pca", "with_pca"),
    also_accepted=[Convention(partial(_contest, ddof=1), SAMPLE_DEVIATION)],
    mistakes=[
        Mistake(
            "letting the test rows into the preparation",
            "Split first. The means, the scales and the components must come from the training rows alone.",
            _slips("prepare on all", "fill on all", "scale on all", "PCA on all"),
        ),
        Mistake("training on every row", "Fit on the rows where `is_test` is not true.", _slips("train on all")),
        Mistake("scoring the training rows", "Measure the error on the test rows.", _slips("score training")),
        Mistake("refitting on the test rows", "Scale them with the training rows' numbers.", _slips("rescale")),
        Mistake("never standardising", "Both contestants standardise.", _slips("unscaled")),
        Mistake(
            "standardising for one contestant only",
            "A fair contest changes one thing: the PCA.",
            [lambda X, y, is_test, k: (_contest(X, y, is_test, k, "unscaled")[0], _contest(X, y, is_test, k)[1])],
        ),
        Mistake("another way of filling gaps", "Use each column's training mean.", _slips("zeros", "median")),
        Mistake("plain linear regression", "Use `Ridge()`, with its default penalty.", _slips("no penalty")),
        Mistake(
            "training and test rows swapped",
            "`X[is_test]` holds the test rows, and `X[~is_test]` the training rows.",
            [lambda X, y, is_test, k: _contest(X, y, ~is_test, k)],
        ),
        Mistake("results in the wrong order", "The error without PCA comes first.", _changed(lambda e, y: e[::-1])),
        Mistake("the root of the error", "Leave it squared.", _changed(lambda e, y: np.sqrt(e))),
        Mistake("absolute errors", "Square each miss, then take the mean.", _slips("absolute")),
        Mistake("the total of the errors", "Take their mean.", _changed(lambda e, y: e * y.size)),
        Mistake("adding up the classes", "Average over every entry.", _changed(lambda e, y: e * y.size / len(y))),
        Mistake(
            "scaling the scores",
            "Standardise before PCA only. Whitening changes how hard the penalty presses on each component.",
            _slips("scale scores", "whiten"),
        ),
        Mistake(
            "R² for the error",
            "`.score` gives R². Work out the mean squared error from `.predict`.",
            _changed(lambda e, y: 1 - e / y.var(axis=0).mean()),
        ),
    ],
    hints=(
        "`X[~is_test]` and `y[~is_test]` are the training rows. Nothing may be fitted on any others.",
        (
            "Build two pipelines, with `make_pipeline` from `sklearn.pipeline`. `SimpleImputer()` fills gaps with "
            "the mean."
        ),
        "Fit each on the training rows. Its error is `np.mean((model.predict(X[is_test]) - y[is_test]) ** 2)`.",
    ),
    why=(
        "A pipeline fits every step on the rows that you give to `fit`, so nothing leaks. The two differ in one step "
        "alone, so any difference in their errors is PCA's doing."
    ),
)


def _first_within(errors: np.ndarray, ks: np.ndarray, allowance: Callable[[np.ndarray], Any], at: int = 0) -> int:
    """The first k whose mean error is within `allowance(the best k's errors)` of the best."""
    means = errors.mean(axis=0)
    return int(ks[means <= means.min() + allowance(errors[:, means.argmin()])][at])


def _standard_error(errors: np.ndarray, ddof: int = 1) -> np.ndarray:
    return errors.std(axis=0, ddof=ddof) / np.sqrt(len(errors))


def _rule_cases(rng: Generator) -> list[Case]:
    def errors(means: list[float], standard_errors: list[float], folds: int = 4) -> np.ndarray:
        return np.array(means) + np.outer([folds - 1] + [-1] * (folds - 1), standard_errors)

    def drawn(folds: int, excess: list[float]) -> Case:
        """Each k's mean is this many of the best k's standard errors above the best."""
        noise = rng.normal(size=(folds, len(excess)))
        noise = (noise - noise.mean(axis=0)) / _standard_error(noise) * np.where(excess, 0.4, 1)
        ks = 3 + np.cumsum(rng.integers(1, 4, len(excess)))
        return Case(f"{folds} folds", rng.uniform(0.01, 0.03) * (noise + excess + 20), ks)

    return [
        Case("the example above", errors([0.9, 0.56, 0.52, 0.5], [0.08, 0.07, 0.04, 0.03]), np.array([1, 2, 4, 8])),
        Case(
            "a curve that rises again",
            errors([0.55, 0.47, 0.43, 0.4, 0.41, 0.6], [0.01, 0.01, 0.01, 0.1, 0.01, 0.01]),
            np.array([2, 3, 4, 5, 6, 9]),
        ),
        Case("a clear winner", errors([0.9, 0.7, 0.4], [0.02, 0.02, 0.02]), np.array([1, 3, 7])),
        Case(
            "a curve with a bump, and close calls",
            errors([0.9, 0.608, 0.583, 0.7, 0.55, 0.5], [0.02, 0.3, 0.02, 0.02, 0.02, 0.1]),
            np.array([1, 2, 3, 5, 8, 13]),
        ),
        Case("16 folds", errors([0.9, 0.53, 0.51, 0.5], [0.02] * 4, folds=16), np.array([1, 3, 6, 10])),
        drawn(3, [6, 1.12, 0.72, 0.3, 0, 0.2]),
        drawn(5, [9, 4, 1.5, 0.7, 0.2, 0, 0.1, 0.5, 2]),
        drawn(10, [0.85, 0.3, 0, 3]),
    ]


def _with_folds(folds: int, errors: np.ndarray, ks: np.ndarray, ddof: int) -> int:
    return _first_within(errors, ks, lambda best: best.std(ddof=ddof) / np.sqrt(folds))


def _own_errors(errors: np.ndarray, ks: np.ndarray, ddof: int) -> int:
    means = errors.mean(axis=0)
    return int(ks[means <= means.min() + _standard_error(errors, ddof)][0])


def _walking_back(errors: np.ndarray, ks: np.ndarray) -> int:
    means = errors.mean(axis=0)
    best = means.argmin()
    outside = np.flatnonzero(means[:best] > means[best] + _standard_error(errors[:, best]))
    return int(ks[outside.max(initial=-1) + 1])


SIMPLEST_GOOD_K = Function(
    id="simplest_good_k",
    from_scratch=False,
    cases=_rule_cases,
    mistakes=[
        Mistake(
            "the k with the lowest error",
            "That only sets the limit. A smaller k may be within it.",
            [lambda errors, ks: ks[errors.mean(axis=0).argmin()]],
        ),
        Mistake(
            "the standard deviation for the standard error",
            "Divide it by the square root of the number of folds.",
            both_divisors(lambda errors, ks, ddof: _first_within(errors, ks, lambda best: best.std(ddof=ddof))),
        ),
        Mistake(
            "dividing by the number of folds",
            "Divide by its square root.",
            both_divisors(
                lambda errors, ks, ddof: _first_within(errors, ks, lambda best: best.std(ddof=ddof) / len(best))
            ),
        ),
        Mistake(
            "miscounting the folds",
            "There is one for each *row* of `errors`, and not always five.",
            [
                *both_divisors(lambda errors, ks, ddof: _with_folds(len(ks), errors, ks, ddof)),
                *both_divisors(lambda errors, ks, ddof: _with_folds(5, errors, ks, ddof)),
            ],
        ),
        Mistake("each k's own standard error", "There is one limit, set by the best k.", both_divisors(_own_errors)),
        Mistake(
            "the largest k within the limit",
            "The rule wants the simplest model.",
            [lambda errors, ks: _first_within(errors, ks, _standard_error, at=-1)],
        ),
        Mistake(
            "stopping at the first k outside the limit",
            "The curve may dip again further left. Take the smallest of all the ks within the limit.",
            [_walking_back],
        ),
        Mistake(
            "a position for a k",
            "`ks` may skip numbers. Look the position up in it.",
            [
                lambda errors, ks: _first_within(errors, np.arange(len(ks)), _standard_error),
                lambda errors, ks: _first_within(errors, np.arange(len(ks)), _standard_error) + 1,
            ],
        ),
    ],
    hints=(
        "Start with the mean of each column, and find the lowest.",
        "The limit is that mean, plus that column's deviation over the square root of the number of rows.",
        "`ks[means <= limit]` lists every k that is good enough. Take the first.",
    ),
    why=(
        "Five folds cannot tell apart errors that are closer than about one standard error, so the rule breaks the "
        "near-tie in favour of the simpler model. It is a rule of thumb, and no proof that the two are equally good."
    ),
)

EXERCISES = [PCA_CONTEST, SIMPLEST_GOOD_K]
