"""Functions, constructions and values of unit 06."""

import numpy as np
import pandas as pd
from numpy.linalg import eig, eigh, eigvalsh, lstsq, norm, svd
from scipy.spatial.distance import cdist
from sklearn.datasets import make_circles, make_moons
from sklearn.decomposition import PCA, KernelPCA
from sklearn.metrics import pairwise
from sklearn.preprocessing import KernelCenterer

from answers.bank import centred, power_iteration, remarked, right, sorted_eig, wrong
from answers.constructions import turned

for question, letter in {
    "engine_alarm": "c",
    "enormous_gamma": "a",
    "beating_the_flat_sheet": "d",
    "tsne_islands": "b",
    "why_tangled": "b",
    "why_unseen": "c",
}.items():
    right(question, letter, letter.upper())
    wrong(question, "", *sorted(set("abcd") - {letter}))

right("noise_by_hand", 0.5, "1/2")
wrong("noise_by_hand", "sum", 1.5)
wrong("noise_by_hand", "deviation", 0.71)
right("signal_by_hand", (9.5, 3.5))
wrong("signal_by_hand", "all the dropped", [8.5, 2.5])
right("anomaly_by_hand", 14)
wrong("anomaly_by_hand", "from the mean", 34)
wrong("anomaly_by_hand", "length", 3.74)
right("likeness_by_hand", 0.37, 1 / np.e)
wrong("likeness_by_hand", "not squared", 0.64)
wrong("likeness_by_hand", "dividing by gamma", np.exp(-25))
wrong("likeness_by_hand", "leaving out gamma", np.exp(-5))
right("centred_kernel_row", -2 * np.array([-2, -1, 3]))
wrong("centred_kernel_row", "leaving out the overall", [-5, -7, -15])
right("kernel_scores_by_hand", [3, 3, -3, -3], [-3, -3, 3, 3])
wrong("kernel_scores_by_hand", "for its square root", [18, 18, -18, -18])
wrong("kernel_scores_by_hand", "not it", [3, -3, 3, -3])
right("one_weight_step", 1.4, "7/5")
wrong("one_weight_step", "uphill", 0.6)
right("two_weight_step", [1.15, 0.85])
wrong("two_weight_step", "moving a before", [1.15, 0.25 - 0.2 * 2.3 * (2.3 * 0.25 - 2)])
wrong("two_weight_step", "moving b before", [1 - 0.4 * (1.7 - 2) * 0.85, 0.85])


def eigenvalues(X, ddof=1):
    return eigvalsh(np.cov(X.T, ddof=ddof))[::-1]


right(
    "noise_variance",
    lambda X, k: eigenvalues(X)[k:].mean(),
    lambda X, k: np.mean(sorted_eig(np.cov(X.T))[0][k:]),
    lambda X, k: (X.var(0, ddof=1).sum() - eigenvalues(X)[:k].sum()) / (X.shape[1] - k),
)
wrong("noise_variance", "wide table", lambda X, k: np.mean(svd(centred(X))[1][k:] ** 2) / (len(X) - 1))
wrong("noise_variance", "never centring", lambda X, k: np.mean(svd(X)[1][k:] ** 2) / (len(X) - 1))
wrong("noise_variance", "the sum", lambda X, k: eigenvalues(X)[k:].sum())
wrong("noise_variance", "divisor", lambda X, k: eigenvalues(X)[k:].sum() / X.shape[1])
wrong("noise_variance", "dividing by n", lambda X, k: eigenvalues(X, 0)[k:].mean())
wrong("noise_variance", "smallest first", lambda X, k: eigvalsh(np.cov(X.T))[k:].mean())
wrong("noise_variance", "singular values", lambda X, k: svd(centred(X))[1][k:].mean())
wrong("noise_variance", "singular values", lambda X, k: svd(centred(X))[1][k:].sum() / (len(X) - 1) / (X.shape[1] - k))
wrong("noise_variance", "samples by samples", lambda X, k: eigenvalues(X.T)[k:].mean())
wrong("noise_variance", "scikit-learn", lambda X, k: PCA(k).fit(X).noise_variance_)


def missed(X, mean, W):
    return X - (mean + (X - mean) @ W.T @ W)


right(
    "anomaly_score",
    lambda X, mean, W: pd.Series(norm(missed(X, mean, W), axis=1) ** 2),
    lambda X, mean, W: [row @ row - sum((W @ row) ** 2) for row in X - mean],
    lambda X, mean, W: lstsq(W.T, (X - mean).T)[1],
)
wrong("anomaly_score", "length", lambda X, mean, W: norm(missed(X, mean, W), axis=1))
wrong("anomaly_score", "mean of the squares", lambda X, mean, W: (missed(X, mean, W) ** 2).mean(1))
wrong("anomaly_score", "wrong axis", lambda X, mean, W: (missed(X, mean, W) ** 2).sum(0))
wrong("anomaly_score", "own mean", lambda X, mean, W: (missed(X, X.mean(0), W) ** 2).sum(1))
wrong("anomaly_score", "never centring", lambda X, mean, W: (missed(X, 0, W) ** 2).sum(1))
wrong("anomaly_score", "no mean", lambda X, mean, W: ((X - (X - mean) @ W.T @ W) ** 2).sum(1))


@right("rbf_kernel")
def expanded_square(A, B, gamma):
    A, B = 1.0 * A, 1.0 * B
    return np.exp(gamma * (2 * A @ B.T - (A * A).sum(1)[:, None] - (B * B).sum(1)))


right(
    "rbf_kernel",
    lambda A, B, gamma: [[np.e ** (-gamma * norm(1.0 * a - b) ** 2) for b in B] for a in A],
    lambda A, B, gamma: pd.DataFrame(np.exp(-gamma * cdist(A, B, "sqeuclidean"))),
)
wrong("rbf_kernel", "not squared", lambda A, B, gamma: np.exp(-gamma * cdist(A, B)))
wrong("rbf_kernel", "minus sign", lambda A, B, gamma: np.exp(gamma * cdist(A, B) ** 2))
wrong("rbf_kernel", "a width", lambda A, B, gamma: np.exp(-(cdist(A, B) ** 2) / (2 * gamma**2)))
wrong("rbf_kernel", "squaring gamma", lambda A, B, gamma: np.exp(-((gamma * cdist(A, B)) ** 2)))
wrong("rbf_kernel", "swapped", lambda A, B, gamma: expanded_square(B, A, gamma))
wrong("rbf_kernel", "with itself", lambda A, B, gamma: expanded_square(A, A, gamma))
wrong("rbf_kernel", "integer", lambda A, B, gamma: np.exp(-gamma * ((A[:, None] - B) ** 2).sum(2)))
wrong("rbf_kernel", "scikit-learn", lambda A, B, gamma: pairwise.rbf_kernel(A, B, gamma))


@right("centre_kernel")
def with_centring_matrix(K):
    H = np.eye(len(K)) - 1 / len(K)
    return H @ K @ H


@wrong("centre_kernel", "changing the caller's")
def centred_in_place(K):
    K -= K.mean(0)
    K -= K.mean(1)[:, None]
    return K


right(
    "centre_kernel",
    lambda K: centred(centred(K).T),
    lambda K: [[K[i, j] - K[i].mean() - K[j].mean() + K.mean() for j in range(len(K))] for i in range(len(K))],
)
wrong("centre_kernel", "one way", centred)
wrong("centre_kernel", "lie in a row", lambda K: K - K.mean(0) - K.mean(1) + K.mean())
wrong("centre_kernel", "leaving out", lambda K: K - K.mean(0) - K.mean(1)[:, None])
wrong("centre_kernel", "scikit-learn", lambda K: KernelCenterer().fit_transform(K))


def kernel_scores(solve=lambda K, k: sorted_eig(K), length=np.sqrt):
    def kernel_pca_scores(K, k):
        values, rows = solve(K, k)
        return rows[:k].T * length(values[:k])

    return kernel_pca_scores


right(
    "kernel_pca_scores",
    kernel_scores(),
    kernel_scores(power_iteration),
    kernel_scores(lambda K, k: svd(K.astype("float32"))[1:], lambda values: -np.sqrt(values)),
    lambda K, k: pd.DataFrame(K @ svd(K)[0][:, :k] / np.sqrt(svd(K)[1][:k])),
)
wrong("kernel_pca_scores", "unit eigenvectors", kernel_scores(length=np.ones_like))
wrong("kernel_pca_scores", "for its square root", lambda K, k: K @ svd(K)[0][:, :k])
wrong("kernel_pca_scores", "dividing by the square", kernel_scores(length=lambda values: values**-0.5))
wrong(
    "kernel_pca_scores",
    "smallest first",
    kernel_scores(lambda K, k: (eigh(K)[0], eigh(K)[1].T)),
    lambda K, k: eigh(K)[1][:, -k:] * np.sqrt(eigh(K)[0][-k:]),
)
wrong("kernel_pca_scores", "not the vectors", kernel_scores(lambda K, k: (eigh(K)[0][::-1], eigh(K)[1].T)))
wrong("kernel_pca_scores", "rows as columns", kernel_scores(lambda K, k: (eigh(K)[0][::-1], eigh(K)[1][::-1].T)))
wrong("kernel_pca_scores", "samples too", kernel_scores(lambda K, k: (np.flip(eigh(K)[0]), np.flip(eigh(K)[1]).T)))
wrong("kernel_pca_scores", "unsorted", kernel_scores(lambda K, k: (abs(eig(K)[0]), eig(K)[1].T.real)))
wrong("kernel_pca_scores", "in rows", lambda K, k: kernel_scores()(K, k).T)
wrong("kernel_pca_scores", "scikit-learn", lambda K, k: KernelPCA(k, kernel="precomputed").fit_transform(K))


def step(factor=lambda n: 2 / n, in_turn=False):
    def autoencoder_step(X, E, D, rate):
        size, M = rate * factor(len(X)), X @ E @ D - X
        new_D = D - size * E.T @ X.T @ M
        return E - size * X.T @ M @ (new_D if in_turn else D).T, new_D

    return autoencoder_step


@right("autoencoder_step")
def sample_by_sample(X, E, D, rate):
    steps = [step()(row[None], E, D, rate) for row in X]
    return [np.mean(matrices, axis=0).tolist() for matrices in zip(*steps, strict=True)]


@right("autoencoder_step")
def through_the_covariance(X, E, D, rate):
    pull = 2 * rate * np.cov(X.T, ddof=0) @ (np.eye(len(E)) - E @ D)
    return E + pull @ D.T, D + E.T @ pull


@wrong("autoencoder_step", "changing the caller's")
def stepped_in_place(X, E, D, rate):
    E[:], D[:] = step()(X, E, D, rate)
    return E, D


right("autoencoder_step", step())
wrong("autoencoder_step", "uphill", step(lambda n: -2 / n))
wrong("autoencoder_step", "their 2", step(lambda n: 1 / n))
wrong("autoencoder_step", "not averaged", step(lambda n: 2))
wrong("autoencoder_step", "divisor", step(lambda n: 2 / (n - 1)))
wrong("autoencoder_step", "before finding", step(in_turn=True))
wrong("autoencoder_step", "only one", lambda X, E, D, rate: (E, step()(X, E, D, rate)[1]))
wrong("autoencoder_step", "wrong order", lambda *arguments: step()(*arguments)[::-1])


def neighbour(X, m):
    return np.sort(cdist(X, X))[:, m]


right(
    "neighbour_gamma",
    lambda X, m: np.percentile(neighbour(X, m) ** 2, 50) ** -1,
    lambda X, m: 1 / np.median(np.partition(cdist(X, X) ** 2, m, axis=0)[m]),
    lambda X, m: 1 / np.median([sorted(sum((a - b) ** 2) for b in X if (a != b).any())[m - 1] for a in X]),
)
wrong("neighbour_gamma", "its own neighbour", lambda X, m: 1 / np.median(neighbour(X, m - 1) ** 2))
wrong("neighbour_gamma", "not squared", lambda X, m: 1 / np.median(neighbour(X, m)))
wrong("neighbour_gamma", "row m alone", lambda X, m: 1 / np.median(cdist(X, X)[:, m] ** 2))
wrong(
    "neighbour_gamma",
    "at another step",
    lambda X, m: 1 / np.median(neighbour(X, m)) ** 2,
    lambda X, m: np.median(neighbour(X, m) ** -2),
)
wrong("neighbour_gamma", "middle two", lambda X, m: np.sort(neighbour(X, m))[len(X) // 2] ** -2)
wrong("neighbour_gamma", "equal distances", lambda X, m: 1 / np.median([np.unique(row)[m] ** 2 for row in cdist(X, X)]))
wrong("neighbour_gamma", "the mean", lambda X, m: 1 / np.mean(neighbour(X, m) ** 2))
wrong("neighbour_gamma", "median itself", lambda X, m: np.median(neighbour(X, m) ** 2))

right(
    "score_surprise",
    lambda X, mean, W, v: norm((X - mean) @ W.T / np.sqrt(v), axis=1) ** 2,
    lambda X, mean, W, v: [row @ W.T @ np.diag(1 / v) @ W @ row for row in X - mean],
    lambda X, mean, W, v: pd.Series(((X - mean) @ W.T) ** 2 @ (1 / v)),
)
wrong("score_surprise", "leaving out", lambda X, mean, W, v: (((X - mean) @ W.T) ** 2).sum(1))
wrong("score_surprise", "squared again", lambda X, mean, W, v: (((X - mean) @ W.T / v) ** 2).sum(1))
wrong("score_surprise", "never centring", lambda X, mean, W, v: (X @ W.T) ** 2 @ (1 / v))
wrong("score_surprise", "wrong axis", lambda X, mean, W, v: (((X - mean) @ W.T) ** 2 / v).sum(0))


def circles(rng, factor, n=300, noise=0.02):
    return make_circles(n, factor=factor, noise=noise, random_state=int(rng.integers(2**31)))


@right("tangled_classes")
def chessboard(rng):
    squares = np.tile(np.argwhere(np.ones((4, 4))), (15, 1))
    X = turned(squares + rng.normal(0, 0.08, squares.shape), rng.uniform(0, 90))
    return pd.DataFrame(1e-6 * X), np.where(squares.sum(1) % 2, "black", "white")


@wrong("tangled_classes", "straight cut")
def parted_along_a_thin_direction(rng):
    y = np.arange(400) % 2
    return turned(np.column_stack([np.arange(400) // 20 + 0.5 * y + rng.normal(0, 0.01, 400), 1e-5 * y]), 20.5), y


@wrong("tangled_classes", "mixed together")
def both_labels_on_every_point(rng):
    X, y = circles(rng, 0.3)
    return np.vstack([X, X]), np.append(y, 1 - y)


right(
    "tangled_classes",
    lambda rng: circles(rng, 0.75),
    lambda rng: ([[x + x // 20 * 5, 0] for x in range(200)], [x // 20 % 2 for x in range(200)]),
)
wrong("tangled_classes", "straight cut", lambda rng: make_moons(200), lambda rng: circles(rng, 0.15))
wrong(
    "tangled_classes",
    "mixed together",
    lambda rng: (rng.normal(size=(200, 2)), np.arange(200) % 2),
    lambda rng: (np.tile(rng.normal(size=(200, 2)), (6, 1)), np.arange(1200) % 2),
)
wrong("tangled_classes", "different rows", lambda rng: (np.tile(rng.normal(size=(20, 2)), (10, 1)), [0, 1] * 100))
wrong("tangled_classes", "at least 50", lambda rng: circles(rng, 0.8, (280, 20)))
wrong("tangled_classes", "two columns", lambda rng: (rng.normal(size=(200, 3)), [0, 1] * 100))
wrong("tangled_classes", "at most 2,000", lambda rng: circles(rng, 0.8, 2002))


def along_pc1(rng, spreads, distance, off=0.0):
    X = rng.uniform(-1, 1, (100, len(spreads))) * spreads + 40
    axes = svd(centred(X), full_matrices=False)[2]
    return X, X.mean(0) + distance * axes[0] + off * axes[1]


@right("unseen_anomaly")
def in_the_gap(rng):
    X = rng.uniform(-1, 1, (120, 2)) + np.repeat([[-20, 5], [20, 9]], 60, axis=0)
    return pd.DataFrame(X), pd.DataFrame(X).mean()


@wrong("unseen_anomaly", "not an anomaly")
def among_the_normal_rows(rng):
    X, odd = along_pc1(rng, [5, 1], 50)
    return np.vstack([X, odd]), odd


right(
    "unseen_anomaly",
    lambda rng: along_pc1(rng, [5, 1], 50),
    lambda rng: along_pc1(rng, [9, 1, 1, 1, 1], -1e4, off=0.3),
    lambda rng: ([[x, side] for x in range(30) for side in (-1, 1)], [[100, 0]]),
)
wrong("unseen_anomaly", "not an anomaly", lambda rng: along_pc1(rng, [5, 1], 0))
wrong("unseen_anomaly", "off the sheet", lambda rng: along_pc1(rng, [5, 1], 50, off=3))
wrong("unseen_anomaly", "exactly on a line", lambda rng: along_pc1(rng, [5, 0], 50))
wrong("unseen_anomaly", "no clear PC1", lambda rng: (np.argwhere(np.ones((8, 8))), [50, 3.5]))
wrong(
    "unseen_anomaly",
    "one row of 2",
    *(lambda rng, odd=odd: (rng.normal(size=(60, 2)), odd) for odd in (7, [np.nan, 1])),
)
wrong("score_surprise", "", lambda X, mean, W, v: ((X - mean) @ W.T) ** 2 @ (1 / np.maximum(v, 1)))


def squared_distances(X):
    return np.sort(cdist(X, X, "sqeuclidean"))


def floored_scores(K, k):
    values, vectors = eigh(K)
    return (vectors * np.sqrt(np.maximum(values, 1e-6)))[:, ::-1][:, :k]


remarked(
    "neighbour_gamma", "copy of a row", lambda X, m: 1 / np.median([d[d > 0][m - 1] for d in squared_distances(X)])
)
remarked("neighbour_gamma", "fixed guard", lambda X, m: 1 / (np.median(squared_distances(X)[:, m]) + 1e-9))
remarked("kernel_pca_scores", "fixed guard", floored_scores)
remarked("score_surprise", "fixed guard", lambda X, mean, W, v: (((X - mean) @ W.T) ** 2 / (v + 1e-8)).sum(1))
remarked(
    "noise_variance", "fixed guard", lambda X, k: sum(v for v in eigenvalues(X)[k:] if v > 1e-10) / (X.shape[1] - k)
)
wrong("centre_kernel", "integer", lambda K: centred(centred(K).T).astype(K.dtype))
