"""Data sets that the learner builds. Any that has the stated properties passes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from pcagrader.checking.exercise import Checked, Finding, Verdict, at_line, error_text, no_return_text
from pcagrader.checking.plain import Plain, describe, to_numbers
from pcagrader.checking.probe import Outcome, Request

MOST_ROWS, MOST_COLUMNS = 100_000, 1_000


class Unusable(Exception):
    """The data is malformed or degenerate, so its properties cannot be judged."""


@dataclass(frozen=True, kw_only=True)
class Construction(Checked):
    points: float = 3
    returns: tuple[str, ...]
    properties: Callable[..., list[Finding]]  # Takes what was returned. May raise Unusable.

    def _request(self, seed: int) -> Request:
        return Request("construct")

    def _judge(self, outcomes: Sequence[Outcome], seed: int) -> Verdict:
        outcome = outcomes[0]
        if outcome.error:
            return self.wrong(error_text(outcome))
        if outcome.value is None:
            return self.wrong(no_return_text(outcome))
        parts = [outcome.value] if len(self.returns) == 1 else outcome.value
        try:
            if not isinstance(parts, list) or len(parts) != len(self.returns):
                raise Unusable(f"Return `{', '.join(self.returns)}`. Your result is {describe(outcome.value)}.")
            return self.on_findings(self.properties(*parts))
        except Unusable as problem:
            return self.wrong(str(problem), at_line(outcome))


def table(value: Plain, name: str, least_rows: int) -> np.ndarray:
    """A table of finite numbers, with at least two columns and `least_rows` rows that are not all the same."""
    X = to_numbers(value)
    if X is None or X.ndim != 2 or X.shape[1] < 2:
        raise Unusable(
            f"`{name}` should be a table with one row per sample and 2 or more columns. It is {describe(value)}."
        )
    if len(X) < least_rows:
        raise Unusable(f"`{name}` needs at least {least_rows} rows, one per sample. Its shape is {X.shape}.")
    if len(X) > MOST_ROWS or X.shape[1] > MOST_COLUMNS:
        raise Unusable(f"`{name}` may have at most {MOST_ROWS:,} rows and {MOST_COLUMNS:,} columns, not {X.shape}.")
    if not (np.abs(X) < 1e100).all():
        raise Unusable(f"`{name}` holds `nan`, `inf` or numbers too large to square.")
    if not varying(X).any():
        raise Unusable(f"Every row of `{name}` is the same, so there is no variance for PCA to find.")
    return X


def varying(X: np.ndarray) -> np.ndarray:
    """Which columns vary by more than round-off."""
    return X.std(axis=0) > 1e-12 * np.abs(X).max(axis=0) + 1e-100


def two_classes(value: Plain, rows: int) -> np.ndarray:
    words = isinstance(value, list) and all(isinstance(item, str) for item in value)
    labels = np.array(value) if words else to_numbers(value)
    if labels is None or labels.squeeze().shape != (rows,):
        raise Unusable(
            f"`y` should hold one label for each of the {rows} rows, all numbers or all text. It is {describe(value)}."
        )
    classes, sizes = np.unique(labels, return_counts=True)
    if not (labels == labels).all():
        raise Unusable("`y` holds `nan`, which is not a label.")
    if len(classes) != 2:
        raise Unusable(f"`y` should hold exactly two different labels, such as 0 and 1. It holds {len(classes)}.")
    if sizes.min() < 10:
        raise Unusable(f"Each class needs at least 10 rows, and one has {sizes.min()}.")
    return labels.squeeze() == classes[1]


def vector(value: Plain, name: str, length: int, each: str) -> np.ndarray:
    found = to_numbers(value)
    if found is None or found.squeeze().shape != (length,):
        raise Unusable(f"`{name}` should hold {length} numbers, one for each {each}. It is {describe(value)}.")
    if not (np.abs(found) < 1e100).all():
        raise Unusable(f"`{name}` holds `nan`, `inf` or numbers too large to square.")
    return found.squeeze()
