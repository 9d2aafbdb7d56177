"""Unit 03: what its checks do, beyond passing and failing the trial answers."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from answer_parts import turned
from helpers.real import solution
from trials import assess


def test_the_sample_tables_solve_no_construction():
    assert not assess("convincing_noise", np.random.default_rng(0).normal(size=(1000, 13))).passed
    assert not assess("swinging_axes", np.random.default_rng(0).normal(0, [5, 2, 0.5], size=(300, 3))).passed


quick = settings(derandomize=True, deadline=None, max_examples=100, database=None)

seeds = st.integers(0, 2**32)

scales = st.integers(-12, 12).map(lambda power: 10.0**power)


@settings(quick, max_examples=40)
@given(st.integers(0, 2**128), st.permutations(range(4)), st.floats(6, 80))
def test_whitening_may_reorder_the_components_but_not_mix_them(seed, order, degrees):
    def reordered(X):
        return -solution("whiten")(X)[:, [column for column in order if column < X.shape[1]]]

    def mixed(X):
        white = solution("whiten")(X)
        return np.c_[turned(white[:, :2], degrees), white[:, 2:]]

    assert assess("whiten", reordered, seed=seed).passed
    assert assess("whiten", mixed, seed=seed).score == 0


@settings(quick, max_examples=60)
@given(seeds, scales, st.integers(6, 9), st.sampled_from(["normal", "uniform", "exponential", "laplace"]))
def test_pure_noise_is_not_taken_for_structure_but_its_copy_is(seed, scale, rows, kind):
    X = scale * getattr(np.random.default_rng(seed), kind)(size=(rows, 13))
    assert assess("convincing_noise", X).mistake != "real structure"
    assert not assess("convincing_noise", np.c_[X, -3 * X[:, seed % 13]]).passed
