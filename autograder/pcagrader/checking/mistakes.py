"""Known mistakes in functions, recognised by reproducing the learner's result or by a symptom in it."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pcagrader.checking.compare import alike
from pcagrader.checking.source import error_summary

Results = tuple[np.ndarray, ...]


@dataclass(frozen=True)
class Mistake:
    """`name` finishes the sentence "Your result matches …". `advice` points the way without giving the code."""

    name: str
    advice: str
    # Each takes the exercise's arguments and makes the mistake. None stands for a result that is beside the point.
    imitations: Sequence[Callable[..., Any]] = ()
    # Takes the learner's results, then the arguments.
    symptom: Callable[..., Any] | None = None
    needs_right_shape: bool = False

    def explains(self, results: Results | None, error: str, arguments: tuple[Any, ...], either_sign: bool) -> bool:
        if any(_reproduces(imitation, results, error, arguments, either_sign) for imitation in self.imitations):
            return True
        try:
            return bool(self.symptom and results and self.symptom(*results, *arguments))
        except (ValueError, IndexError, TypeError):  # Results of the wrong shape do not show the symptom.
            return False


def _reproduces(
    imitation: Callable[..., Any], results: Results | None, error: str, arguments: tuple[Any, ...], either_sign: bool
) -> bool:
    try:
        made = imitation(*copy.deepcopy(arguments))
    except (ValueError, IndexError) as raised:
        # A wrong axis often ends in a clash of shapes, and NumPy's message then identifies it.
        return error == error_summary(raised)
    parts = made if isinstance(made, tuple) else (made,)
    return results is not None and all(
        part is None or alike(got, np.asarray(np.real(part), float), either_sign)
        for got, part in zip(results, parts, strict=True)
    )
