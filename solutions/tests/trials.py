"""Trial answers: answers as people write them, each with the verdict that it must get.

A unit lists them in `tests/answers/*.py`, and `test_trial_answers.py` tries them all. An exercise needs none.
"""

from dataclasses import dataclass
from typing import Any

import pytest

import pcagrader
from helpers.real import requires
from pcagrader.checking.exercise import HOME_SEED


@dataclass(frozen=True)
class Trial:
    exercise_id: str
    answer: Any
    is_right: bool
    words: str = ""  # In the remark on a right answer, or in the name of a wrong one's mistake.


TRIALS = []


def right(exercise_id, *answers):
    return _add(exercise_id, answers, True)


def remarked(exercise_id, words, *answers):
    """Answers that pass, with a remark that holds these words."""
    return _add(exercise_id, answers, True, words)


def wrong(exercise_id, words, *answers):
    """Answers that lose points. The name of the mistake, or else the message, holds these words."""
    return _add(exercise_id, answers, False, words)


def _add(exercise_id, answers, is_right, words=""):
    """Adds the answers given. With none, it serves as a decorator."""
    TRIALS.extend(Trial(exercise_id, answer, is_right, words) for answer in answers)

    def decorator(answer):
        _add(exercise_id, [answer], is_right, words)
        return answer

    return decorator


def choice(exercise_id, letter):
    """The right letter as people type it, each of the other three, and things that are no letter."""
    right(exercise_id, letter, letter.upper(), f" ({letter}) ", [letter])
    wrong(exercise_id, "", *(other for other in "abcd" if other != letter))
    wrong(exercise_id, "one letter", "abcd", list("abcd"), "", 1, None, "e")


def assess(exercise_id, answer, seed=HOME_SEED):
    """`pcagrader.assess`, but it skips the test if no lesson sets the exercise."""
    requires(exercise_id)
    return pcagrader.assess(exercise_id, answer, seed=seed)


def earns(verdict, share):
    """Whether the score is this share of the exercise's points, whatever those are."""
    return verdict.score == pytest.approx(share * verdict.max, abs=0.011)
