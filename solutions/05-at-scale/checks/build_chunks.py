"""Unit 05, Build: one pass over chunks."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.random import Generator

from pcagrader.kinds import Case, Function, Mistake, random_inputs

_CANCELLED = (
    "One remark, at no cost: far from the origin, your scatter lost its digits. Centre the chunk before you multiply "
    "it by itself. Break shows why."
)


def _scatter(X: np.ndarray) -> np.ndarray:
    centred = X - X.mean(axis=0)
    return centred.T @ centred


def _chunk_cases(rng: Generator) -> list[Case]:
    def case(about: str, chunk: np.ndarray, count: int) -> Case:
        seen = random_inputs.correlated(rng, count, chunk.shape[1]) - 15
        return Case(about, chunk, count, seen.mean(axis=0), _scatter(seen))

    return [
        Case("a small chunk", random_inputs.TINY, 2, np.array([8.0, 20.0]), np.array([[2.0, 4.0], [4.0, 8.0]])),
        Case("the first chunk", random_inputs.correlated(rng, 6, 3), 0, np.zeros(3), np.zeros((3, 3))),
        case("a chunk of one row", random_inputs.correlated(rng, 5, 3)[:1], 7),
        case("a chunk of `uint8` pixels", random_inputs.as_bytes(random_inputs.correlated(rng, 5, 4)), 9),
        case("a large chunk", random_inputs.correlated(rng, 30, 5), 12),
        Case("a chunk far from the origin", random_inputs.TINY + 1e9, 2, np.full(2, 1e9), np.eye(2), remark=_CANCELLED),
    ]


def _between(term: Any) -> Any:
    """An imitation that adds `term(d, weight)` to the two scatters."""
    return lambda chunk, count, mean, scatter: (
        None,
        None,
        scatter + _scatter(chunk) + term(chunk.mean(axis=0) - mean, count * len(chunk) / (count + len(chunk))),
    )


def _from_new_mean(chunk: np.ndarray, count: int, mean: np.ndarray, scatter: np.ndarray) -> Any:
    shrink = count / (count + len(chunk))
    return _between(lambda d, weight: weight * shrink**2 * np.outer(d, d))(chunk, count, mean, scatter)


def _measured_from(centre: Any) -> Any:
    """An imitation that takes the chunk's scatter about `centre(the old mean)`."""

    def imitation(chunk: np.ndarray, count: int, mean: np.ndarray, scatter: np.ndarray) -> Any:
        off = chunk.mean(axis=0) - centre(mean)
        extra = len(chunk) * np.outer(off, off)
        return None, None, ADD_CHUNK.reference(chunk, count, mean, scatter + extra)[2]

    return imitation


def _from_new_count(chunk: np.ndarray, count: int, mean: np.ndarray, scatter: np.ndarray) -> Any:
    return _between(lambda d, weight: len(chunk) * np.outer(d, d))(chunk, count, mean, scatter)


ADD_CHUNK: Function = Function(
    id="add_chunk",
    cases=_chunk_cases,
    returns=("count", "mean", "scatter"),
    mistakes=[
        Mistake(
            "adding the two scatters alone",
            "Each is measured from its own mean. Add the term for the spread between the two means.",
            [_between(lambda d, weight: 0)],
        ),
        Mistake(
            "a dot product for the outer product",
            "On a flat array, `.T` does nothing. `np.outer(d, d)` makes the p by p table.",
            [_between(lambda d, weight: weight * (d @ d)), _between(lambda d, weight: weight * d * d)],
        ),
        Mistake(
            "the wrong weight on the last term",
            "It is the old count times the chunk's count, over their sum.",
            [_between(lambda d, weight: np.outer(d, d)), _from_new_count],
        ),
        Mistake(
            "a chunk that is not centred on its own mean",
            "Subtract the chunk's own column means before you multiply it by itself.",
            [_measured_from(lambda mean: 0), _measured_from(lambda mean: mean)],
        ),
        Mistake(
            "d the wrong way round",
            "It is the chunk's mean minus the old mean.",
            [lambda *given: (None, 2 * given[2] - ADD_CHUNK.reference(*given)[1], None)],
        ),
        Mistake("measuring d from the new mean", "Work out d before you update the mean.", [_from_new_mean]),
        Mistake(
            "the average of the two means",
            "Whichever has more rows should pull harder.",
            [lambda chunk, count, mean, scatter: (None, (mean + chunk.mean(axis=0)) / 2, None)],
        ),
        Mistake(
            "a count that leaves out rows",
            "The new count is the old one plus the number of rows in the chunk.",
            [
                lambda chunk, count, mean, scatter: (count + 1, None, None),
                lambda chunk, count, mean, scatter: (len(chunk), None, None),
            ],
        ),
        Mistake(
            "a covariance for a scatter",
            "Do not divide by n − 1 here. That happens once, after the last chunk.",
            [
                lambda chunk, count, mean, scatter: (
                    None,
                    None,
                    ADD_CHUNK.reference(chunk, count, mean, scatter)[2] / (count + len(chunk) - 1),
                ),
                lambda chunk, count, mean, scatter: (
                    None,
                    None,
                    ADD_CHUNK.reference(chunk, count, mean, scatter + np.cov(chunk.T) - _scatter(chunk))[2],
                ),
            ],
        ),
        Mistake(
            "`np.cov` on a single row",
            "It divides by zero there. Multiply the centred chunk by itself, with `@`.",
            symptom=lambda total, centre, spread, chunk, *_: len(chunk) == 1 and np.isnan(spread).any(),
        ),
    ],
    hints=(
        "First summarise the chunk alone: its count, its mean and its scatter.",
        "Then work out d and n, from the *old* mean and count. Give the new values new names.",
        "The new scatter is `scatter + centred.T @ centred`, plus `np.outer(d, d)` times its weight.",
    ),
    why=(
        "Before the first chunk the count is 0, so the last term vanishes and the summary becomes the chunk's own. "
        "No special case is needed."
    ),
)

EXERCISES = [ADD_CHUNK]
