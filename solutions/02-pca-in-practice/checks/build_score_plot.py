"""Unit 02, Build: the first two scores, coloured by label."""

from __future__ import annotations

import re

import numpy as np
from numpy.random import Generator

from pcagrader.checking.figures import Plot, share_in_view
from pcagrader.checking.labels import score_labels
from pcagrader.checking.wording import code
from pcagrader.kinds import Drawing, Finding, fault, random_inputs


def _score_inputs(rng: Generator) -> tuple[np.ndarray, ...]:
    labels = rng.permutation(np.arange(45) % 10)
    # The first two scores are off-centre, and lie well within any limits that were chosen for the digits.
    scores = rng.permuted(np.linspace([-2.2, -2.6, -4, -5, -1], [3, 1.8, 6, 3, 2], len(labels)), axis=0)
    mean, axes = random_inputs.offsets(rng, 5), random_inputs.directions(rng, 5, 5)
    return mean + scores @ axes, labels, mean, axes[:3]


def _colours_at(plots: list[Plot], points: np.ndarray) -> tuple[Plot, np.ndarray, np.ndarray] | None:
    """The plot with a mark at each point, up to the sign of either axis, and those marks' places and colours."""
    for plot in plots:
        groups = [mark for mark in plot["marks"] if len(mark["xy"]) and len(mark["looks"])]
        if not groups:
            continue
        # Where marks share a place, the one drawn last is the one seen.
        xy = np.vstack([mark["xy"] for mark in groups])[::-1]
        colours = np.vstack([np.resize(mark["looks"], (len(mark["xy"]), 4)) for mark in groups])[::-1, :3]
        for signs in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            gaps = np.nan_to_num(np.abs(xy[:5000] * signs - points[:, None]).max(axis=2), nan=np.inf)
            if (gaps.min(axis=1) < 1e-3 * np.ptp(points)).all():
                return plot, points * signs, colours[gaps.argmin(axis=1)]
    return None


def _score_properties(
    plots: list[Plot], X: np.ndarray, labels: np.ndarray, mean: np.ndarray, W: np.ndarray
) -> list[Finding]:
    scores = (X - mean) @ W.T
    found = _colours_at(plots, scores[:, :2])
    if found is None:
        return [_wrong_points(plots, X, mean, W)]
    plot, places, colours = found
    axes = score_labels(plot)
    if plot["limits_chosen"] and share_in_view(plot, places) < 0.9:
        axes = fault("limits that hide the samples", "Some points fall outside your plot. Let Matplotlib choose.")
    same_colour = np.abs(colours[:, None] - colours).max(axis=2) < 0.02
    if (same_colour == (labels[:, None] == labels)).all():
        key = "" if plot["has_key"] else " A legend or a colour bar would tell a reader which is which."
        coloured = _false_legend(plot, labels, colours) or Finding(True, f"Each label has its own colour.{key}")
    elif same_colour.all():
        coloured = fault("one colour for every label", "The points are right. Now let the labels choose their colours.")
    else:
        coloured = fault(
            "colours that do not follow the labels",
            "Two points should share a colour exactly when they share a label, and there are ten labels.",
        )
    return [Finding(True, "Your figure shows the first two scores."), coloured, axes]


def _false_legend(plot: Plot, labels: np.ndarray, colours: np.ndarray) -> Finding | None:
    numbered = [entry for entry in plot["legend"] if len(re.findall(r"\d+", entry["text"])) == 1]
    for entry in numbered if len(numbered) > 2 else ():
        owners = labels[np.abs(colours - entry["colour"]).max(axis=1) < 0.005] if len(entry["colour"]) else []
        if len(owners) and owners[0] != int(re.findall(r"\d+", entry["text"])[0]):
            advice = f"It gives the colour of label {owners[0]} to {code(entry['text'])}. Pass `label=` as you draw."
            return fault("a legend that does not match the points", advice)
    return None


def _wrong_points(plots: list[Plot], X: np.ndarray, mean: np.ndarray, W: np.ndarray) -> Finding:
    scores = (X - mean) @ W.T
    known = (
        (X, "raw features for scores", "Those are the first two columns of `X`. Project onto the components first."),
        (X - mean, "raw features for scores", "Those are centred columns of `X`. Project onto the components too."),
        (X @ W.T, "projecting uncentred rows", "Subtract the mean before you project."),
        ((X - X.mean(axis=0)) @ W.T, "centring new rows on their own mean", "Use the mean that you are given."),
        (scores[:, [1, 0]], "the scores swapped", "The first score goes across, and the second up."),
        (scores[:, 1:], "the second and third scores", "PC1 is column 0."),
    )
    for points, mistake, advice in known:
        if _colours_at(plots, points[:, :2]):
            return fault(mistake, advice)
    return Finding(
        False, f"I gave your function {len(X)} rows, and could not find a point at the first two scores of each."
    )


SCORE_PLOT = Drawing(
    id="score_plot",
    inputs=_score_inputs,
    properties=_score_properties,
    hints=(
        "`X` holds pixels. Turn them into scores before you draw anything.",
        "Centre with `mean`, and project onto the components. You need columns 0 and 1 of the result.",
        "Loop over `np.unique(labels)`. Each time, scatter `scores[labels == digit, 0]` against column 1.",
    ),
    why=(
        "The positions come from PCA alone, and the colours from the labels alone. So any grouping that you "
        "see is really in the data."
    ),
)

EXERCISES = [SCORE_PLOT]
