"""Figures, judged on what they show and not on their style."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pcagrader.checking.exercise import Checked, Finding, Verdict, error_text, fault
from pcagrader.checking.probe import Outcome, Request
from pcagrader.checking.wording import code, listed

Plot = dict[str, Any]  # One record from `drawing.Easel.read`.


@dataclass(frozen=True, kw_only=True)
class Drawing(Checked):
    has_inputs = True
    points: float = 3
    inputs: Callable[[np.random.Generator], tuple[Any, ...]]
    properties: Callable[..., list[Finding]]  # Takes the plots, then the inputs.

    def _request(self, seed: int) -> Request:
        return Request("draw", [self.inputs(np.random.default_rng(seed))])

    def _judge(self, outcomes: Sequence[Outcome], seed: int) -> Verdict:
        outcome = outcomes[0]
        if outcome.error:
            return self.wrong(error_text(outcome))
        plots = [plot for plot in outcome.value if _holds_anything(plot)]
        if not plots:
            return self.wrong("Your function **drew nothing**. Start a new figure inside it, with `plt.subplots()`.")
        findings = self.properties(plots, *self.request(seed).calls[0])
        if not findings[0].holds and not findings[0].mistake and outcome.outside_names:
            names = listed(map(code, outcome.outside_names))
            advice = f"Your function reads {names} from the notebook, and the check calls it with other data."
            findings[0] = fault("a notebook variable in place of an argument", advice)
        if outcome.changed_input and findings[0].holds:
            findings.append(fault("changing the caller's array", "Drawing should leave the data as it was."))
        return self.on_findings(findings)


def _holds_anything(plot: Plot) -> bool:
    return bool(plot["images"] or len(plot["strokes"]) or any(len(mark["xy"]) for mark in plot["marks"]))


@dataclass(frozen=True)
class Series:
    """Values that a plot shows, from left to right."""

    plot: Plot
    places: np.ndarray
    heights: np.ndarray
    sideways: bool  # The places run up the plot, and the heights across it.

    @property
    def axes(self) -> tuple[int, int]:
        """Which of the plot's axes holds the places, and which the heights. 0 is across."""
        return (1, 0) if self.sideways else (0, 1)


def showing(plots: Sequence[Plot], values: np.ndarray) -> Series | None:
    """Where these values appear in order, each in its own place, as bars, a line, steps or dots."""
    found = [
        series
        for plot in plots
        for series in _series(plot)
        if len(series.heights) == len(values) == len(set(series.places))
        and np.allclose(series.heights, values, rtol=0, atol=max(0.015 * values.max(), 0.005))
    ]
    # A close-up may stand beside the whole.
    return min(found, key=lambda series: hidden_by_limits(series) is not None, default=None)


def lengths_shown(plots: Sequence[Plot]) -> set[int]:
    return {len(series.heights) for plot in plots for series in _series(plot)}


def showing_shares(plots: Sequence[Plot], shares: np.ndarray) -> Series | None:
    return showing(plots, shares) or showing(plots, 100 * shares) or showing(plots, np.round(100 * shares))


def _series(plot: Plot) -> Iterator[Series]:
    groups = [(mark["xy"], mark["sideways"]) for mark in plot["marks"] if len(mark["xy"]) > 1]
    if singles := [mark for mark in plot["marks"] if len(mark["xy"]) == 1]:  # Drawn one at a time, in a loop.
        groups.append((np.vstack([mark["xy"] for mark in singles]), singles[0]["sideways"]))
    for xy, sideways in groups:
        places, heights = xy[np.argsort(xy[:, 0], kind="stable")].T
        # A running total may start from zero, and steps may hold each value twice.
        for kept in (np.s_[:], np.diff(heights, prepend=0) != 0):
            yield Series(plot, places[kept], heights[kept], sideways)


def _cover(drawn: np.ndarray, wanted: np.ndarray, room: float) -> bool:
    """Whether something is drawn within `room` of each wanted place."""
    return bool((np.linalg.norm(drawn - wanted[:, None], axis=2) < room).any(axis=1).all())


def with_points(plots: Sequence[Plot], points: np.ndarray) -> Plot | None:
    """The plot that has a dot, or a text, at each of these points."""
    for plot in plots:
        dots = np.vstack([np.empty((0, 2)), *(mark["xy"] for mark in plot["marks"] if len(mark["looks"]))])
        if _cover(dots, points, 2e-3 * np.ptp(points)):
            return plot
    return None


def in_view(plot: Plot, points: np.ndarray) -> bool:
    """Whether the limits leave room for a fair part of a centred cloud. Lenient, as they may be set for other data."""
    low, high = plot["limits"]
    return bool(((high - low > 0.2 * np.ptp(points, axis=0)) & (low < 0) & (high > 0)).all())


def share_in_view(plot: Plot, points: np.ndarray) -> float:
    low, high = plot["limits"]
    return float(((low <= points) & (points <= high)).all(axis=1).mean())


def hidden_by_limits(series: Series) -> Finding | None:
    """The fault, if the plot's limits cut a series short, cut off its top, or flatten it."""
    (first, last), (bottom, top) = series.plot["limits"].T[list(series.axes)]
    half_step = np.diff(series.places).min() / 2
    if np.mean((first - half_step <= series.places) & (series.places <= last + half_step)) < 0.99:
        return fault("limits that hide components", "Show every one that you are given. Let Matplotlib choose.")
    if series.heights.max() > 1.02 * top:
        return fault("limits that cut off the top", "The largest values fall outside your plot. Let Matplotlib choose.")
    if series.heights.max() < max(bottom, 0.02 * top):
        return fault(
            "values too small to see", "Look at the plot's limits. Are they in percent, and the values in fractions?"
        )
    return None


def arrow_tips(plot: Plot) -> np.ndarray:
    """The far end of each arrow or line that has its other end at the origin."""
    ends = np.vstack([plot["strokes"], plot["strokes"][:, ::-1]])
    near, far = np.linalg.norm(ends, axis=2).T
    return np.asarray(ends[near < 0.01 * far, 1])


def with_arrows(plots: Sequence[Plot], steps: np.ndarray) -> tuple[Plot, np.ndarray] | None:
    """The plot with an arrow from the origin along each step, all stretched alike, and where those arrows end."""
    longest = np.linalg.norm(steps, axis=1).max()
    for plot in plots:
        tips = arrow_tips(plot)
        for length in np.linalg.norm(tips[:200], axis=1):
            if _cover(tips, stretched := steps * length / longest, 0.02 * length):
                return plot, stretched
    return None


def equal_scales(plot: Plot) -> Finding:
    if 0.85 < plot["aspect"] < 1 / 0.85:
        return Finding(True)
    return fault("unequal scales", 'They bend every angle. Ask for `ax.set_aspect("equal")`.')
