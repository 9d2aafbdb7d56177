"""Unit 03, Build: the graded biplot."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from pcagrader.checking.figures import Plot, arrow_tips, equal_scales, in_view, with_arrows, with_points
from pcagrader.checking.labels import score_labels
from pcagrader.kinds import Drawing, Finding, fault
from pcalab.measures.resampling import standardised

_SIGNS = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])
_NAMES = ("salt", "sugar", "fibre", "water", "iron")


def _inputs(rng: Generator) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """Arrows that fan out unevenly, in a cloud so wide that equal scales never come about by luck."""
    scores = rng.normal(size=(30, 3))
    scores = (scores - scores.mean(axis=0)) / np.ptp(scores, axis=0) * [16, 4, 2]
    bearings = np.radians(rng.uniform(-6, 6, 5) + np.array([10, 65, 140, 205, 320]))
    lengths = np.array([0.9, 0.6, 0.8, 0.5, 0.7]) + rng.uniform(-0.04, 0.04, 5)
    loadings = np.array([lengths * np.cos(bearings), lengths * np.sin(bearings), rng.uniform(-0.3, 0.3, 5)])
    return scores, rng.permutation(loadings, axis=1), rng.permutation(_NAMES).tolist()


def _cloud(plots: list[Plot], scores: np.ndarray) -> tuple[Plot, np.ndarray, np.ndarray] | None:
    """The plot that shows the first two columns, as given or in deviations, with those points and their signs."""
    for points in (scores[:, :2], standardised(scores[:, :2]), scores[:, :2] / scores[:, :2].std(axis=0)):
        for signs in _SIGNS:
            if plot := with_points(plots, points * signs):
                return plot, points, signs
    return None


def _wrong_points(plots: list[Plot], scores: np.ndarray) -> Finding:
    if _cloud(plots, scores[:, [1, 0]]):
        return fault("the scores swapped", "PC1 goes across, and PC2 up.")
    if _cloud(plots, scores[:, 1:]):
        return fault("the second and third scores", "PC1 is column 0.")
    for mark in (mark for plot in plots for mark in plot["marks"] if len(mark["xy"]) == len(scores)):
        if np.ptp(mark["xy"], axis=0).all() and np.allclose(standardised(mark["xy"]), standardised(scores[:, :2])):
            if len(mark["looks"]):
                return fault("rescaled scores", "Leave the points where they are, and stretch the arrows instead.")
            return fault("samples joined by a line", "Their order means nothing. Draw them with `scatter`.")
    return Finding(
        False,
        f"I gave your function {len(scores)} samples, and could not find a point at the first two scores of each.",
    )


def _wrong_arrows(plots: list[Plot], loadings: np.ndarray, signs: np.ndarray) -> Finding:
    steps = loadings[:2].T * signs
    if not any(len(arrow_tips(plot)) for plot in plots):
        return fault("no arrows from the origin", "Each feature needs one that starts at (0, 0).")
    known = (
        (
            [steps * flip for flip in _SIGNS[1:]],
            "arrows reversed without the points",
            "A component's loadings and scores change sign together. With `annotate`, check which end is which.",
        ),
        ([steps[:, ::-1]], "the loadings swapped", "The loading on PC1 goes across, and the one on PC2 up."),
        ([loadings[:, :2]], "one arrow for each component", "A feature's loadings are a *column* of `loadings`."),
        ([loadings[1:].T], "the second and third loadings", "PC1 is row 0."),
        (
            [steps / np.linalg.norm(steps, axis=1, keepdims=True)],
            "arrows all of one length",
            "Their lengths carry information. Stretch them all by one factor.",
        ),
        (
            [steps[:count] for count in range(2, len(steps))],
            "features left out",
            "There is one arrow for each of the p columns of `loadings`.",
        ),
    )
    for guesses, mistake, advice in known:
        if any(with_arrows(plots, guess) for guess in guesses):
            return fault(mistake, advice)
    advice = 'Stretch them by one factor, across and up alike. `quiver` needs `angles="xy"`, or equal scales.'
    return fault("arrows that do not follow the loadings", advice)


def _names_at(plots: list[Plot], tips: np.ndarray, names: list[str]) -> Finding:
    def beside(place: np.ndarray, feature: int) -> bool:
        reaches = np.linalg.norm(place) > 0.4 * np.linalg.norm(tips[feature])
        return bool(reaches and np.argmax(tips @ place / np.linalg.norm(tips, axis=1)) == feature)

    captions = [caption for plot in plots for caption in plot["captions"]]
    places = [[caption["xy"] for caption in captions if name in caption["text"].lower()] for name in names]
    if not all(places):
        return fault("unnamed arrows", "Write each of the `names` that you are given at the tip of its arrow.")
    if all(any(beside(place, feature) for place in found) for feature, found in enumerate(places)):
        reaches = [np.nanmax(np.linalg.norm(found, axis=1)) for found in places] / np.linalg.norm(tips, axis=1)
        # Where Matplotlib chooses the arrows' length, an answer cannot know where they end.
        if 0.7 < np.median(reaches) < 2.5 or any(plot["arrows_autoscaled"] for plot in plots):
            return Finding(True, "Each has its name.")
        return fault("names away from the tips", "Stretch their positions by the same factor as the arrows.")
    advice = (
        "Each belongs at the tip of its own arrow. `annotate` puts its text at `xytext`, which is usually the tail."
    )
    return fault("names in the wrong places", advice)


def _properties(plots: list[Plot], scores: np.ndarray, loadings: np.ndarray, names: list[str]) -> list[Finding]:
    if not (cloud := _cloud(plots, scores)):
        return [_wrong_points(plots, scores)]
    plot, points, signs = cloud
    if not in_view(plot, points):
        return [fault("limits that hide the samples", "Most points fall outside your plot. Let Matplotlib choose.")]
    if not (arrows := with_arrows(plots, loadings[:2].T * signs)):
        return [_wrong_arrows(plots, loadings, signs)]
    holder, tips = arrows
    shown = Finding(True, "Your figure shows the samples as points, and the features as arrows.")
    named = _names_at(plots, tips, names)
    if named.holds and np.sum(np.abs(holder["heads"]).max(axis=1) < 0.01 * np.abs(tips).max()) >= len(tips):
        named = fault("arrows that point at the origin", 'They should point away from it. With `annotate`, try `"<-"`.')
    return [shown, named, equal_scales(holder), score_labels(plot, holder)]


BIPLOT = Drawing(
    id="biplot",
    inputs=_inputs,
    properties=_properties,
    hints=(
        "Draw the points first, from columns 0 and 1 of `scores`. Then loop over the features.",
        "Feature `i` has the arrow `(loadings[0, i], loadings[1, i])`, and the name `names[i]`.",
        'After the loop, finish with `ax.set(xlabel="PC1", ylabel="PC2", aspect="equal")`.',
    ),
    why=(
        "The points come from columns of the scores, and the arrows from rows of the loadings. One common stretch "
        "and equal scales leave every angle as it was."
    ),
)

EXERCISES = [BIPLOT]
