"""Unit 05, Build: how to tell that an answer took another route than the one asked for."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from pcagrader.checking.routes import Call
from pcagrader.checking.source import LONG_SIDE
from pcagrader.kinds import Finding, fault, random_inputs

_SHORT_SIDE = 8
# A little under one long square of `float32`, and 60 copies of the table.
_TOO_MANY_BYTES = 3.6 * LONG_SIDE**2
_ROUTES = {
    "table": ("the SVD route", "the table itself"),
    "covariance": ("the covariance route", "the p by p covariance matrix"),
    "gram": ("the Gram route", "the n by n Gram matrix"),
}


def decomposing(wanted: str) -> Callable[[list[Call]], Finding | None]:
    """The route that decomposes this matrix. An answer may decompose another as well, as a fallback does."""

    def wrong_route(calls: list[Call]) -> Finding | None:
        for (X, k), outcome in calls:
            taken = [route for route in _ROUTES if route in outcome.decomposed.split()]
            # At the largest k, a variance can be zero, and the SVD is then a fair way out.
            if taken and wanted not in taken and k < min(X.shape):
                name, matrix = _ROUTES[taken[0]]
                return fault(
                    f"{name} in place of {_ROUTES[wanted][0]}",
                    f"On a table of shape {X.shape}, your function decomposed {matrix}. This one is to work from "
                    f"{_ROUTES[wanted][1]}.",
                )
        return None

    return wrong_route


@cache
def _long_table(n: int, p: int) -> np.ndarray:
    return random_inputs.with_variances(np.random.default_rng(0), n, p, 0.6 ** np.arange(min(n - 1, p)))


def tall_and_wide() -> list[tuple[Any, ...]]:
    return [(_long_table(LONG_SIDE, _SHORT_SIDE), 2), (_long_table(_SHORT_SIDE, LONG_SIDE), 2)]


def unsuited_to_shape(calls: list[Call]) -> Finding | None:
    (_, tall), (_, wide) = calls[-2:]
    square = f"a {LONG_SIDE:,} by {LONG_SIDE:,} matrix"
    if min(tall.peak_bytes, wide.peak_bytes) > _TOO_MANY_BYTES and not tall.padded_svd:
        return fault(
            "the larger of the two products",
            f"On a tall table and on a wide one, your function made {square}, where {_SHORT_SIDE} by {_SHORT_SIDE} "
            "would do. Form only the product whose side is the *shorter* of n and p.",
        )
    for outcome, shape, better in ((tall, "tall", "covariance"), (wide, "wide", "gram")):
        if outcome.peak_bytes > _TOO_MANY_BYTES:
            advice = f"Work from {_ROUTES[better][1]} there."
            if "table" in outcome.decomposed:
                advice += " An SVD needs `full_matrices=False`."
            return fault(
                f"a huge matrix for a {shape} table",
                f"On a {shape} table, your function took the memory of {square}, where {_SHORT_SIDE} by "
                f"{_SHORT_SIDE} would do. {advice}",
            )
    # An answer may keep its other routes for tables larger than a quick check can afford.
    if tall.decomposed == wide.decomposed == "table" and tall.names_only_svd:
        return fault(
            "the SVD for every shape",
            "That is `svd_pca` again. Look at `X.shape`, and work from the smaller of the two products.",
        )
    return None


def tall_with_start() -> list[tuple[Any, ...]]:
    return [(_long_table(LONG_SIDE, _SHORT_SIDE), 2, np.eye(_SHORT_SIDE, 3), 1)]


def forming_gram(calls: list[Call]) -> Finding | None:
    if calls[-1][1].peak_bytes <= _TOO_MANY_BYTES:
        return None
    return fault(
        "forming an n by n matrix",
        "For the 10,000 digits, that is 800 MB. `@` works from left to right, so put brackets round the product "
        "with `Q`. Nothing here needs more columns than `X` or `start` has.",
    )
