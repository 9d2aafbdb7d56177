"""What a learner is told, and what a check leaves alone."""

import logging
import random
import sys
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pytest

from helpers.tiny import EXERCISES, solution
from pcagrader import assess
from pcagrader.checking.exercise import Checked
from pcagrader.errors import CourseError


def centred(X):
    return X - X.mean(0)


@pytest.mark.parametrize("name", [name for name, e in EXERCISES.items() if isinstance(e, Checked)])
def test_dots_are_not_started(name):
    verdict = assess(name, ... if EXERCISES[name].request(0).mode == "read" else lambda *_: ...)
    assert (verdict.score, verdict.started) == (0, False)
    assert verdict.message.startswith("Not started")


def test_not_implemented_is_not_started():
    def standardize(X):
        raise NotImplementedError

    assert not assess("standardize", standardize).started


def test_mistyped_id_gets_the_nearest():
    with pytest.raises(CourseError, match="Did you mean 'standardize'"):
        assess("standardise", None)
    with pytest.raises(CourseError, match="in quotes"):
        assess(solution("standardize"), "standardize")
    with pytest.raises(CourseError, match="written answer"):
        assess("window_card", "Size.")


def test_error_shows_the_learners_own_line():
    def covariance(X):
        inverse = np.linalg.inv(X)
        return inverse.T

    message = assess("covariance", covariance).message
    assert "LinAlgError" in message
    assert "inverse = np.linalg.inv(X)" in message
    assert "Traceback" not in message


def test_no_return_shows_the_last_line_and_what_was_printed():
    def covariance(X):
        print("rows:", len(X))

    verdict = assess("covariance", covariance)
    assert verdict.mistake == "no return"
    assert 'print("rows:", len(X))' in verdict.message
    assert "rows: 3" in verdict.message


def test_wrong_shape_shows_both_shapes_and_the_line():
    def standardize(X):
        return X.ravel()

    message = assess("standardize", standardize).message
    assert "shape (3, 2), not an array of shape (6,)" in message
    assert "return X.ravel()" in message


def test_unknown_mistake_shows_the_smallest_case():
    message = assess("explained_ratio", lambda v: v / 7).message
    assert "`variances = [12, 6, 2]`" in message
    assert "should be `[0.6, 0.3, 0.1]`" in message


def test_exit_is_an_error_like_any_other():
    def standardize(X):
        raise SystemExit

    assert "SystemExit" in assess("standardize", standardize).message


def test_partial_credit():
    assert assess("standardize", lambda X: centred(X) / X.std(0)).score == 1.6
    assert assess("seedling_variances", [5, 9]).score == 0.5
    assert assess("scree_plot", lambda v: plt.plot(v / v.sum())).score == 1


def test_remarks_cost_nothing():
    def padded(X, k):
        _, s, Vt = np.linalg.svd(centred(X))
        return X.mean(0), Vt[:k], s[:k] ** 2 / (len(X) - 1)

    for name, answer, remark in [
        ("standardize", lambda X: centred(X) / np.where(X.std(0), X.std(0, ddof=1), 1), "n − 1"),
        ("fit_pca", padded, "full_matrices=False"),
        ("standardize", lambda X: centred(X) / (X.std(0) + 1e-8), "fixed guard"),
    ]:
        verdict = assess(name, answer)
        assert verdict.passed
        assert remark in verdict.message
        assert remark not in assess(name, solution(name)).message


def test_nothing_printed_or_warned_gets_out(capfd, recwarn, caplog):
    def standardize(X):
        print("shape", X.shape)
        print("working", file=sys.stderr)
        warnings.warn("constant columns are possible", stacklevel=1)
        logging.warning("and this is logged")
        return solution("standardize")(X)

    assert assess("standardize", standardize).passed
    assert (capfd.readouterr().out, capfd.readouterr().err, len(recwarn), caplog.text) == ("", "", 0, "")


def test_unseeded_construction_always_gets_one_verdict():
    def off_centre():
        return np.random.default_rng().normal([3, 0], [1, 2], (12, 2)) + np.random.rand() + random.random()

    np.random.seed(5)
    assert len({assess("off_centre", off_centre).message for _ in range(5)}) == 1
    assert np.random.rand() == np.random.RandomState(5).rand()


def test_figure_check_leaves_open_figures_alone():
    plt.close("all")
    mine = plt.figure()
    assess("scree_plot", lambda v: plt.plot(v))
    assert (plt.get_fignums(), plt.gcf(), mine.axes) == ([mine.number], mine, [])


def test_advice_on_form_fits_the_answer():
    assert "not a comma" not in assess("seedling_matrix", [5, 2, 2, 2]).message
    assert "decimals" not in assess("seedling_pc1", [0.89, 0.44]).message


def test_figure_check_gives_matplotlib_its_own_functions_back():
    before = plt.Axes.bar, plt.show, plt.close
    assert assess("scree_plot", solution("scree_plot")).passed
    assert (plt.Axes.bar, plt.show, plt.close) == before
