"""Unit 03, Build: the elbow of a scree plot."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from pcagrader.kinds import Case, Function, Mistake


def _elbow_cases(rng: Generator) -> list[Case]:
    def case(k: int, count: int) -> Case:
        cliff, plain = np.linspace(30, 18, k), np.linspace(3, 1, count - k)
        return Case(f"{count} variances", np.append(cliff, plain) * rng.uniform(0.1, 10))

    return [
        Case("six variances", np.array([20.0, 11.0, 5.0, 1.0, 0.8, 0.1])),
        Case("a long slope", np.array([40.0, 25.0, 19.0, 13.0, 9.0, 7.5, 6.0, 5.0, 4.0, 3.5, 3.0, 2.5])),
        Case("a high plateau", np.array([100.0, 99.0, 98.0, 97.0, 96.0, 10.0, 9.0])),
        # In each, one step is nearly as steep as the string, so a string that is slightly off moves the elbow.
        Case("a close call", np.array([10.0, 5.5, 3.95, 3.0, 2.4, 2.0])),
        Case("another close call", np.array([10.0, 6.0, 4.35, 3.2, 2.5, 2.0])),
        case(1, 5),
        case(int(rng.integers(2, 8)), 15),
    ]


def _sag(variances: np.ndarray) -> np.ndarray:
    return np.asarray(np.linspace(variances[0], variances[-1], len(variances)) - variances)


K_AT_ELBOW = Function(
    id="k_at_elbow",
    cases=_elbow_cases,
    mistakes=[
        Mistake(
            "keeping the elbow itself",
            "It is the first point of the plain. Count only the points before it.",
            [lambda v: np.argmax(_sag(v)) + 1],
        ),
        Mistake(
            "one component too few",
            "Positions start at 0, so the elbow's position already counts the points before it.",
            [lambda v: np.argmax(_sag(v)) - 1],
        ),
        Mistake("the point furthest above the string", "Subtract the other way round.", [lambda v: np.argmin(_sag(v))]),
        Mistake(
            "distance on either side of the string",
            "Only points below it can be the elbow, so keep the sign.",
            [lambda v: np.argmax(np.abs(_sag(v)))],
        ),
        Mistake(
            "the largest ratio",
            "That is unit 02's cliff. Here, measure each point against the string.",
            [lambda v: np.argmax(v[:-1] / v[1:]) + 1],
        ),
        Mistake(
            "the largest drop, or the sharpest bend",
            "Those compare a point with its neighbours. Compare it with the string.",
            [lambda v: np.argmin(np.diff(v)) + 1, lambda v: np.argmax(np.diff(v, 2)) + 1],
        ),
        Mistake(
            "a string that ends at zero",
            "It ends at the last variance.",
            [lambda v: np.argmax(np.linspace(v[0], 0, len(v)) - v)],
        ),
        Mistake(
            "a string of the wrong slope",
            "It passes through the first point and the last, and p points have p − 1 steps between them.",
            [
                lambda v, steps=steps: np.argmax((v[-1] - v[0]) / (len(v) - steps) * np.arange(len(v)) - v)
                for steps in (0, 2)
            ],
        ),
        Mistake("the gap itself", "Return a count of components.", [lambda v: _sag(v).max()]),
    ],
    hints=(
        "Work out the string's height at every point, as one array.",
        "Subtract the variances from it. The elbow has the largest result.",
        "`np.argmax` gives its position. If that is 2, how many points come before it?",
    ),
    why="Positions start at 0, so the elbow's position is also the number of components before it.",
)

EXERCISES = [K_AT_ELBOW]
