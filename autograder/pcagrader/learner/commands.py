"""The functions that notebooks call."""

from __future__ import annotations

import getpass
import os
from typing import Any

from pcagrader.checking.exercise import Verdict, Written
from pcagrader.checking.reference import solution_text
from pcagrader.checking.wording import listed, paragraphs
from pcagrader.course import settings
from pcagrader.exercises import assess as assess
from pcagrader.exercises import find, find_unit
from pcagrader.learner import session
from pcagrader.learner.cards import Card, Note
from pcagrader.learner.hand_in import write_zip
from pcagrader.learner.overview import Overview
from pcagrader.learner.record import Record
from pcagrader.running.folder import gather

_RUNGS = ("A nudge", "The idea", "Nearly there")


def check(exercise_id: str, answer: Any) -> Card:
    """Judge an answer and record the score. As a cell's last line, it shows a card with the verdict."""
    verdict = assess(exercise_id, answer)
    (session.passed.add if verdict.passed else session.passed.discard)(exercise_id)
    return Card(verdict, note=_save(verdict))


def _save(verdict: Verdict) -> str:
    """Records an attempt. Returns a note for the learner if that failed."""
    if verdict.started and "NBGRADER_EXECUTION" not in os.environ:
        try:
            Record(session.folder).save(verdict)
        except OSError as error:
            return f"Your progress could not be saved beside this notebook: {error.strerror}."
    return ""


def ready(*exercise_ids: str) -> bool:
    """Whether these exercises have passed their checks in this kernel. If not, says which are waiting."""
    waiting = [name for name in exercise_ids if find(name).id not in session.passed]
    if waiting:
        print(f"This cell builds on your answers. Run it again once you have passed:\n{listed(waiting)}")
    return not waiting


def hint(exercise_id: str) -> Note:
    """Show one more of an exercise's three hints each time it is called."""
    hints = find(exercise_id).hints
    session.hints_seen[exercise_id] += 1
    seen = session.hints_seen[exercise_id]
    rungs = [f"**{rung}.** {text}" for rung, text in zip(_RUNGS, hints, strict=True)][:seen]
    if seen < len(hints):
        onward = f"Hint {seen} of {len(hints)}. Run this again for the next."
    else:
        onward = "That was the last hint."
        onward += f' `show_answer("{exercise_id}")` gives the solution.' if settings().show_answers else ""
    return Note(paragraphs(*rungs, f"*{onward}*"))


def show_answer(exercise_id: str) -> Note:
    """Show an exercise's solution, with the reasoning behind it."""
    exercise = find(exercise_id)
    if not settings().show_answers:
        return Note(f'Your instructor has turned answers off. `hint("{exercise_id}")` still works.')
    solution = solution_text(exercise_id)
    if isinstance(exercise, Written):
        return Note(paragraphs("**A model answer**", solution, f"**What makes it work.** {exercise.why}"))
    return Note(paragraphs("**A solution**", f"```python\n{solution}\n```", f"**Why.** {exercise.why}"))


def progress() -> Overview:
    """Show the latest result of every exercise in the course."""
    return Overview(Record(session.folder))


def prove_it(unit_id: str) -> object:
    """Show a unit's list of skills to tick. The ticks are kept with your progress."""
    from pcagrader.learner.checklist import Checklist  # ipywidgets is slow to import.

    return Checklist(find_unit(unit_id), Record(session.folder))


def hand_in(name: str = "") -> Note | None:
    """Zip this unit's saved notebooks."""
    if "NBGRADER_EXECUTION" in os.environ:
        return None
    lessons = gather(session.folder, print)
    return Note(f"Hand in `{write_zip(lessons, session.folder, name or getpass.getuser())}`.")
