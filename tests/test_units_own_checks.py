"""Checks of single exercises."""

import sys
import tracemalloc

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from answers.at_scale import by_gram, by_shape, randomized, through_raw_products, tidy
from answers.at_scale_routes import by_eigh, by_svd
from answers.bank import centred, safe
from answers.how_pca_works import down
from answers.in_practice import fit
from helpers.real import solution
from pcagrader import assess

quick = settings(derandomize=True, deadline=None, max_examples=100, database=None)


seeds = st.integers(0, 2**32)


scales = st.integers(-12, 12).map(lambda power: 10.0**power)


def turn(axes, first, second, angle):
    turned = axes.copy()
    turned[[first, second]] = [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]] @ axes[[first, second]]
    return turned


def test_partial_credit():
    assert assess("standardize", lambda X: centred(X) / X.std(0)).score == 1.6
    assert assess("seedling_variances", [5, 9]).score == 0.5
    assert assess("scree_plot", lambda v: plt.plot(v / v.sum())).score == 1


def test_remarks_cost_nothing():
    def skewed_in_ties(C):
        variances, axes = down(C)
        if np.isclose(variances[1], variances[2]):
            axes[2] = (axes[1] + axes[2]) / np.sqrt(2)
        return variances, axes

    def padded(X, k):
        _, s, Vt = np.linalg.svd(centred(X))
        return X.mean(0), Vt[:k], s[:k] ** 2 / (len(X) - 1)

    for name, answer, remark in [
        ("standardize", lambda X: centred(X) / safe(X.std(0, ddof=1)), "n − 1"),
        ("principal_axes", skewed_in_ties, "eigh"),
        ("fit_pca", padded, "full_matrices=False"),
        ("standardize", lambda X: centred(X) / (X.std(0) + 1e-8), "fixed guard"),
        ("choose_k", lambda v, target: len(v) if target == 1 else solution("choose_k")(v, target), "variance is 0"),
        ("add_chunk", through_raw_products, "lost its digits"),
    ]:
        verdict = assess(name, answer)
        assert verdict.passed
        assert remark in verdict.message
        assert remark not in assess(name, solution(name)).message


def test_figure_check_gives_matplotlib_its_own_functions_back():
    before = plt.Axes.bar, plt.show, plt.close
    assert assess("scree_with_total", solution("scree_with_total")).passed
    assert (plt.Axes.bar, plt.show, plt.close) == before


@settings(quick, max_examples=40)
@given(st.integers(0, 2**128), st.permutations(range(4)), st.floats(0.1, 1.4))
def test_whitening_may_reorder_the_components_but_not_mix_them(seed, order, angle):
    def reordered(X):
        return -solution("whiten")(X)[:, [column for column in order if column < X.shape[1]]]

    assert assess("whiten", reordered, seed=seed).passed
    assert assess("whiten", lambda X: turn(solution("whiten")(X).T, 0, 1, angle).T, seed=seed).score == 0


@settings(quick, max_examples=60)
@given(seeds, scales, st.integers(6, 9), st.sampled_from(["normal", "uniform", "exponential", "laplace"]))
def test_pure_noise_is_not_taken_for_structure_but_its_copy_is(seed, scale, rows, kind):
    X = scale * getattr(np.random.default_rng(seed), kind)(size=(rows, 13))
    assert assess("convincing_noise", X).mistake != "real structure"
    assert not assess("convincing_noise", np.c_[X, -3 * X[:, seed % 13]]).passed


@pytest.mark.parametrize(
    ("name", "answer", "score"),
    [
        ("covariance_pca", by_svd, 0),
        ("gram_pca", by_svd, 0),
        ("fast_pca", by_svd, 1),
        ("fast_pca", by_shape(by_gram, by_eigh), 1),
        ("randomized_pca", randomized(step=lambda Xc, Q: tidy(Xc @ Xc.T @ Q)), 2),
    ],
)
def test_points_for_right_numbers_by_another_route(name, answer, score):
    assert assess(name, answer).score == score


def test_a_second_mistake_never_earns_more():
    verdict = assess("covariance_pca", fit(components=lambda U, Vt, k: Vt))
    assert (verdict.score, verdict.mistake) == (0, "returning every component")
    assert "SVD route" in verdict.message


def test_memory_of_an_import_is_not_the_routes(tmp_path, monkeypatch):
    (tmp_path / "bulky_tools.py").write_text("TABLE = bytearray(20_000_000)")
    monkeypatch.syspath_prepend(tmp_path)

    def fast_pca(X, k):
        if len(X) > 1000:
            __import__("bulky_tools")
        return by_shape(by_eigh, by_gram)(X, k)

    assert assess("fast_pca", fast_pca).passed
    del sys.modules["bulky_tools"]


def test_a_learners_own_memory_tracing_goes_on():
    assert assess("fast_pca", solution("fast_pca")).passed
    assert not tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        held = bytearray(20_000_000)
        assert assess("fast_pca", solution("fast_pca")).passed
        assert tracemalloc.get_traced_memory()[0] > len(held)
    finally:
        tracemalloc.stop()
