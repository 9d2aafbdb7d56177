"""Where the route is the exercise, the check sees it, and leaves nothing behind."""

import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from sklearn.preprocessing import scale

from answers.at_scale import by_gram, by_shape, randomized, tidy
from answers.at_scale_routes import by_eigh, by_svd
from answers.in_practice import fit
from helpers.real import solution
from pcagrader import assess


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


def test_work_in_a_thread_is_watched_until_the_call_ends():
    def standardize(X):
        with ThreadPoolExecutor(1) as own:
            return own.submit(scale, X).result()

    before = threading.gettrace()
    assert assess("standardize", standardize).mistake == "calling scikit-learn"
    with ThreadPoolExecutor(1) as lasting:
        assess("covariance_pca", lambda X, k: lasting.submit(by_eigh, X, k).result())
        assert lasting.submit(lambda: sys.gettrace()).result() is threading.gettrace() is before
