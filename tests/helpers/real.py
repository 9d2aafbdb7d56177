"""The course in solutions/. An instructor may change it, so asking for a part that has gone skips the test."""

import re
import warnings

import pytest

from helpers import REPOSITORY
from helpers.material import Material
from pcagrader.course import load_course

ROOT = REPOSITORY
COURSE = load_course(ROOT)
UNITS, LESSONS, EXERCISES = COURSE.units, COURSE.lessons, COURSE.exercises
UNIT_1, UNIT_2 = "01-how-pca-works", "02-pca-in-practice"
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|half|twice)\b", re.I)
_TRIAL_ANSWERS = [path.read_text(encoding="utf-8") for path in ROOT.glob("solutions/**/tests/answers/*.py")]


def requires(*names):
    """Skips unless the course still has these units, lessons and exercises. At the top of a file, it skips them all."""
    if gone := set(names) - {*UNITS, *EXERCISES, *(lesson.path for lesson in LESSONS)}:
        pytest.skip(f"The course no longer has {', '.join(sorted(gone))}.", allow_module_level=True)


def requires_on_offer(unit):
    if unit not in COURSE.settings.units:
        pytest.skip(f"{unit} is not on offer.", allow_module_level=True)


def title_of(lesson):
    return re.search(r"^# (.+)", learner_notebook(lesson).cells[0].source, re.M)[1]


def has_trial_answers(exercise_id):
    """Such an exercise is held to the course's whole standard. One that an instructor adds need only work."""
    return any(f'"{exercise_id}"' in text for text in _TRIAL_ANSWERS)


def says(lesson, *phrases):
    """The lesson's prose holds each of these. One with numbers may be reworded, for a warning, but not renumbered."""
    requires(lesson)
    text = " ".join((ROOT / f"solutions/{lesson}.py").read_text(encoding="utf-8").replace("\n#", " ").split())
    absent = [phrase for phrase in phrases if phrase not in text]
    reworded = [
        each for each in absent if _NUMBER.search(each) and _NUMBER.sub("0", each) not in _NUMBER.sub("0", text)
    ]
    assert [phrase for phrase in absent if phrase not in reworded] == []
    for phrase in reworded:
        warnings.warn(f"{lesson} no longer says {phrase!r}, so no test holds those numbers.", stacklevel=2)


class _WhatIsLeft(Material):
    def exercise(self, exercise_id):
        requires(exercise_id)
        return super().exercise(exercise_id)

    def lesson(self, path):
        requires(path)
        return super().lesson(path)

    def unit(self, unit_id):
        requires(unit_id)
        return super().unit(unit_id)

    def learner_notebook(self, lesson, solved=False, **answers):
        requires(*answers)
        return super().learner_notebook(lesson, solved, **answers)


MATERIAL = _WhatIsLeft(COURSE)
solution, solution_text, reference = MATERIAL.solution, MATERIAL.solution_text, MATERIAL.reference
learner_notebook, unit_files, copy_course = MATERIAL.learner_notebook, MATERIAL.unit_files, MATERIAL.copy_course
