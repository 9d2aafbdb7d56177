"""Unit 05's `fast_pca` against scikit-learn's default `PCA(k).fit`: speed as a ratio, and the accuracy of each."""

import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import numpy as np
from classroom import COURSE
from sklearn.decomposition import PCA
from timing import heading, row

from pcalab import data
from pcalab.measures import spectrum

Fit = tuple[np.ndarray, np.ndarray, np.ndarray]
Tables = Iterator[tuple[str, np.ndarray, int]]


def generated(n: int, p: int, decay: float = 1) -> np.ndarray:
    """Off-centre normal rows, whose variance along the j-th of some random axes is j ** -decay."""
    rng, rank = np.random.default_rng(0), min(n, p)
    axes = np.linalg.qr(rng.normal(size=(p, rank)))[0].T
    return rng.normal(size=(n, rank)) * np.arange(1, rank + 1) ** (-decay / 2) @ axes + rng.normal(size=p)


def ordinary() -> Tables:
    """Two tables of each kind."""
    yield "small: penguins", data.penguins()[0].to_numpy(), 2
    yield "small: Tecator", data.tecator().to_numpy()[:, :100], 5
    yield "tall", generated(100_000, 50), 10
    yield "tall", generated(20_000, 500), 10
    yield "wide", generated(100, 20_000), 10
    yield "wide", generated(500, 10_000), 10
    yield "square", generated(1_000, 1_000), 10
    yield "square", generated(2_500, 2_500), 20
    yield "MNIST", data.mnist("train")[0], 50
    yield "MNIST", data.mnist("test")[0], 50


def grid() -> Tables:
    """Three sizes of each shape, with few and with many components. No threshold was set from these."""
    for entries, (name, aspect), k in product(
        (10**5, 10**6, 10**7), {"tall": 30, "wide": 1 / 30, "square": 1}.items(), (3, 30)
    ):
        yield name, generated(round((entries * aspect) ** 0.5), round((entries / aspect) ** 0.5), decay=1.5), k


def awkward() -> Tables:
    yield "shifted by 1e8", generated(100_000, 50) + 1e8, 10
    yield "flat spectrum", generated(1_500, 1_500, decay=0), 10
    yield "every component", generated(300, 2_000), 300
    yield "repeated columns", np.tile(generated(50_000, 25), 2), 50
    yield "float32", generated(20_000, 500).astype(np.float32), 10
    yield "uint8 MNIST", np.round(255 * data.mnist()[0]).astype(np.uint8), 50


def scikit_learn(X: np.ndarray, k: int) -> Fit:
    pca = PCA(k, random_state=0).fit(X)
    return pca.mean_, pca.components_, pca.explained_variance_


def best_seconds(works: list[Callable[[], Fit]]) -> np.ndarray:
    """They take turns, so that a slow spell falls on both: five rounds at least, and a second at least."""
    rounds: list[list[float]] = []
    began = time.perf_counter()
    while len(rounds) < 5 or time.perf_counter() - began < 1:
        rounds.append([])
        for work in works:
            start = time.perf_counter()
            work()
            rounds[-1].append(time.perf_counter() - start)
    return np.min(rounds, axis=0)


def errors(fit: Fit, variances: np.ndarray, axes: np.ndarray) -> str:
    """The worst relative error in a variance, and the sine of the worst angle, over components that vary."""
    live = np.flatnonzero(variances[: len(fit[2])] > 1e-20 * variances[0])
    found, exact = fit[1][live], axes[live]
    sines = np.linalg.norm(found - np.sum(found * exact, axis=1, keepdims=True) * exact, axis=1)
    return f"{np.abs(fit[2][live] / variances[live] - 1).max():.0e}, {sines.max():.0e}"


def summary(ratios: list[float]) -> str:
    return f"geometric mean {statistics.geometric_mean(ratios):.1f}x, from {min(ratios):.2f}x to {max(ratios):.1f}x"


def race(title: str, tables: Tables) -> None:
    heading(title, "Shape", "k", "fast_pca", "scikit-learn", "Ratio", "Our errors", "Their errors")
    ratios = []
    for name, X, k in tables:
        works = [partial(fit, X, k) for fit in (COURSE.find("fast_pca").reference, scikit_learn)]
        (ours, theirs), exact = best_seconds(works), spectrum(X)
        ratios.append(theirs / ours)
        times = f"{1000 * ours:.3g} ms", f"{1000 * theirs:.3g} ms", f"{ratios[-1]:.2f}x"
        row(name, f"{len(X):,} x {X.shape[1]:,}", k, *times, *(errors(work(), *exact) for work in works))
    print(f"\n{title}: {summary(ratios)}\n")


def race_every_component() -> None:
    """`PCA()`, with no arguments, finds every component and not just k. It is the easier rival."""
    fast_pca = COURSE.find("fast_pca").reference
    times = [best_seconds([partial(fast_pca, X, k), partial(PCA().fit, X)]) for _, X, k in ordinary()]
    print("The ordinary tables, against PCA() with no k:", summary([theirs / ours for ours, theirs in times]))


def main() -> None:
    print("Errors are against an exact SVD: the worst variance (relative), then the worst component (sine).\n")
    race("Ordinary", ordinary())
    race("Grid", grid())
    race("Awkward", awkward())
    race_every_component()


if __name__ == "__main__":
    main()
