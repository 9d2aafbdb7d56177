"""Unit 04, Break: an outlier, a second fit, and quiet components that predict."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from pcagrader.checking.choices import Choice
from pcagrader.checking.constructions import Construction
from pcagrader.checking.functions import Case, Function
from pcagrader.checking.mistakes import Mistake
from pcagrader.toolkit import random_inputs
from pcagrader.toolkit.scaling_checks import FIXED_GUARD

from .counterexamples import outlier_properties, quiet_properties, refit_properties
from .gaps import same_mask

_ON_THE_LIMIT = (
    "One remark, at no cost: you dropped a row that lies exactly on the limit. A distance of *at most* the limit "
    "stays, so compare with `<=`."
)


def _around(radii: list[float], middle: int) -> np.ndarray:
    """A pair of rows at each radius from a centre, and `middle` rows on it. Floats hold the inner distances exactly."""
    steps = np.resize(np.eye(2), (len(radii), 2)) * np.c_[radii]
    steps[-1] = radii[-1] * np.array([0.6, 0.8])  # Slanted, where the largest single difference makes it look near.
    return np.vstack([steps, np.zeros((middle, 2)), -steps]) + np.array([20, 50])


def _crowd_cases(rng: Generator) -> list[Case]:
    def case(about: str, p: int, limit: float) -> Case:
        # Rows come in opposite pairs, so the median is the centre, and the median radius is exactly 1.
        # Each mistake cuts the ladder of outer rows at another rung, which is how a mask can tell them apart.
        radii = np.r_[limit * np.r_[1.1, 0.6, 0.9, 1.5, 5, 30, 200], 1, 1, np.linspace(0.3, 0.9, 7)]
        steps = rng.normal(size=(len(radii), p))
        steps[0, 1:] = 0  # Straight along one column, where adding up the differences makes a row look near.
        steps *= (radii / np.linalg.norm(steps, axis=1))[:, None]
        centre = rng.permutation(40 + 8 * np.arange(p))
        return Case(about, (rng.permutation(np.vstack([steps, -steps])) + centre) * 7, limit)

    return [
        Case("a small table", np.array([[10.0, 20], [11, 22], [12, 21], [13, 23], [11, 90]]), 3),
        Case("two outliers", np.array([[1.0, 5], [2, 7], [3, 4], [4, 6], [2, 5], [3, 30], [900, 6]]), 4),
        Case("a row exactly on the limit", _around([1, 4, 4, 8, 9], middle=1), 2, remark=_ON_THE_LIMIT),
        # The median is halfway between two distances, and neither of them, nor the root of their mean square.
        Case("an even number of rows", _around([1, 1.5, 2, 4, 8, 9.25], middle=0), 3),
        case("three columns", 3, 5),
        case("six columns", 6, 2.5),
    ]


def _near(
    X: np.ndarray, limit: float, centre: Any = np.median, typical: Any = np.median, power: int = 1, order: int = 2
) -> np.ndarray:
    distances = np.linalg.norm(X - centre(X, axis=0), order, axis=1) ** power
    return distances <= limit * typical(distances)


def _translation_cases(rng: Generator) -> list[Case]:
    def fit(k: int, p: int) -> tuple[np.ndarray, np.ndarray]:
        return random_inputs.offsets(rng, p), random_inputs.directions(rng, k, p)

    def case(about: str, n: int, p: int, theirs: int, ours: int) -> Case:
        return Case(about, rng.normal(0, 3, (n, theirs)), *fit(theirs, p), *fit(ours, p))

    return [
        Case("two rows", np.c_[[5.0, -10]], np.r_[3.0, 1], np.c_[0.6, 0.8], np.r_[1.0, 2], np.c_[0.8, 0.6]),
        case("a single row", 1, 4, 2, 2),
        case("fits of different sizes", 6, 5, 3, 2),
        case("a tall table", 20, 6, 4, 4),
    ]


def _translating(shift: Callable[[np.ndarray, np.ndarray], Any]) -> Callable[..., np.ndarray]:
    """An imitation that adds `shift(their mean, our mean)` between the two fits."""
    return lambda scores, theirs, V, ours, W: (scores @ V + shift(theirs, ours)) @ W.T


def _score_cases(rng: Generator) -> list[Case]:
    def case(n: int, k: int) -> Case:
        draws = rng.normal(size=(n, k + 1))
        unit = np.linalg.qr(draws - draws.mean(axis=0))[0]
        y = unit @ (rng.uniform(2, 9, k + 1) * np.resize([-1, 1], k + 1)) + rng.uniform(5, 20)
        return Case(f"{k} components", unit[:, :k] * np.geomspace(40, 0.2, k), y)

    small = np.array([[-3.0, -1], [-3, 1], [3, -1], [3, 1]])
    y = np.array([9.0, 2, 12, 7])
    tiny = Case("scores in tiny units", 1e-12 * small, y, remark=FIXED_GUARD)
    return [Case("four samples", small, y), case(9, 3), case(30, 5), tiny]


def _correlations(scores: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.corrcoef(y, scores.T)[0, 1:]


EXERCISES = [
    Construction(
        id="one_outlier",
        returns=("X", "outlier"),
        properties=outlier_properties,
        hints=(
            "Draw a long, thin cloud. In which direction would a stray point do most harm?",
            (
                "Put it out to the side, at right angles to the cloud. Aim for a squared distance that beats the "
                "whole cloud's."
            ),
            "With 100 rows of deviation 3, the squares along PC1 add up to about 900. So go well beyond 30.",
        ),
        why=(
            "Along the first column, 200 rows of deviation 3 have squares that add up to about 1,800. The outlier "
            "alone puts about 100² = 10,000 into the second, so the second becomes PC1."
        ),
    ),
    Choice(
        id="why_outlier_wins",
        wrong_options={
            "a": (
                "blaming the mean",
                "The mean does move, but by only 1/n of the distance. And shifting a cloud does not turn its axes.",
            ),
            "c": (
                "PC1 thought to aim at the farthest row",
                "Then any outlier would do. Bring yours most of the way in: it can still be the farthest row, and "
                "PC1 goes back to the crowd.",
            ),
            "d": (
                "rows thought to count by their order",
                "Variance is a sum over the rows, and a sum has no order. Put the outlier first, and nothing changes.",
            ),
        },
        hints=(
            "Write down the formula for a variance. What does each row add to it?",
            "Compare a row that is 1 from the mean with a row that is 100 from it.",
            "The second adds 10,000 times as much. How many ordinary rows is that worth?",
        ),
        why=(
            "A row at 30 times the usual distance counts as 900 usual rows. PCA is a vote in which distance buys votes."
        ),
    ),
    Function(
        id="ordinary_rows",
        cases=_crowd_cases,
        compare=same_mask,
        mistakes=[
            Mistake(
                "marking the outliers", "`True` should mean that a row stays.", [lambda X, limit: ~_near(X, limit)]
            ),
            Mistake(
                "means for medians",
                "An outlier drags a mean towards itself, and so helps to set its own limit. Use the median both times.",
                [
                    partial(_near, centre=np.mean),
                    partial(_near, typical=np.mean),
                    partial(_near, centre=np.mean, typical=np.mean),
                ],
            ),
            Mistake("squared distances", "Take the square root before you compare.", [partial(_near, power=2)]),
            Mistake(
                "adding up the differences",
                "A straight-line distance is the root of the sum of their squares.",
                [partial(_near, order=1)],
            ),
            Mistake(
                "the median of the squared distances",
                "With an even number of rows, that is not the square of the median. Take the roots first.",
                [lambda X, limit: _near(X, limit**2, power=2)],
            ),
            Mistake("a fixed limit", "Use the limit that you are given.", [lambda X, limit: _near(X, 10)]),
            Mistake(
                "one median for the whole table",
                "Each column needs its own.",
                [partial(_near, centre=lambda X, axis: np.median(X))],
            ),
            Mistake(
                "distances from the origin", "Measure from the centre.", [partial(_near, centre=lambda X, axis: 0)]
            ),
            Mistake(
                "a limit in the data's own units",
                "`limit` counts median distances, so multiply the two.",
                [partial(_near, typical=lambda distances: 1)],
            ),
            Mistake(
                "the kept rows, or their positions",
                "Return one `True` or `False` for every row.",
                [lambda X, limit: X[_near(X, limit)], lambda X, limit: np.flatnonzero(_near(X, limit))],
            ),
        ],
        hints=(
            "You need a centre, then one distance for each row, and then one typical distance.",
            "The centre is `np.median(X, axis=0)`. `np.linalg.norm(…, axis=1)` gives the length of each row.",
            "Compare the distances with `limit * np.median(distances)`.",
        ),
        why=(
            "A median depends on which side of it a value lies, and not on how far. So distance buys an outlier "
            "nothing."
        ),
    ),
    Construction(
        id="refit_trap",
        returns=("X_train", "y_train", "X_test", "y_test"),
        properties=refit_properties,
        hints=(
            "A PCA fit is a mean and an axis. Make the test rows disagree about either one.",
            "What if the test rows vary most in the second column? Or what if they all belong to one class?",
            "Put the classes at −3 and +3 in the first column of both tables. Give the second column a deviation of "
            "1 for training, and 10 for testing.",
        ),
        why=(
            "The first column separates the classes in both tables. But in the test rows the second is louder, so "
            "their own PC1 is noise. A test batch of one class works too: its own mean puts it astride the cut."
        ),
    ),
    Choice(
        id="why_refit_fails",
        wrong_options={
            "a": (
                "refitting taken for leakage",
                "PCA was given no labels, and the model learned nothing from the test rows. Besides, a leak tends to "
                "flatter a result, and this one collapsed.",
            ),
            "b": (
                "the test rows blamed",
                "With the training PCA, the same model got at least 90% of the same rows. What it needs is in them.",
            ),
            "d": (
                "blaming the sample size",
                "A million test rows like yours would have the same mean and the same PC1, and be just as misread.",
            ),
        },
        hints=(
            "The rows and the model were the same both times. What was not?",
            "A score is a distance from some point, in some direction.",
            "Which point and direction did the model learn with? Which ones did it get?",
        ),
        why="The model learned where the cut lies on one map, and was then given positions from another.",
    ),
    Function(
        id="translate_scores",
        cases=_translation_cases,
        mistakes=[
            Mistake(
                "leaving out both means",
                "The two fits differ in where they measure from, as well as in their axes.",
                [_translating(lambda theirs, ours: 0)],
            ),
            Mistake(
                "no mean in the reconstruction",
                "Add their mean on the way back to the rows.",
                [_translating(lambda theirs, ours: -ours)],
            ),
            Mistake(
                "projecting uncentred rows",
                "Subtract our mean before you project.",
                [_translating(lambda theirs, ours: theirs)],
            ),
            Mistake(
                "the two means swapped",
                "Their mean goes with their components, and ours with ours.",
                [_translating(lambda theirs, ours: ours - theirs)],
            ),
            Mistake(
                "stopping at the reconstruction",
                "Now give those rows our scores.",
                [
                    lambda scores, theirs, V, ours, W: theirs + scores @ V,
                    lambda scores, theirs, V, ours, W: theirs + scores @ V - ours,
                ],
            ),
            Mistake(
                "projecting on their components",
                "Theirs lead back to the rows. Only ours give our scores.",
                [lambda scores, theirs, V, ours, W: (theirs + scores @ V - ours) @ V.T],
            ),
            Mistake(
                "the two fits swapped",
                "Reconstruct with theirs, and project with ours.",
                [lambda scores, theirs, V, ours, W: (ours + scores @ W - theirs) @ V.T],
            ),
        ],
        hints=(
            "The two fits have one thing in common: the original features. Go by way of those.",
            "Reconstruct with their mean and components. Then transform with ours.",
            "`their_mean + scores @ their_components` gives the rows. Centre them on our mean, and project.",
        ),
        why=(
            "Reconstructing undoes their fit, as far as it can be undone. Only what their components dropped stays "
            "lost."
        ),
    ),
    Construction(
        id="quiet_predictor",
        returns=("X", "y"),
        properties=quiet_properties,
        hints=(
            "After standardising, no column is quiet. But a *direction* can be. When is PC2 tiny for two columns?",
            "When the two are nearly equal. Then PC1 is what they share, and PC2 is their difference.",
            "Draw `shared` with deviation 10 and `y` with deviation 1. Use the columns `shared + y` and `shared - y`.",
        ),
        why=(
            "Both columns are mostly the same loud noise, so their sum keeps 99% of the variance, scaled or not. "
            "Their difference cancels that noise and leaves `y`, and it is the difference that gets dropped."
        ),
    ),
    Choice(
        id="why_quiet_predicts",
        wrong_options={
            "b": (
                "small scores thought to have small effects",
                (
                    "A slope can be as large as it needs to be. With every component kept, yours reached R² of 0.9 "
                    "or more."
                ),
            ),
            "c": (
                "standardising thought to level the components",
                "It levels the *columns*. Look at the blue bars: the components are far from level.",
            ),
            "d": (
                "blaming a curved link",
                "The regression on all the components was just as straight, and it predicted well.",
            ),
        },
        hints=(
            "Compare the blue bars with the orange ones.",
            "Which of the two sets of bars did the 95% target look at?",
            "It is 95% of the variance of `X`. Was `y` involved?",
        ),
        why="Keeping 95% of the variance of `X` promises nothing about `y`. Here, `y` lives in the last few percent.",
    ),
    Function(
        id="r2_shares",
        cases=_score_cases,
        mistakes=[
            Mistake(
                "shares of the variance",
                "Those say how loud each component is. Bring `y` into it.",
                [lambda T, y: T.var(axis=0) / T.var(axis=0).sum()],
            ),
            Mistake(
                "not centring y",
                "R² measures against the spread of `y` about its mean.",
                [lambda T, y: (y @ T) ** 2 / np.sum(T**2, axis=0) / (y @ y)],
            ),
            Mistake(
                "correlations, not yet squared",
                "Square them, and they become shares that add up.",
                [_correlations, lambda T, y: np.abs(_correlations(T, y))],
            ),
            Mistake(
                "not squaring the top",
                "The dot product on top is squared, so a share is never negative.",
                [lambda T, y: y @ T / np.sum(T**2, axis=0) / (len(y) * y.var())],
            ),
            Mistake(
                "the squares removed, not yet divided",
                "That is how far each component lowers the squared error. Divide by the squares of the centred `y`.",
                [lambda T, y: (y @ T) ** 2 / np.sum(T**2, axis=0)],
            ),
            Mistake(
                "one sum of squares for the whole table",
                "Each column of scores needs its own, so sum with `axis=0`.",
                [lambda T, y: (y @ T) ** 2 / np.sum(T**2) / (len(y) * y.var())],
            ),
            Mistake(
                "slopes for shares",
                "A quiet component needs a steep slope just to be heard. Use the formula above.",
                [lambda T, y, power=power: (y @ T / np.sum(T**2, axis=0)) ** power for power in (1, 2)],
            ),
            Mistake(
                "shares forced to add up to 1",
                "Part of `y` is explained by no component. Divide by the squares of the centred `y`.",
                [lambda T, y: _correlations(T, y) ** 2 / np.sum(_correlations(T, y) ** 2)],
            ),
            Mistake(
                "the running total, or the total",
                "Return each component's own share.",
                [lambda T, y: np.cumsum(_correlations(T, y) ** 2), lambda T, y: np.sum(_correlations(T, y) ** 2)],
            ),
            Mistake("percent for fraction", "Give fractions of 1.", [lambda T, y: 100 * _correlations(T, y) ** 2]),
        ],
        hints=(
            "Centre `y` first. Then the formula has three dot products.",
            "`centred @ scores` gives the top one for every component at once.",
            "Square it, and divide by `(scores**2).sum(axis=0)` and by `centred @ centred`.",
        ),
        why=(
            "Scale a column of scores, and the top and bottom grow alike. So loudness cancels, and only the link "
            "to `y` counts."
        ),
    ),
]
