"""Unit 02, Build: the three graded figures."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator

from pcagrader.checking.exercise import Finding, fault
from pcagrader.checking.figures import (
    Drawing,
    Plot,
    hidden_by_limits,
    lengths_shown,
    share_in_view,
    showing,
    showing_shares,
)
from pcagrader.checking.labels import score_labels, scree_labels
from pcagrader.checking.wording import code, listed
from pcagrader.toolkit import random_inputs
from pcagrader.toolkit.scree_checks import find_shares


def _scree_properties(plots: list[Plot], variances: np.ndarray) -> list[Finding]:
    bars, shares = find_shares(plots, variances)
    if bars is None:
        return [shares]
    totals = np.cumsum(variances) / variances.sum()
    curve = showing_shares(plots, totals)
    if curve is None and showing(plots, np.cumsum(variances)):
        total = fault("variances for shares", "Your running total adds up variances. It should end at 1, or 100%.")
    elif curve is None and any(showing_shares(plots, totals[:k]) for k in lengths_shown(plots) if k > 2):
        total = fault("a running total cut short", "Take it as far as the last component.")
    elif curve is None:
        total = fault("no running total", "Add a line whose k-th point is the sum of the first k shares.")
    elif curve.plot is bars.plot and not 0.1 < curve.heights[0] / bars.heights[0] < 10:
        total = fault("fractions and percent on one axis", "One of the two is squashed flat. Use one unit for both.")
    elif curve.plot is bars.plot and abs(curve.places[0] - bars.places[0]) >= bars.places[1] - bars.places[0]:
        total = fault("a running total out of step with the bars", "Give the line the same positions as the bars.")
    else:
        total = hidden_by_limits(bars) or hidden_by_limits(curve) or Finding(True, "The running total is there too.")
    return [shares, total, scree_labels(bars, curve)]


def _scree_inputs(rng: Generator) -> tuple[np.ndarray]:
    """A few more components than the digits have, and a first share just under theirs, so their limits suit these."""
    later = np.sort(rng.uniform(1, 1.6, 789) * np.arange(6, 795) ** -rng.uniform(1, 1.2))[::-1]
    return (30 * np.append(rng.uniform(0.095, 0.1) * later.sum(), later),)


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


_COUNTS = (10, 50, 150)
_ORIGINALS = 784  # With every component, a digit is itself.


def _grid_inputs(rng: Generator) -> tuple[np.ndarray, ...]:
    """Two made-up images. Ripples of rising frequency serve as components, since they need no fitting."""
    ripples = np.cos(np.pi * np.outer(np.arange(1, 17), np.arange(28) + 0.5) / 28) / np.sqrt(14)
    waves = np.kron(ripples, ripples)[
        np.argsort(np.add.outer(np.arange(16), np.arange(16)).ravel(), kind="stable")[:250]
    ]
    # The shares kept stay clear of 10, 50 and 150, which a title may hold too, and the 11th is too large to round away.
    variances = 8 * np.maximum(np.arange(1.0, 785), 12) ** -rng.uniform(1.22, 1.36)
    # As with real digits, many pixels are 0, so that a reconstruction dips below 0 on every seed.
    mean = 0.2 + 0.15 * np.cos(np.hypot(*(np.indices((28, 28)) - rng.uniform(11, 16))) / 2).ravel()
    images = mean + (rng.choice([-1, 1], (2, 250)) * np.sqrt(variances[:250])) @ waves
    return np.clip(images, 0, 1), mean, waves[:150], variances


def _tiles(plots: list[Plot]) -> Iterator[tuple[Plot, np.ndarray]]:
    """Each 28 by 28 picture, alone or as part of a larger sheet, with the plot that holds it."""
    for plot in plots:
        for image in plot["images"]:
            if image.ndim == 2:
                for top in _starts(image.shape[0]):
                    for left in _starts(image.shape[1]):
                        yield plot, image[top : top + 28, left : left + 28]


def _starts(length: int) -> list[int]:
    """Where the pictures begin along one side of a sheet, with an even gap between or around them."""
    count, spare = divmod(length, 28)
    for gaps, margin in ((count - 1, 0), (count + 1, 1), (count, 0)):
        if gaps > 0 and spare % gaps == 0:
            return [margin * spare // gaps + index * (28 + spare // gaps) for index in range(count)]
    return [0] if length == 28 else []


_Undo = Callable[[np.ndarray, np.ndarray], np.ndarray]  # From a stack of tiles and the image that one should show.
_SLIPS: list[tuple[_Undo, Finding]] = [
    (
        lambda tiles, _: tiles[:, ::-1],
        fault("upside-down digits", "The first row of pixels belongs at the top, where `imshow` puts it."),
    ),
    (
        lambda tiles, image: tiles - 256 * np.round((tiles - 255 * image) / 256),
        fault(
            "pixels that wrap round",
            "A reconstruction can dip below 0, and `uint8` turns −1 into 255. Clip it first, or draw the floats.",
        ),
    ),
]


def _holders(
    tiles: list[tuple[Plot, np.ndarray]], images: np.ndarray, undo: _Undo = lambda tiles, _: tiles
) -> list[Plot]:
    """The plots that show these images, at any brightness and contrast. Empty unless all of them are shown."""
    holders, stack = [], np.reshape([tile for _, tile in tiles], (-1, 28, 28))
    for square in images.reshape(-1, 28, 28):
        correlations = _unit_rows(undo(stack, square)) @ _unit_rows(np.array([square, square.clip(0, 1)])).T
        found = np.flatnonzero((np.abs(correlations) > 0.9995).any(axis=1))
        if not found.size:
            return []
        holders += [tiles[index][0] for index in found]
    return holders


def _unit_rows(squares: np.ndarray) -> np.ndarray:
    """Each picture as a centred row of length 1, so that a dot product of two is their correlation."""
    rows = squares.reshape(-1, 784) - squares.mean(axis=(1, 2))[:, None]
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def _find(tiles: list[tuple[Plot, np.ndarray]], images: np.ndarray) -> tuple[list[Plot], Finding | None]:
    """The plots that hold these images, and the slip in showing them, if there is one."""
    if holders := _holders(tiles, images):
        return holders, None
    for undo, slip in _SLIPS:
        if holders := _holders(tiles, images, undo):
            return holders, slip
    return [], None


def _states(texts: list[str], share: float) -> bool:
    """Whether a text gives this share, as a fraction or in percent, to the precision that it is written in."""
    for whole, decimals, percent in re.findall(r"(\d*)(?:[.,](\d+)|(?<=\d))( ?\\?%)?", " ".join(texts)):
        number, step = float(f"{whole or 0}.{decimals or 0}"), max(10.0 ** -len(decimals), 1e-4)
        if abs(number - 100 * share) < step or (len(decimals) > 1 and not percent and abs(number - share) < step):
            return True
    return False


def _titles(holders: dict[int, list[Plot]], variances: np.ndarray) -> Finding:
    def titled(k: int, share: float) -> bool:
        return any(_states(plot["texts"] + plot["figure_texts"], share) for plot in holders[k])

    missing = [k for k in _COUNTS if not titled(k, variances[:k].sum() / variances.sum())]
    if not missing:
        return Finding(True, "Each is titled with the variance that it keeps.")
    known = (
        (
            lambda k: variances[:k].sum() / variances[:150].sum(),
            "shares of the kept variance only",
            "Divide by the total of all 784 variances.",
        ),
        (
            lambda k: variances[: k + 1].sum() / variances.sum(),
            "an index for a count",
            "The total for k components is at position k − 1.",
        ),
        (
            lambda k: variances[k - 1] / variances.sum(),
            "single shares for the running total",
            "Add up the first k shares.",
        ),
    )
    for share, mistake, advice in known:
        if all(titled(k, share(k)) for k in _COUNTS):
            return fault(mistake, advice)
    advice = (
        f"I could not find it for k = {listed(map(str, missing))}. Work it out from `variances`, which the check "
        "changes."
    )
    return fault("titles without the variance kept", advice)


def _grid_properties(
    plots: list[Plot], digits: np.ndarray, mean: np.ndarray, W: np.ndarray, variances: np.ndarray
) -> list[Finding]:
    tiles = list(_tiles(plots))
    wanted = {_ORIGINALS: digits} | {k: mean + (digits - mean) @ W[:k].T @ W[:k] for k in _COUNTS}
    found = {k: _find(tiles, images) for k, images in wanted.items()}
    holders = {k: plots for k, (plots, _) in found.items()}
    if missing := [k for k in _COUNTS if not holders[k]]:
        return [_wrong_images(tiles, missing, digits, mean, W)]
    originals = next((slip for _, slip in found.values() if slip), Finding(True, "So are the originals."))
    if not holders[_ORIGINALS]:
        originals = fault("no originals", "Show each digit itself too, so that a reader can see what was lost.")
    return [Finding(True, "All three reconstructions are there."), originals, _titles(holders, variances)]


def _wrong_images(
    tiles: list[tuple[Plot, np.ndarray]], missing: list[int], digits: np.ndarray, mean: np.ndarray, W: np.ndarray
) -> Finding:
    if not tiles:
        return fault("no 28 by 28 images", "Each row of 784 pixels must be reshaped into a square before it is shown.")
    if not any(tile.any() for _, tile in tiles):
        return fault("blank images", "Pixels run from 0 to 1, so check `vmin` and `vmax`.")
    trip, own = W[:50].T @ W[:50], digits.mean(axis=0)
    known = (
        ((digits - mean) @ trip, "no mean in the reconstruction", "Add the mean image back."),
        (mean + (digits - mean) @ W[:9].T @ W[:9], "an index for a count", "`components[:k]` holds the first k."),
        ((digits - own) @ trip + own, "centring new rows on their own mean", "Use the mean that you are given."),
        (digits @ trip + mean, "projecting uncentred rows", "Subtract the mean before you project."),
        (
            digits @ trip,
            "projecting uncentred rows",
            "Subtract the mean before you project, and add it back afterwards.",
        ),
    )
    for images, mistake, advice in known:
        if _find(tiles, images)[0]:
            return fault(mistake, advice)
    if len(missing) > 1 and len({tile.tobytes() for _, tile in tiles}) <= 2 * len(digits) < len(tiles):
        return fault("the same image in every column", "Each column should use only its own first k components.")
    counts = listed(map(str, missing))
    return Finding(
        False,
        f"I gave your function {len(digits)} images, and could not find each one rebuilt from {counts} components.",
    )


EXERCISES = [
    Drawing(
        id="scree_with_total",
        inputs=_scree_inputs,
        properties=_scree_properties,
        hints=(
            "You need three arrays of one length: component numbers, shares and running totals.",
            "The shares are the variances over their sum, and `np.cumsum` of the shares is the running total.",
            "Call `ax.bar(numbers, shares)`, then `ax.plot` for the totals, then `ax.set(xlabel=…, ylabel=…)`.",
        ),
        why=(
            "The bars show where the elbow is, and the line shows where a target is reached. You need both to choose k."
        ),
    ),
    Drawing(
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
    ),
    Drawing(
        id="reconstruction_grid",
        inputs=_grid_inputs,
        properties=_grid_properties,
        hints=(
            "Do the arithmetic first: for each k, a table of reconstructions and one share. Then draw.",
            (
                "A reconstruction from k components is `denoise` with `components[:k]`. Its share is the first k "
                "variances over all of them."
            ),
            (
                "Loop with `for column, k in enumerate([10, 50, 150], start=1)`, and inside that over the digits. "
                "Column 0 is for the originals."
            ),
        ),
        why=(
            "The first k rows of `components` are the best k, so one fit serves every column. The shares are of "
            "all 784 variances."
        ),
    ),
]
