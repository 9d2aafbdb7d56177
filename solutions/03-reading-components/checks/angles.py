"""What the two exercises that return angles have in common."""

from __future__ import annotations

import numpy as np

from pcagrader.checking.compare import same_numbers
from pcagrader.checking.mistakes import Results

UNCAPPED = (
    "One remark, at no cost: where the angle should be 0, yours was not. Rounding can push a cosine just past 1, "
    "and `np.arccos` then gives `nan`. Cap it at 1."
)
RADIANS = ("radians for degrees", "Convert with `np.degrees`.")
COSINES = ("cosines for angles", "Take `np.arccos`, and then convert to degrees.")


def same_angles(got: Results, want: Results, *_: object) -> str:
    """To a fiftieth of a degree, since near 0 the arccosine magnifies round-off."""
    return same_numbers(np.where(np.abs(got[0] - want[0]) < 0.02, want[0], got[0]), want[0])
