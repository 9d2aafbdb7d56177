"""Tells an exercise that has left the course from an id that was mistyped."""

from __future__ import annotations

import contextlib

from pcagrader.checking.wording import code
from pcagrader.errors import CourseError
from pcagrader.learner import session
from pcagrader.learner.editions import exercises_seen
from pcagrader.learner.record import Record
from pcagrader.reading.notebook import read_notebook


def word_if_dropped(exercise_id: object) -> str:
    """What to tell the learner, in Markdown, or "" unless this was once an exercise and is one no more."""
    if not isinstance(exercise_id, str) or exercise_id in session.course.exercises or not _was_handed_out(exercise_id):
        return ""
    return (
        f"{code(exercise_id)} is no longer part of the course, so you can skip it. "
        "`pcalab update` brings your notebooks up to date, and keeps your answers."
    )


def _was_handed_out(exercise_id: str) -> bool:
    record = Record(session.folder, session.course)
    if exercise_id in exercises_seen(record.folder) or (exercise_id.isidentifier() and record.share(exercise_id)):
        return True
    for path in session.folder.glob("[!.]*.ipynb"):
        with contextlib.suppress(CourseError, OSError):
            cells = read_notebook(path, session.course).cells
            if exercise_id != "setup" and any(cell.tag == exercise_id for cell in cells):
                return True
    return False
