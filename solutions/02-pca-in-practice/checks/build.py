"""Unit 02, Build: the functions of the working recipe."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.random import Generator

from pcagrader.checking.compare import alike
from pcagrader.checking.functions import Case, Convention, Function
from pcagrader.checking.mistakes import Mistake
from pcagrader.toolkit import random_inputs
from pcagrader.toolkit.pca_fit_checks import FIT_MISTAKES, fit_cases, same_fit
from pcagrader.toolkit.scaling_checks import (
    FIXED_GUARD,
    FLOORED,
    LARGE_GUARD,
    NO_BRACKETS,
    SAMPLE_DEVIATION,
    both_divisors,
    deviation,
    only_small_units,
    scaling_cases,
)
from pcalab.measures import spectrum

FIT_SCALER = Function(
    id="fit_scaler",
    cases=scaling_cases,
    returns=("mean", "scale"),
    also_accepted=[Convention(lambda X: (X.mean(axis=0), deviation(X, 1)), SAMPLE_DEVIATION)],
    mistakes=[
        Mistake("one mean for the whole table", "Each column needs its own.", [lambda X: (X.mean(), None)]),
        Mistake(
            "one deviation for the whole table",
            "Each column needs its own.",
            both_divisors(lambda X, ddof: (None, X.std(ddof=ddof))),
        ),
        Mistake(
            "using the wrong axis",
            "You have one number for each row. Features are columns, so work down the rows.",
            symptom=lambda mean, scale, X: len(X) in (mean.size, scale.size),
        ),
        Mistake(
            "the variance for the scale",
            "The scale is its square root, the standard deviation.",
            both_divisors(lambda X, ddof: (None, deviation(X, ddof, power=2))),
        ),
        Mistake(*FLOORED, both_divisors(lambda X, ddof: (None, np.maximum(X.std(axis=0, ddof=ddof), 1)))),
        Mistake("results in the wrong order", "The mean comes first.", [lambda X: (None, X.mean(axis=0))]),
        Mistake(
            "a scale of zero for a constant column",
            "Dividing by zero, or by nearly zero, would wreck any new row that differs there. Use 1.",
            symptom=lambda mean, scale, X: (np.abs(scale[np.ptp(X, axis=0) == 0]) < 0.01).any(),
        ),
        Mistake(*LARGE_GUARD, symptom=only_small_units, needs_right_shape=True),
    ],
    hints=(
        "These are the two vectors that standardising uses. This time, return them.",
        "Take the mean and the standard deviation with `axis=0`.",
        "`np.where(condition, a, b)` can swap each zero deviation for a 1. Return both vectors, with a comma between.",
    ),
    why=(
        "Keeping the two vectors lets you treat later rows exactly as you treated these. `np.ptp` finds a constant "
        "column even where rounding leaves its deviation just above zero."
    ),
)


FIT_PCA = Function(
    id="fit_pca",
    points=3,
    cases=fit_cases,
    returns=("mean", "components", "variances"),
    compare=same_fit,
    mistakes=FIT_MISTAKES,
    hints=(
        "There are four steps: find the mean, centre, take the SVD, and keep the first k of each result.",
        "`U, s, Vt = np.linalg.svd(centred, full_matrices=False)`. You will not need `U`.",
        "The components are the first k rows of `Vt`. The variances come from the first k of `s`, by the formula.",
    ),
    why=(
        "The SVD sorts its results, largest first, so slicing keeps the right ones. It works on the table itself, "
        "which loses less to rounding than forming the covariance matrix does."
    ),
)


_EMPTY_KEPT = (
    "One remark, at no cost: for a target of 1.0, you kept components whose variance is 0. The total is reached "
    "without them."
)


def _k_cases(rng: Generator) -> list[Case]:
    def between(count: int, k: int, total: float = 40) -> Case:
        variances = np.cumprod(rng.uniform(0.6, 0.64, count))
        variances *= total / variances.sum()
        totals = np.append(0, np.cumsum(variances)) / variances.sum()
        return Case(f"{count} variances", variances, float(totals[k - 1 : k + 1].mean().round(4)))

    # Draw until both usual ways of taking the running total fall just short of 1, as they often do on real data.
    short = rng.uniform(5, 9, 9)
    while (
        max(np.cumsum(short / short.sum())[-1], np.cumsum(short)[-1] / short.sum()) >= 1 or (np.diff(short) > 0).any()
    ):
        short = np.sort(rng.uniform(5, 9, 9))[::-1].copy()
    return [
        Case("four variances", np.array([10.0, 6.0, 3.0, 1.0]), 0.9),
        between(4, 1),
        between(5, 5, total=1.3),
        between(7, int(rng.integers(2, 4))),
        Case("a total just short of the target", np.array([600, 200, 149.96, 30.04, 20]), 0.95),
        # Floats hold these shares exactly, however they are worked out.
        Case("a total exactly on the target", np.array([8.0, 4, 2, 1, 1]), 0.75),
        between(14, int(rng.integers(11, 13))),
        Case("a target of 1.0", short, 1.0),
        Case("a target of 1.0, and a faint last component", np.array([10, 4, 2 - 2**-11, 2**-11]), 1.0),
        Case("a target of 1.0, and variances of 0", np.array([4.0, 3, 1, 0, 0]), 1.0, remark=_EMPTY_KEPT),
    ]


def _reaching(totals: np.ndarray, target: float) -> int:
    return min(int(np.sum(totals < target)) + 1, len(totals))


CHOOSE_K = Function(
    id="choose_k",
    cases=_k_cases,
    mistakes=[
        Mistake(
            "k above the number of components",
            (
                "Rounding left the last running total just below 1, so the target was never reached. Cap k, or "
                "make that total exact."
            ),
            symptom=lambda k, variances, target: target == 1 and k > len(variances),
        ),
        Mistake(
            "a target of 1.0 that is never reached",
            (
                "Rounding left the last running total just below 1, so no entry passed your test. Then every "
                "component is needed."
            ),
            symptom=lambda k, variances, target: target == 1 and k <= 1,
        ),
        Mistake(
            "an index for a count",
            "Position 0 is the first component, so the count is one more than the position.",
            [
                lambda v, target: _reaching(np.cumsum(v) / v.sum(), target) - 1,
                lambda v, target: np.argmax(np.cumsum(v) / v.sum() >= target),
                lambda v, target: np.sum(np.cumsum(v) / v.sum() < target),
            ],
        ),
        Mistake(
            "single shares for the running total",
            "Compare the target with the first k shares added together, as a fraction of 1.",
            [
                lambda v, target: np.argmax(v / v.sum() >= target) + 1,
                lambda v, target: np.sum(v / v.sum() < target),
                lambda v, target: np.sum(v / v.sum() < target) + 1,
                lambda v, target: np.sum(v / v.sum() >= target),
                lambda v, target: np.searchsorted(v / v.sum(), target) + 1,
            ],
        ),
        Mistake(
            "variances for shares",
            "The target is a fraction, so divide the running total by the total variance.",
            [
                lambda v, target: _reaching(np.cumsum(v), target),
                lambda v, target: np.argmax(np.cumsum(v) >= target) + 1,
            ],
        ),
        Mistake(
            "variances squared again",
            "They are variances already.",
            [lambda v, target: _reaching(np.cumsum(v**2) / (v @ v), target)],
        ),
        Mistake(
            "a fixed target of 95%",
            "Use the target that you are given.",
            [lambda v, target: _reaching(np.cumsum(v) / v.sum(), 0.95)],
        ),
        Mistake(
            "rounding the running total",
            "A total of 0.94996 has not reached 0.95. Allow for round-off only, which is around 1e-16.",
            [
                lambda v, target, slack=slack: _reaching(np.cumsum(v) / v.sum() + slack, target)
                for slack in (0.0005, 0.005)
            ],
        ),
        Mistake(
            "going past a total that equals the target",
            "The task says *at least*, so a total that is exactly on the target has reached it.",
            [lambda v, target: min(np.sum(np.cumsum(v) / v.sum() <= target) + 1, len(v))],
        ),
        Mistake(
            "counting the totals that pass",
            "You want the first one that does.",
            [lambda v, target: np.sum(np.cumsum(v) / v.sum() >= target)],
        ),
    ],
    hints=(
        "First turn the variances into a running total that ends at 1.",
        "Count the running totals that are still *below* the target. How does k compare with that count?",
        "k is that count plus 1. Divide the running total by its own last entry, and it ends at exactly 1.",
    ),
    why=(
        "Each total below the target is a k that is too small, so the answer is one more than their count. Dividing "
        "by `running[-1]` makes the last total exactly 1, which every target reaches."
    ),
)


def _new_rows(rng: Generator, tall_k: int = 3) -> list[tuple[str, np.ndarray, np.ndarray, np.ndarray]]:
    """New rows, with a mean and components that come from elsewhere."""
    sets = (
        ("a single new row", random_inputs.correlated(rng, 5, 3)[:1], 2),
        ("`uint8` pixels", random_inputs.as_bytes(random_inputs.correlated(rng, 5, 4)), 2),
        ("a wide table", random_inputs.correlated(rng, 4, 7), 3),
        ("a tall table", random_inputs.correlated(rng, 20, 6), tall_k),
    )
    return [
        ("a small table", random_inputs.TINY, np.array([1.0, 20.0]), np.array([[0.6, 0.8]])),
        *(
            (about, X, random_inputs.offsets(rng, X.shape[1]), random_inputs.directions(rng, k, X.shape[1]))
            for about, X, k in sets
        ),
    ]


def _transform_cases(rng: Generator) -> list[Case]:
    cases = [
        Case(about, X, mean, rng.choice([0.5, 2.0, 3.0, 4.0, 5.0, 8.0, 10.0], len(mean), replace=False), W)
        for about, X, mean, W in _new_rows(rng, tall_k=6)
    ]
    X, mean, scale, W = cases[0].arguments
    return [*cases, Case("a table in tiny units", 1e-12 * X, 1e-12 * mean, 1e-12 * scale, W, remark=FIXED_GUARD)]


def _refitted(X: np.ndarray, scale: Any, k: int) -> np.ndarray:
    Z = (X - X.mean(axis=0)) / scale
    return Z @ spectrum(Z).axes[:k].T


def _refit_scores(scores: np.ndarray, X: np.ndarray, mean: np.ndarray, scale: np.ndarray, W: np.ndarray) -> bool:
    Z = (X - mean) / scale
    refits = [_refitted(X, divisor, len(W)) for divisor in (1, scale, deviation(X))] + [
        Z @ spectrum(Z).axes[: len(W)].T
    ]
    return len(X) > 1 and any(alike(scores, refit) for refit in refits)


_AS_COLUMNS = (
    "reading the components as columns",
    "Each component is a row. Follow the shapes to see where a transpose belongs.",
)
_OWN_MEAN = "centring new rows on their own mean", "Use the training mean, which you are given."
_CLIPPED = "clipping the result", "Not every table holds pixels, so leave the values as they come."
_NO_MEAN = "no mean in the reconstruction", "That rebuilds the centred table. Add the mean back at the end."

TRANSFORM = Function(
    id="transform",
    cases=_transform_cases,
    mistakes=[
        Mistake(
            "projecting uncentred rows",
            "Subtract the training mean first.",
            [lambda X, mean, scale, W: X / scale @ W.T, lambda X, mean, scale, W: X @ W.T],
        ),
        Mistake(
            *_OWN_MEAN,
            [
                lambda X, mean, scale, W: (X - X.mean(axis=0)) / scale @ W.T,
                lambda X, mean, scale, W: (X - X.mean(axis=0)) @ W.T,
            ],
        ),
        Mistake(
            "refitting the scaler on the new rows",
            "Use the training mean and scale, which you are given.",
            [
                lambda X, mean, scale, W: (X - X.mean(axis=0)) / deviation(X) @ W.T,
                lambda X, mean, scale, W: (X - mean) / deviation(X) @ W.T,
            ],
        ),
        Mistake("refitting PCA on the new rows", "Use the components that you are given.", symptom=_refit_scores),
        Mistake("leaving out the scale", "Divide by it after centring.", [lambda X, mean, scale, W: (X - mean) @ W.T]),
        Mistake("multiplying by the scale", "Divide by it.", [lambda X, mean, scale, W: (X - mean) * scale @ W.T]),
        Mistake(
            "scaling before centring",
            "The mean is in the original units, so subtract it first, in brackets.",
            [lambda X, mean, scale, W: (X / scale - mean) @ W.T],
        ),
        Mistake(
            *NO_BRACKETS,
            [lambda X, mean, scale, W: (X - mean / scale) @ W.T, lambda X, mean, scale, W: X - mean / scale @ W.T],
        ),
        Mistake(*_AS_COLUMNS, [lambda X, mean, scale, W: X @ W, lambda X, mean, scale, W: np.dot(X, W)]),
        Mistake(
            "scores on their side",
            "Each sample should be a row.",
            [lambda X, mean, scale, W: W @ ((X - mean) / scale).T],
        ),
    ],
    hints=(
        "Compute nothing about `X_new`, neither a mean nor a deviation. All that you need is in the arguments.",
        "Subtract, then divide, then project.",
        "`(X_new - mean) / scale` is `(n, p)`, and `components.T` is `(p, k)`.",
    ),
    why="Nothing is learned from the new rows, so one row gets the same scores alone as it would in a crowd.",
)

RECONSTRUCT = Function(
    id="reconstruct",
    cases=lambda rng: [
        Case("two rows", np.array([[5.0], [-10.0]]), np.array([1.0, 20.0, 3.0]), np.array([[0.6, 0.8, 0.0]])),
        *(
            Case(
                f"{n} by {k} scores",
                rng.normal(1, 3, (n, k)),
                random_inputs.offsets(rng, p),
                random_inputs.directions(rng, k, p),
            )
            for n, p, k in ((1, 3, 2), (5, 3, 3), (4, 7, 2), (20, 6, 4))
        ),
    ],
    mistakes=[
        Mistake(*_NO_MEAN, [lambda scores, mean, W: scores @ W]),
        Mistake(*_CLIPPED, [lambda scores, mean, W: np.clip(scores @ W + mean, 0, 1)]),
        Mistake("subtracting the mean", "On the way back, add it.", [lambda scores, mean, W: scores @ W - mean]),
        Mistake(
            *_AS_COLUMNS,
            [lambda scores, mean, W: scores @ W.T + mean, lambda scores, mean, W: np.dot(scores, W.T) + mean],
        ),
        Mistake(
            "adding the mean to the scores",
            "The mean has one entry for each feature, so add it after the product.",
            [lambda scores, mean, W: (scores + mean) @ W],
        ),
        Mistake(
            "adding one overall mean", "Each feature has its own.", [lambda scores, mean, W: scores @ W + mean.mean()]
        ),
    ],
    hints=(
        "Undo the steps of projecting, last one first.",
        "You have `(n, k)` and `(k, p)`, and you want `(n, p)`. Is a transpose needed?",
        "Multiply the scores by the components as they are, and then add the mean.",
    ),
    why=(
        "Each row of `scores @ components` is a sum of components, weighted by that sample's scores. The mean puts "
        "it back in place."
    ),
)


def _round_trip(X: np.ndarray, mean: np.ndarray, W: np.ndarray) -> np.ndarray:
    return (X - mean) @ W.T @ W


DENOISE = Function(
    id="denoise",
    cases=lambda rng: [Case(*rows) for rows in _new_rows(rng)],
    mistakes=[
        Mistake(*_NO_MEAN, [_round_trip]),
        Mistake(
            "projecting uncentred rows",
            "Subtract the mean on the way there, and add it on the way back.",
            [lambda X, mean, W: X @ W.T @ W + mean, lambda X, mean, W: X @ W.T @ W],
        ),
        Mistake(
            *_OWN_MEAN,
            [
                lambda X, mean, W: _round_trip(X, X.mean(axis=0), W) + mean,
                lambda X, mean, W: _round_trip(X, X.mean(axis=0), W) + X.mean(axis=0),
            ],
        ),
        Mistake("stopping at the scores", "Now reconstruct from them.", [lambda X, mean, W: (X - mean) @ W.T]),
        Mistake(
            "returning the input unchanged",
            "Only what lies along the components should come back.",
            [lambda X, mean, W: X],
        ),
        Mistake(
            "returning what was removed",
            "That is the noise. Return the rest.",
            [lambda X, mean, W: X - mean - _round_trip(X, mean, W)],
        ),
        Mistake(
            *_CLIPPED,
            [lambda X, mean, W: np.clip(_round_trip(X, mean, W) + mean, 0, 1)],
        ),
        Mistake(*_AS_COLUMNS, [lambda X, mean, W: X @ W, lambda X, mean, W: np.dot(X, W)]),
    ],
    hints=(
        "This is the last two exercises, one after the other.",
        "First find the scores: centre, and project. Then turn them back into rows.",
        "The components appear twice, transposed on the way there and plain on the way back. So does the mean.",
    ),
    why="Only the part of each row that lies along the components survives the trip. Most of the noise lies elsewhere.",
)

EXERCISES = [FIT_SCALER, FIT_PCA, CHOOSE_K, TRANSFORM, RECONSTRUCT, DENOISE]
