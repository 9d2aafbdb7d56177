"""Where the route is the exercise, the check sees it, and leaves nothing behind."""

import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from sklearn.preprocessing import scale

from helpers.tiny import solution
from pcagrader import assess


def test_right_numbers_by_a_wasteful_route_earn_only_part():
    def total_variance(X):
        centred = X - X.mean(axis=0)
        return np.trace(centred @ centred.T) / (len(X) - 1)

    verdict = assess("total_variance", total_variance)
    assert (verdict.score, verdict.mistake) == (1, "a square matrix")


def test_memory_of_an_import_is_not_the_routes(tmp_path, monkeypatch):
    (tmp_path / "bulky_tools.py").write_text("TABLE = bytearray(20_000_000)")
    monkeypatch.syspath_prepend(tmp_path)

    def total_variance(X):
        if len(X) > 1000:
            __import__("bulky_tools")
        return X.var(axis=0, ddof=1).sum()

    assert assess("total_variance", total_variance).passed
    del sys.modules["bulky_tools"]


def test_a_learners_own_memory_tracing_goes_on():
    assert assess("total_variance", solution("total_variance")).passed
    assert not tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        held = bytearray(20_000_000)
        assert assess("total_variance", solution("total_variance")).passed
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
        assess("covariance", lambda X: lasting.submit(np.cov, X.T).result())
        assert lasting.submit(lambda: sys.gettrace()).result() is threading.gettrace() is before
