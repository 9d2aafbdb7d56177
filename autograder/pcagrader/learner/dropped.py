"""Tells an exercise that has left the course from an id that was mistyped."""

from __future__ import annotations

import contextlib
import difflib

from pcagrader.checking.wording import code
from pcagrader.errors import CourseError
from pcagrader.learner import editions, session
from pcagrader.learner.record import Record
from pcagrader.reading.notebook import read_notebook

_A_SLIP = 0.8  # How alike a mistyped id is to the one that was meant.


def word_if_dropped(exercise_id: object) -> str:
    """What to tell the learner, in Markdown, or "" unless this was once an exercise and is one no more."""
    if not isinstance(exercise_id, str) or exercise_id in session.course.exercises or not _was_handed_out(exercise_id):
        return ""
    return (
        f"{code(exercise_id)} is no longer part of the course, so you can skip it. "
        "`pcalab update` brings your notebooks up to date, and keeps your answers."
    )


def _was_handed_out(exercise_id: str) -> bool:
    state = Record(session.folder, session.course).folder
    if exercise_id in editions.exercises_seen(state):
        return True
    # With no edition kept, and ids that an editor has stripped, only the form of its check is left to go by.
    may_guess = not editions.are_all_kept(state) and not difflib.get_close_matches(
        exercise_id, session.course.exercises, cutoff=_A_SLIP
    )
    for path in session.folder.glob("[!.]*.ipynb"):
        with contextlib.suppress(CourseError, OSError):
            cells = read_notebook(path, session.course).cells
            if exercise_id != "setup" and any(cell.tag == exercise_id for cell in cells):
                return True
            if may_guess and any(cell.source == f'check("{exercise_id}", {exercise_id})' for cell in cells):
                return True
    return False
