"""Cases, conventions and properties that more than one unit uses."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from pcagrader.checking.compare import alike
from pcagrader.checking.exercise import Finding, fault
from pcagrader.checking.figures import Plot, Series, lengths_shown, showing, showing_shares
from pcagrader.checking.functions import Case
from pcagrader.checking.mistakes import Mistake
from pcagrader.toolkit import random_inputs
from pcalab.measures import spectrum

SAMPLE_DEVIATION = (
    "You divided by the n − 1 deviation, which is fine. scikit-learn uses n, so its numbers will differ slightly "
    "from yours."
)
FLOORED = (
    "raising small deviations to 1",
    "Only a constant column needs special care. A deviation of 0.5 must stay 0.5.",
)
NO_BRACKETS = ("dividing before subtracting", "Division binds more tightly than subtraction, so you need brackets.")
FIXED_GUARD = (
    "One remark, at no cost: on a table in very small units, such as 1e-12, your result went wrong. A fixed guard "
    "like `1e-8` is small only beside ordinary numbers."
)
LARGE_GUARD = (
    "a guard that changes real deviations",
    "A column in small units varies all the same. Treat only a constant column specially.",
)
TIED = (
    "One remark, at no cost: on a matrix with two equal eigenvalues, your axes were not a perpendicular set of "
    "eigenvectors. `np.linalg.eig` does not promise that they will be. `np.linalg.eigh` and the SVD do."
)


def scaling_cases(rng: Generator) -> list[Case]:
    wide, one_spike = random_inputs.correlated(rng, 4, 7), 5.0 * (np.arange(30) == 12)
    return [
        Case("a small table", random_inputs.TINY),
        Case(
            "a table with a constant column",
            random_inputs.with_constant(rng, rng.integers(1, 9, (4, 1)) + np.c_[0:40:10.0]),
        ),
        Case("a table of `uint8` pixels", random_inputs.as_bytes(random_inputs.correlated(rng, 6, 3))),
        # The slack is for a guard of 1e-8 on the variance. One that takes such columns for constant still fails.
        Case("a wide table in small units", 2e-4 * wide / wide.std(axis=0), slack=0.25),
        Case(
            "a table in mixed units",
            np.c_[random_inputs.mixed_units(rng, random_inputs.correlated(rng, 30, 4)), one_spike],
        ),
        Case("a table in tiny units", 1e-12 * random_inputs.TINY, remark=FIXED_GUARD),
    ]


def deviation(X: np.ndarray, ddof: int = 0, power: int = 1) -> np.ndarray:
    """Each column's deviation, or a power of it, with 1 for a constant column."""
    found = X.std(axis=0, ddof=ddof)
    return np.where(found == 0, 1, found) ** power


def only_small_units(*found: np.ndarray) -> bool:
    """A sign that fits the case in small units alone, so it explains an answer that fails no other."""
    return bool(found[-1].std(axis=0).max() < 0.1)


def both_divisors(make: Callable[..., Any]) -> list[Callable[..., Any]]:
    """An imitation that takes `ddof` last, once for each accepted value of it."""
    return [lambda *arguments, ddof=ddof: make(*arguments, ddof) for ddof in (0, 1)]


def first_axis(X: np.ndarray, centre: bool = True) -> np.ndarray:
    return spectrum(X, centre)[1][0]


UNSORTED = (
    "unsorted eigenvalues",
    "`eig` returns them in no particular order. Sort them, and move each eigenvector with its eigenvalue.",
)


def not_unit_length(position: int) -> Mistake:
    """For the result at `position`, which holds one axis or a row of each."""

    def sign(*found: np.ndarray) -> bool:
        lengths = np.linalg.norm(np.atleast_2d(found[position]), axis=1)
        return bool(np.isfinite(lengths).all() and not alike(lengths, np.ones_like(lengths)))

    return Mistake(
        "axes that are not of unit length",
        "An axis is only a direction, so its length must be 1.",
        symptom=sign,
        needs_right_shape=True,
    )


def find_shares(plots: list[Plot], variances: np.ndarray) -> tuple[Series | None, Finding]:
    """Where each component's share is shown, and what to say if it is not."""
    shares = variances / variances.sum()
    if series := showing_shares(plots, shares):
        return series, Finding(True, "Your figure shows each component's share.")
    fewer = [k for k in lengths_shown(plots) if 1 < k < len(shares)]
    if showing(plots, variances):
        return None, fault(
            "variances for shares", "Your figure shows the variances themselves. Compare each with the total."
        )
    if any(
        np.allclose(np.sort(mark["xy"][:, 0]), shares[::-1])
        for plot in plots
        for mark in plot["marks"]
        if len(mark["xy"]) == len(shares)
    ):
        return None, fault("positions and heights swapped", "The component numbers go first, and the shares second.")
    if any(showing(plots, shares[:k]) or showing(plots, 100 * shares[:k]) for k in fewer if k > 2):
        return None, fault("components left out", "Show every component that you are given.")
    if showing_shares(plots, shares[::-1]):
        return None, fault("smallest first", "A scree plot starts with the largest component, on the left.")
    if showing_shares(plots, variances**2 / np.sum(variances**2)):
        return None, fault("variances squared again", "You were given variances, which need no squaring.")
    if showing_shares(plots, np.cumsum(shares)):
        return None, fault("only the running total", "Show each component's own share as well.")
    if any(showing_shares(plots, variances[:k] / variances[:k].sum()) for k in fewer):
        return None, fault(
            "shares of the kept variance only", "Divide by the total of all the variances, and show them all."
        )
    expected = (
        f"For the {len(shares)} variances that I gave it, the shares start {shares[0]:.2f}, {shares[1]:.2f}, "
        f"{shares[2]:.2f}"
    )
    return None, Finding(False, f"I could not find all the shares in your figure. {expected}.")
