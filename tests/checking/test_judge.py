"""The judge compares mathematics, and never breaks on what it is given."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.strategies import anything, assert_gets_a_verdict, quick, scales, seeds
from helpers.tiny import EXERCISES, solution
from pcagrader import assess
from pcagrader.checking.compare import eigenvector_rows, same_numbers
from pcagrader.checking.exercise import Checked
from pcagrader.checking.figures import Drawing
from pcagrader.checking.functions import Function
from pcagrader.checking.plain import to_plain
from pcagrader.running import protocol
from pcagrader.toolkit import random_inputs


def known_axes(seed, variances):
    axes = random_inputs.directions(np.random.default_rng(seed), len(variances), len(variances))
    return axes, axes.T * variances @ axes


def turn(axes, first, second, angle):
    turned = axes.copy()
    turned[[first, second]] = [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]] @ axes[[first, second]]
    return turned


@quick
@given(seeds, scales, st.floats(0, 7), st.lists(st.sampled_from([-1, 1]), min_size=5, max_size=5), st.integers(1, 5))
def test_signs_ties_and_null_directions_are_free(seed, scale, angle, signs, k):
    axes, C = known_axes(seed, scale * np.array([9, 4, 4, 1, 0]))
    answer = turn(axes, 1, 2, angle) * np.c_[signs]
    answer[4] = np.nan
    assert eigenvector_rows(answer[:k], C, "axes") == ""


@quick
@given(seeds, scales, st.floats(0.02, 3.1), st.integers(0, 2))
def test_a_turn_between_distinct_eigenvalues_is_caught(seed, scale, angle, first):
    axes, C = known_axes(seed, scale * np.array([9, 4, 2, 1]))
    assert eigenvector_rows(turn(axes, first, first + 1, angle), C, "axes")


@quick
@given(seeds, st.integers(0, 3), st.integers(0, 3))
def test_reversing_one_entry_is_caught(seed, row, column):
    axes, C = known_axes(seed, np.array([9, 4, 2, 1]))
    axes[row, column] *= -1
    assert bool(eigenvector_rows(axes, C, "axes")) or not 0.02 < abs(axes[row, column]) < 0.99


@quick
@given(seeds, scales)
def test_tolerance_follows_the_scale_of_the_data(seed, scale):
    want = scale * np.random.default_rng(seed).normal(size=(5, 3))
    assert not same_numbers(want * (1 + 1e-6), want)
    assert same_numbers(want * 1.01, want)


@pytest.mark.parametrize("name", [name for name, e in EXERCISES.items() if isinstance(e, Checked)])
@settings(quick, max_examples=25)
@given(value=anything)
def test_any_result_gets_a_verdict(name, value):
    assert_gets_a_verdict(EXERCISES[name], value)


@quick
@given(anything)
def test_plain_data_crosses_the_wire_unchanged(value):
    plain = to_plain(value)
    np.testing.assert_equal(protocol.decode(protocol.encode(plain)), plain)


@pytest.mark.parametrize("name", [name for name, e in EXERCISES.items() if isinstance(e, Function | Drawing)])
def test_answers_learned_by_heart_fail_on_another_seed(name):
    home = iter(EXERCISES[name].request(0).calls * 10)
    solved = solution(name)
    scores = [assess(name, lambda *_: solved(*next(home)), seed=seed).passed for seed in (0, 11, 12, 13)]
    assert scores[0]
    assert not all(scores[1:])


def test_scores_may_be_u_times_s():
    X = random_inputs.correlated(np.random.default_rng(0), 12, 4)
    U, s, Vt = np.linalg.svd(X - X.mean(0), full_matrices=False)
    assert not same_numbers(U * s, solution("project")(X, X.mean(0), Vt))
