"""Unit 05's solutions are held to an exact SVD or to scikit-learn, and its numbers are recomputed."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.utils.extmath import randomized_svd

from helpers.real import reference, says
from pcagrader import assess
from pcagrader.toolkit import random_inputs
from pcalab import data
from pcalab.figures.at_scale import multiplications, power_path, settling, stopwatch
from pcalab.measures import angle, spectrum

EXPLAIN, DERIVE, BUILD, BREAK = (f"05-at-scale/{step}" for step in ("1-explain", "2-derive", "3-build", "4-break"))


def noise(n, p, decay=1):
    return np.random.default_rng(n + p).normal(3, np.arange(1, p + 1) ** (-decay / 2), (n, p))


def having(n, p, variances):
    return random_inputs.with_variances(np.random.default_rng(0), n, p, variances)


@pytest.fixture(scope="module")
def digits():
    X = data.mnist()[0]
    C = np.cov(X.T)
    values, vectors = np.linalg.eigh(C)
    return X, C, values[::-1], vectors[:, -1]


@pytest.mark.parametrize("shape", [(60, 8), (8, 60)])
@pytest.mark.parametrize("route", ["svd_pca", "covariance_pca", "gram_pca", "randomized_pca", "fast_pca"])
def test_route_agrees_with_scikit_learn(route, shape):
    X = noise(*shape)
    start = (np.random.default_rng(0).normal(size=(shape[1], 6)), 60) if route == "randomized_pca" else ()
    mean, components, variances = reference(route)(X, 3, *start)
    pca = PCA(3, svd_solver="full").fit(X)
    assert_allclose(mean, pca.mean_)
    assert_allclose(variances, pca.explained_variance_)
    assert_allclose(np.abs(components @ pca.components_.T), np.eye(3), atol=1e-7)


def test_randomized_estimate_is_scikit_learns_from_the_same_start():
    X = noise(80, 30)
    start = np.random.RandomState(0).normal(size=(30, 7))
    theirs = randomized_svd(X - X.mean(0), 4, n_oversamples=3, n_iter=1, random_state=0)[1]
    assert_allclose(reference("randomized_pca")(X, 4, start, 1)[2], theirs**2 / 79)


# One shape and k for each way through fast_pca.
SHAPES = [(9000, 12, 4), (90, 60, 7), (40, 700, 5), (600, 150, 3), (150, 600, 3), (520, 300, 2), (300, 520, 2)]
SHAPES += [(200, 100, 3), (1300, 125, 4)]
KINDS = {
    "falling": noise,
    "flat": lambda n, p: noise(n, p, decay=0),
    "shifted by 1e8": lambda n, p: noise(n, p) + 1e8,
    "shifted as far as goes uncentred": lambda n, p: noise(n, p) + 90 * noise(n, p).std(0),
    "shifted, with an outlier first": lambda n, p: noise(n, p) + 1e6 + 1e5 * np.eye(n, p, p - 1),
    "shifted and steep": lambda n, p: having(n, p, 0.05 ** np.arange(7)) + 30 / p**0.5,
    "tied far below the first": lambda n, p: having(n, p, [1, *[3e-8] * 5]),
    "float32 and shifted": lambda n, p: (noise(n, p) + 1e4).astype(np.float32),
    "uint8": lambda n, p: random_inputs.as_bytes(noise(n, p)),
    "tiny": lambda n, p: 1e-30 * noise(n, p),
    "rank 1": lambda n, p: having(n, p, [4]),
    "rank 3": lambda n, p: having(n, p, [4, 2, 1]),
    "tied": lambda n, p: having(n, p, [5, 5, 5, 5, 5, 1, 1, 1]),
    "nearly tied": lambda n, p: having(n, p, 1 - 1e-3 * np.arange(min(n - 1, p))),
    "steep": lambda n, p: having(n, p, 1e-3 ** np.arange(7)),
    "constant": lambda n, p: np.full((n, p), 0.1),
    "zero": lambda n, p: np.zeros((n, p)),
}


def assert_is_the_pca(X, k):
    before = X.copy()
    mean, components, variances = reference("fast_pca")(X, k)
    assert (before == X).all()
    X = X.astype(float)
    exact, round_off = (
        spectrum(X).variances[:k],
        (1e-12 * np.abs(X).max()) ** 2 if np.ptp(X) > 1e-7 * X.max() else 1e-12,
    )
    assert_allclose(mean, X.mean(0), rtol=1e-11)
    assert_allclose(variances, exact, rtol=1e-6, atol=round_off)
    assert_allclose(components @ components.T, np.eye(k), atol=1e-6)
    assert_allclose(((X - X.mean(0)) @ components.T).var(0, ddof=1), exact, rtol=1e-6, atol=round_off)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("n", "p", "k"), SHAPES)
def test_fast_pca_on_every_route(n, p, k, kind):
    assert_is_the_pca(KINDS[kind](n, p), k)


@pytest.mark.parametrize(("n", "p"), [(2, 1), (2, 2), (2, 900), (900, 1), (30, 30), (20, 600), (600, 20)])
def test_fast_pca_with_one_component_or_all(n, p):
    for k in (1, min(n, p)):
        assert_is_the_pca(noise(n, p), k)


def test_fast_pca_finds_a_component_that_barely_leads():
    assert_is_the_pca(having(700, 600, [1.002] + [1] * 599), 1)


def test_chunks_add_up_even_far_from_the_origin():
    X, summary = noise(100, 4) + 1e8, (0, np.zeros(4), np.zeros((4, 4)))
    for chunk in np.split(X, [1, 30, 37]):
        summary = reference("add_chunk")(chunk, *summary)
    assert summary[0] == 100
    assert_allclose(summary[1], X.mean(0))
    assert_allclose(summary[2] / 99, np.cov(X.T), atol=1e-6)


def test_costs():
    tall, wide, square = (multiplications(n, p, 10) for n, p in ((10**6, 50), (100, 20_000), (20_000, 20_000)))
    assert [min(costs, key=costs.get) for costs in (tall, wide, square)] == [
        "Covariance",
        "Gram trick",
        "Randomized SVD",
    ]
    assert max(tall, key=tall.get) == "Gram trick"
    assert 12 < wide["Covariance"] / 1e10 / 60 < 18
    says(
        EXPLAIN,
        f"| {10**6 * 50**2 / 1e9} billion | {50**3:,} | {8 * 50**2 // 1000} kB |",
        f"| {100 * 20_000**2 / 1e9:.0f} billion | {20_000**3 / 1e9:,.0f} billion | {8 * 20_000**2 / 1e9} GB |",
        f"only {8 * 100 * 20_000 / 1e6:.0f} MB",
        f"{wide['Gram trick'] / 1e9:.1f} billion, or **{wide['Covariance'] / wide['Gram trick']:,.0f} times cheaper**",
        f"takes {8 * 50 * 10**9 / 1e9:.0f} GB",
        f"{60_000**2 / 1e9} billion numbers, which is {60_000 // 300} times",
    )
    says(BUILD, f"takes {8 * 784**2 / 1e6:.0f} MB")


def test_steps_needed():
    path = power_path(np.diag([2, 1]), np.array([1, np.tan(np.radians(80))]), 5)
    assert angle(path[5], np.array([1, 0])) < 15 < angle(path[4], np.array([1, 0]))
    says(EXPLAIN, "It takes five", "variances=(2, 1), start=80")
    slow, slower = (np.argmax(ratio ** np.arange(999) < 0.01) for ratio in (0.9, 0.99))
    says(DERIVE, f"It takes {slow}, and at 99% it takes {slower}")


def test_power_iteration_on_the_digits(digits):
    _, C, variances, first = digits
    start = np.random.default_rng(0).normal(size=784)
    assert angle(reference("power_iteration")(C, start, 10)[0], first) < 2
    assert f"{reference('power_iteration')(C, start, 20)[1]:.6f}" == f"{variances[0]:.6f}"
    says(EXPLAIN, "After ten")
    says(BUILD, "After 20 steps, all six decimals agree")


def test_randomized_svd_on_the_digits(digits):
    X, _, variances, _ = digits
    shares = randomized_svd(X - X.mean(0), 30, n_iter=4, random_state=0)[1] ** 2 / 9999 / variances[:30]
    assert 0.99 < shares.min() <= shares.max() < 1 + 1e-9
    says(EXPLAIN, "all 30 are within 1%")
    starts = (np.random.default_rng(0).normal(size=(784, width)) for width in (10, 20))
    none, ten = (np.max(1 - reference("randomized_pca")(X, 10, start, 2)[2] / variances[:10]) for start in starts)
    assert none > 5 * ten
    assert variances[10] > 0.85 * variances[9]


def test_the_stall_that_is_judged_is_the_one_that_is_drawn():
    assert "to 34 degrees" in settling(reference("stalling_table")()).alt
    assert "33.8° from PC1" in assess("stalling_table", reference("stalling_table")()).message


def test_figures_neither_hide_a_slight_lead_nor_invent_one():
    assert "99.999%" in settling(having(9, 2, [1, 0.99999])).figure.axes[0].get_title()
    alt = stopwatch({"close": {"A": 1, "B": 1.01}, "clear": {"A": 3, "B": 1}}).alt
    assert "close: A dead heat; clear: B, by 3.0×" in alt


def test_two_vectors_repair_the_stall():
    C, pair = np.diag([1, 0.999, 0.3, 0.1]), np.array([[1, 1], [1, -2], [1, 3], [1, -1]])
    for _ in range(10):
        pair = np.linalg.qr(C @ pair)[0]
    assert angle(reference("best_mixture")(C, pair), np.eye(4)[0]) < 0.005
    says(BREAK, f"about {angle(pair[:, 0], np.eye(4)[0]):.0f}° away")


def test_the_covariance_matrix_loses_the_faint_component():
    X = reference("faint_component")()
    true = np.var((X[:, 0] - X[:, 1]) / 2**0.5, ddof=1)
    assert_allclose(reference("fast_pca")(X, 2)[2][1], true, rtol=0.05)
    assert abs(reference("covariance_pca")(X, 2)[2][1] / true - 1) > 0.9


def shortcut(X):
    return reference("shortcut_covariance")(len(X), X.sum(0), X.T @ X)


def test_the_shortcut_cancels_and_the_first_row_repairs_it():
    X = reference("cancelling_table")()
    assert np.abs(np.diag(shortcut(X)) / X.var(0, ddof=1) - 1).min() > 0.9
    assert_allclose(shortcut(X - X[0]), np.cov(X.T), atol=1e-9)


def test_the_shifted_cloud():
    cloud = np.random.default_rng(0).normal(0, [3, 2, 1, 0.5, 0.1], size=(5_000, 5))
    says(BREAK, f"and {PCA(svd_solver='full').fit(cloud + 1e8).explained_variance_[0]:.1f} is right")
    for X in (cloud + 1e8, (cloud + 1e4).astype(np.float32)):
        assert np.abs(np.diag(shortcut(X)) / cloud.var(0, ddof=1) - 1).max() > 0.9
