"""Every check accepts the right answers and names the wrong ones, whatever the seed."""

import random
from functools import partial

import numpy as np
import pytest

from answers import RIGHT, WRONG
from answers.figures import grid
from helpers.real import EXERCISES, solution
from pcagrader import assess
from pcagrader.checking.choices import Choice
from pcagrader.checking.constructions import Construction
from pcagrader.checking.exercise import HOME_SEED, Checked
from pcagrader.checking.figures import Drawing
from pcagrader.checking.functions import Function

CHECKED = [name for name, exercise in EXERCISES.items() if isinstance(exercise, Checked)]
# The learner's seed, and then ones as long as a course's secret seed.
SEEDS = [HOME_SEED, *(random.Random(index).getrandbits(128) for index in range(29))]


def verdicts(name, answer):
    exercise = EXERCISES[name]
    count = 30 if isinstance(exercise, Function | Construction) else 2 if isinstance(exercise, Drawing) else 1
    for seed in SEEDS[:count]:
        given = partial(answer, np.random.default_rng(seed)) if isinstance(exercise, Construction) else answer
        yield seed, assess(name, given, seed=seed)


def cases(bank):
    return [pytest.param(name, item, id=f"{name}-{i}") for name in bank for i, item in enumerate(bank[name])]


@pytest.mark.parametrize(("name", "answer"), cases(RIGHT))
def test_right_answer_passes(name, answer):
    for seed, verdict in verdicts(name, answer):
        assert verdict.passed, f"seed {seed}: {verdict.message}"


@pytest.mark.parametrize(("name", "case"), cases(WRONG))
def test_wrong_answer_fails_and_is_named(name, case):
    mistake, answer = case
    for seed, verdict in verdicts(name, answer):
        assert 0 <= verdict.score < verdict.max, f"seed {seed}: {verdict.message}"
        assert mistake in (verdict.mistake or verdict.message), f"seed {seed}: {verdict.message}"


@pytest.mark.parametrize(
    ("originals", "rebuilds", "mistake"),
    [
        ("pcolormesh", "pcolormesh", "upside-down digits"),
        ("imshow", "pcolormesh", "upside-down digits"),
        ("pcolormesh", "imshow", "upside-down digits"),
        (None, "pcolormesh", "no originals"),
    ],
)
def test_upside_down_digits_cost_one_point_wherever_they_are(originals, rebuilds, mistake):
    def show(ax, image):
        if method := originals if ax.get_subplotspec().is_first_col() else rebuilds:
            getattr(ax, method)(image)

    verdict = assess("reconstruction_grid", grid(show=show))
    assert (verdict.score, verdict.mistake) == (2, mistake)


@pytest.mark.parametrize("whole", [np.trunc, np.round])
def test_pixels_that_wrap_round_cost_one_point_on_every_seed(whole):
    answer = grid(show=lambda ax, image: ax.imshow(whole(255 * image).astype(int).astype("uint8")))
    found = (assess("reconstruction_grid", answer, seed=seed) for seed in range(10))
    assert {(verdict.score, verdict.mistake) for verdict in found} == {(2, "pixels that wrap round")}


@pytest.mark.parametrize("name", CHECKED)
def test_solution_passes(name):
    verdict = assess(name, solution(name))
    assert verdict.passed, verdict.message


@pytest.mark.parametrize("name", CHECKED)
def test_exercise_has_enough_answers_on_trial(name):
    least = 3 if isinstance(EXERCISES[name], Function | Construction | Drawing) else 1
    assert min(len(RIGHT[name]), len(WRONG[name])) >= least


@pytest.mark.parametrize("name", [name for name in CHECKED if isinstance(EXERCISES[name], Choice)])
def test_each_wrong_option_has_its_own_explanation(name):
    assert len({assess(name, letter).message for letter in "abcd"}) == 4
