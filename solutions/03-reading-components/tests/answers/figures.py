"""Unit 03: figures."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.patches import Arrow, FancyArrowPatch

from trials import right, wrong


@right("biplot")
def with_pyplot(scores, loadings, names):
    plt.figure(figsize=(6, 6))
    plt.plot(scores[:, 0], scores[:, 1], ".")
    plt.axhline(0)
    for name, x, y in zip(names, *loadings[:2], strict=True):
        plt.quiver(0, 0, 3 * x, 3 * y, angles="xy", scale_units="xy", scale=1)
        plt.annotate(name.title(), (3 * x, 3 * y))
    plt.axis((-9, 9, -9, 9))
    plt.xlabel("PC1")
    plt.ylabel("PC2")


def each(draw):
    return lambda ax, tips: [draw(ax, *tip) for tip in tips]


def biplot(
    arrows=lambda ax, tips: [ax.arrow(0, 0, *tip, head_width=0.2) for tip in tips],
    name=lambda ax, text, tip: ax.text(*1.15 * tip, text),
    points=lambda scores: scores[:, :2],
    tips=lambda loadings: loadings[:2].T,
    **settings,
):
    def answer(scores, loadings, names):
        _, ax = plt.subplots()
        ax.scatter(*points(scores).T)
        arrows(ax, tips(loadings))
        for text, tip in zip(names, tips(loadings), strict=False):
            name(ax, text, tip)
        ax.set(**{"xlabel": "PC1", "ylabel": "PC2", "aspect": "equal", **settings})

    return answer


def quiver(**options):
    return lambda ax, tips: ax.quiver(*np.zeros_like(tips).T, *tips.T, **options)


def nothing(*_):
    pass


right(
    "biplot",
    biplot(tips=lambda L: 2.5 * L[:2].T, points=lambda S: S[:, :2] / S[:, :2].std(0, ddof=1)),
    biplot(tips=lambda L: L[:2].T * [1, -1], points=lambda S: S[:, :2] * [1, -1]),
    biplot(each(lambda ax, x, y: ax.annotate("", (x, y), (0, 0), arrowprops={"arrowstyle": "->"}))),
    biplot(nothing, lambda ax, text, tip: ax.annotate(text, (0, 0), tip, arrowprops={"arrowstyle": "<-"})),
    biplot(quiver(), lambda ax, text, tip: ax.annotate(text, tip, (5, 5), textcoords="offset points")),
    biplot(each(lambda ax, x, y: ax.plot([0, x], [0, y])), xlim=(-3, 3), ylim=(-3, 3)),
    biplot(lambda ax, tips: ax.add_collection(LineCollection([[(0, 0), tip] for tip in tips]))),
    biplot(each(lambda ax, x, y: ax.add_patch(FancyArrowPatch((0, 0), (x, y))))),
    biplot(each(lambda ax, x, y: ax.add_patch(Arrow(0, 0, x, y)))),
)
right(
    "biplot",
    biplot(xlabel="First component (62.0%)", ylabel="$PC_2$: 24.7%"),
    biplot(xlabel="scores[:, 0]", ylabel="score 1"),
    biplot(name=lambda ax, text, tip: ax.text(*tip + 0.1, text)),
)
wrong("biplot", "no arrows", biplot(nothing))
wrong("biplot", "scores swapped", biplot(points=lambda S: S[:, [1, 0]]))
wrong("biplot", "rescaled scores", biplot(points=lambda S: S[:, :2] / np.ptp(S[:, :2], axis=0)))
wrong("biplot", "joined by a line", lambda scores, loadings, names: plt.plot(*scores[:, :2].T))
wrong("biplot", "hide the samples", biplot(xlim=(-1, 1), ylim=(-1, 1)))
wrong("biplot", "loadings swapped", biplot(tips=lambda L: L[[1, 0]].T))
wrong("biplot", "each component", biplot(tips=lambda L: L[:, :2]))
wrong("biplot", "reversed without", biplot(tips=lambda L: L[:2].T * [-1, 1]))
wrong("biplot", "left out", biplot(tips=lambda L: L[:2, :4].T))
wrong("biplot", "do not follow", biplot(tips=lambda L: L[:2].T * [8, 2]), biplot(quiver(), aspect="auto"))
wrong("biplot", "unnamed", biplot(name=nothing))
wrong("biplot", "wrong places", biplot(nothing, lambda ax, text, tip: ax.annotate(text, tip, (0, 0), arrowprops={})))
wrong("biplot", "wrong places", biplot(name=lambda ax, text, tip: ax.text(*tip[::-1], text)))
wrong("biplot", "unequal scales", biplot(aspect="auto"))
wrong("biplot", "unlabelled", biplot(ylabel=""))
wrong("biplot", "labels swapped", biplot(xlabel="PC2", ylabel="PC1"), biplot(xlabel="Second score", ylabel="1st score"))
wrong("biplot", "false label", biplot(ylabel="PC1"))
wrong("biplot", "hide the samples", biplot(xlim=(0, 9), ylim=(0, 9)))
wrong("biplot", "away from the tips", biplot(each(lambda ax, x, y: ax.arrow(0, 0, 2 * x, 2 * y))))
wrong(
    "biplot",
    "point at the origin",
    biplot(nothing, lambda ax, text, tip: ax.annotate(text, (0, 0), tip, arrowprops={"arrowstyle": "->"})),
    biplot(each(lambda ax, x, y: ax.arrow(x, y, -x, -y))),
)
