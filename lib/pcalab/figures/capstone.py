"""Illustrations for the capstone. They must look right on any table."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike

from pcalab.measures import spectrum
from pcalab.plots import BLUE, GREY, INK, ORANGE, PALETTE, Picture, by_label, panels, plane

_MOST_BARS = 20


def _short(name: object, width: int = 26) -> str:
    text = str(name)
    # Matplotlib takes what lies between two dollar signs for a formula.
    return (text if len(text) <= width else f"{text[: width - 1]}…").replace("$", r"\$")


def _feature_bars(axes: Sequence[Axes], names: Sequence[str], shown: np.ndarray, values: ArrayLike) -> None:
    """One plot for each row of `values`, with a bar for each of the features at the positions `shown`."""
    for ax, row in zip(axes, np.atleast_2d(np.asarray(values, float))[:, shown], strict=True):
        ax.barh(range(len(shown)), row, color=np.where(row < 0, ORANGE, BLUE))
        ax.axvline(0, color=GREY, lw=0.8)
    axes[0].set_yticks(range(len(shown)), [_short(names[index]) for index in shown])
    axes[0].invert_yaxis()
    if len(shown) < len(names):
        axes[0].set_ylabel(f"{len(shown)} of the {len(names):,} features")


def _height(bars: int) -> float:
    return 1.1 + 0.23 * min(bars, _MOST_BARS)


def grips(raw: np.ndarray, standardised: np.ndarray, names: Sequence[str]) -> Picture:
    weights = np.array([spectrum(table).axes[0] ** 2 for table in (raw, standardised)])
    shown = np.argsort(-weights.max(axis=0))[:_MOST_BARS]
    figure, axes = panels(2, 8.4, _height(len(names)), sharey=True, sharex=True)
    _feature_bars(axes, names, shown, weights)
    for ax, title in zip(axes, ("In the table's own units", "Standardised"), strict=True):
        ax.set(title=title, xlabel="Part of PC1 (squared entry)")
        ax.xaxis.set_major_formatter(PercentFormatter(1))
    return Picture(figure, "Each feature's part of the first component, before and after standardising.")


def scree(shares: np.ndarray, by_chance: np.ndarray) -> Picture:
    figure, (left, right) = panels(2, 9, 3.3)
    numbers = np.arange(1, len(shares) + 1)
    left.bar(numbers[:_MOST_BARS], shares[:_MOST_BARS], label="your table")
    left.plot(numbers[:_MOST_BARS], by_chance[:_MOST_BARS], "o-", color=ORANGE, ms=4, label="shuffled columns")
    left.set(xlabel="Component", ylabel="Share of variance")
    right.plot(numbers, np.cumsum(shares), "o-", ms=4 if len(shares) < 40 else 0)
    right.axhline(0.9, color=GREY, ls="--", label="90% target")
    right.set(xlabel="Components kept", ylabel="Running total", ylim=(0, 1.04))
    for ax in (left, right):
        ax.legend()
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return Picture(figure, "Each component's share beside what shuffled columns reach, and the running total.")


def kept(shares: ArrayLike, names: Sequence[str], k: int) -> Picture:
    order = np.argsort(-np.ravel(shares))
    shown = order if len(order) <= _MOST_BARS else np.r_[order[: _MOST_BARS // 2], order[-_MOST_BARS // 2 :]]
    figure, axes = panels(1, 6.4, _height(len(names)))
    _feature_bars(axes, names, shown, np.abs(np.ravel(shares)))
    axes[0].set(xlabel=f"Share of the feature's variance kept with k = {k}", xlim=(0, 1))
    axes[0].xaxis.set_major_formatter(PercentFormatter(1))
    return Picture(figure, "How much of each feature the chosen components keep, from best kept to worst.")


def correlations(Z: np.ndarray, scores: np.ndarray, names: Sequence[str]) -> Picture:
    scores, centred = scores[:, :4], Z - Z.mean(axis=0)
    links = scores.T @ centred / np.outer(np.linalg.norm(scores, axis=0), np.linalg.norm(centred, axis=0))
    # Each component's strongest features get a place, in the table's own order.
    ranks = np.argsort(np.argsort(-np.abs(links), axis=1), axis=1).min(axis=0)
    shown = np.sort(np.argsort(ranks)[:_MOST_BARS])
    figure, axes = panels(len(links), 2.6 + 1.8 * len(links), _height(len(names)), sharey=True)
    _feature_bars(axes, names, shown, links)
    for number, ax in enumerate(axes, 1):
        ax.set(title=f"PC{number}", xlabel="Correlation", xlim=(-1.05, 1.05), xticks=[-1, 0, 1])
        for edge in (-0.5, 0.5):
            ax.axvline(edge, color=GREY, ls=":", lw=0.8)
    return Picture(figure, "The correlation of each feature with the scores of the first components.")


def score_map(scores: np.ndarray, target: pd.Series) -> Picture:
    figure, (ax,) = panels(1, 7.4, 4.6)
    points, known, title = scores[:, :2], target.notna().to_numpy(), _short(target.name)
    size = 10 if len(points) > 400 else 26
    if not known.all():
        ax.scatter(
            points[~known, 0], points[~known, 1], s=size, facecolor="none", edgecolor=GREY, lw=0.6, label="not known"
        )
        ax.legend()
    if target.dtype.kind == "f":
        dots = ax.scatter(points[known, 0], points[known, 1], c=target[known], s=size, cmap="viridis", lw=0)
        figure.colorbar(dots, label=title, shrink=0.8)
    else:
        labels = target[known].astype(str)
        if labels.nunique() > len(PALETTE):
            labels = labels.where(labels.isin(labels.value_counts().index[: len(PALETTE) - 1]), "(others)")
        wrapped = [textwrap.fill(label.replace("$", r"\$"), 24) for label in labels]
        by_label(ax, points[known], np.array(wrapped), size)
        ax.legend(title=title, loc="center left", bbox_to_anchor=(1, 0.5))
    plane(ax, ("PC1 score", "PC2 score"))
    ax.set_adjustable("datalim")
    return Picture(figure, f"Each row's first two scores, coloured by {target.name}.")


def contest(ks: np.ndarray, with_pca: np.ndarray, without: np.ndarray, guessing: float) -> Picture:
    figure, (ax,) = panels(1, 7.4, 3.7)
    places, error = range(len(ks)), with_pca.std(axis=0, ddof=1) / np.sqrt(len(with_pca))
    ax.axhline(guessing, color=GREY, ls=":", label="guessing the mean")
    ax.axhline(without.mean(), color=ORANGE, ls="--", label="all features, no PCA")
    ax.errorbar(places, with_pca.mean(axis=0), error, fmt="o-", ecolor=INK, elinewidth=1, capsize=3, label="with PCA")
    ax.set(xlabel="Components kept", ylabel="Mean squared error on test rows")
    ax.set_xticks(places, map(str, ks))
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return Picture(figure, "The model's error for each number of components, beside its error with no PCA.")
