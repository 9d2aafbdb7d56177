"""Hundreds of bars as one artist. Matplotlib makes one for each, which would keep a check waiting for half a second."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from pcagrader.checking.plain import to_numbers

_FEWEST = 200
_LOOKS = {"alpha", "color", "ec", "edgecolor", "facecolor", "label", "linewidth", "lw", "zorder"}


class QuickBars(PolyCollection):
    def __init__(self, places: np.ndarray, heights: np.ndarray, width: Any, **looks: Any) -> None:
        self.ends = np.column_stack([places, heights])
        across, up = places[:, None] + width / 2 * np.array([-1, -1, 1, 1]), np.outer(heights, [0, 1, 1, 0])
        outlines: Any = np.stack([across, up], axis=2)
        super().__init__(outlines, snap=False, **looks)  # Snapping to pixels would drop bars that are thinner than one.
        self.sticky_edges.y.append(0)


def draw_quick_bars(ax: Axes, x: Any = (), height: Any = (), width: Any = 0.8, *others: Any, **options: Any) -> bool:
    """Takes the arguments of `Axes.bar`. Draws them if they are many and plain, and says whether it did."""
    # pyplot passes its defaults on.
    looks = {name: value for name, value in options.items() if value is not None}
    if looks.get("align") == "center":
        del looks["align"]
    places, heights = to_numbers(x), to_numbers(height)
    if others or set(looks) - _LOOKS or not np.isscalar(width) or places is None or heights is None:
        return False
    if places.ndim != 1 or places.shape != heights.shape or len(places) < _FEWEST:
        return False
    looks.setdefault("facecolor", looks.pop("color", "C0"))
    try:
        ax.add_collection(QuickBars(places, heights, width, **looks))
    except (TypeError, ValueError):  # Matplotlib's own `bar` will accept it, or say what is wrong.
        return False
    ax.autoscale_view()
    return True
