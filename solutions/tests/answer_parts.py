"""What the trial answers of more than one unit are made from."""

import matplotlib.pyplot as plt
import numpy as np
from numpy.linalg import eigh, svd


def centred(X):
    return X - X.mean(0)


def safe(deviation):
    return np.where(deviation == 0, 1, deviation)


def sorted_eig(C):
    values, vectors = np.linalg.eig(C)
    order = np.argsort(values)[::-1]
    return values[order].astype(complex), vectors[:, order].T.astype(complex)


def power_iteration(C, k):
    rest, values, axes = np.array(C, float), [], []
    for _ in range(k):
        v = np.linalg.matrix_power(rest / np.abs(rest).max(), 128) @ np.sin(np.arange(1, len(C) + 1))
        v /= np.linalg.norm(v)
        values.append(v @ rest @ v)
        axes.append(v)
        rest -= values[-1] * np.outer(v, v)
    return np.array(values), np.array(axes)


def turned(X, degrees):
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return X @ [[c, s], [-s, c]]


def labelled(draw, **settings):
    def answer(*arguments):
        _, ax = plt.subplots()
        draw(ax, *arguments)
        ax.set(**{"xlabel": "across", "ylabel": "up", **settings})

    return answer


def shares(v):
    return v / v.sum()


def places(v):
    return np.arange(1, len(v) + 1)


def bars(ax, v):
    return ax.bar(places(v), shares(v))


def bars_and_line(ax, v):
    bars(ax, v)
    ax.plot(places(v), shares(v).cumsum())


def fit(components=lambda U, Vt, k: Vt[:k], variances=lambda s, n: s**2 / (n - 1), prepare=centred):
    def fit_pca(X, k):
        U, s, Vt = svd(prepare(X), full_matrices=False)
        return X.mean(0), components(U, Vt, k), variances(s, len(X))[:k]

    return fit_pca


def from_covariance(solve):
    def fit_pca(X, k):
        values, axes = solve(np.cov(X.T), k)
        return X.mean(0), axes[:k], values[:k]

    return fit_pca


def gram(normalise):
    def fit_pca(X, k):
        values, vectors = eigh(centred(X) @ centred(X).T)
        values, vectors = values[::-1][:k], vectors[:, ::-1][:, :k]
        return X.mean(0), normalise(vectors.T, centred(X), values), values / (len(X) - 1)

    return fit_pca
