"""The functions that notebooks call."""

from __future__ import annotations

import sys
from typing import Any

from pcagrader.checking.exercise import Written
from pcagrader.checking.reference import solution_text
from pcagrader.checking.wording import listed, paragraphs
from pcagrader.course import CourseError, settings
from pcagrader.exercises import assess as assess
from pcagrader.exercises import find, find_unit
from pcagrader.learner import attempts, session
from pcagrader.learner.cards import Advice, Card, Note, Postponed
from pcagrader.learner.catching_up import Needs, names_needed
from pcagrader.learner.overview import Overview
from pcagrader.learner.record import Record
from pcagrader.learner.watching import watch_kernel

_RUNGS = ("A nudge", "The idea", "Nearly there")

# For a kernel that did not load the extension, as after `pip install --user`.
watch_kernel()


def check(exercise_id: str, answer: Any) -> Card | Postponed:
    """Judge an answer and record the score. As a cell's last line, it shows a card with the verdict."""
    card = attempts.attempt(exercise_id, answer)
    if session.nbgrader_step() == "validate" and isinstance(card, Card) and not card.verdict.passed:
        # Validate shows what a cell wrote here. Otherwise it calls every shortfall "partial credit".
        print(card.verdict.message, file=sys.stderr)
    return card


def ready(*exercise_ids: str) -> bool:
    """Whether the answers to these exercises pass their checks. If not, says what is still to do."""
    waiting = [name for name in exercise_ids if not attempts.passes_now(find(name).id)]
    unpassed = [name for name in waiting if not attempts.passed_earlier(name)]
    if unpassed:
        print(f"This cell builds on your answers. Run it again once you have passed:\n{listed(unpassed)}")
    elif waiting and session.history:
        from IPython.display import display

        display(Advice(Needs(session.history, [*waiting, *names_needed(session.history.running_source)]).advice()))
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


def hand_in(name: str = "") -> object:
    """Zip this unit's saved notebooks under your name, try the zip as grading will, and offer it to download."""
    if session.nbgrader_step():
        return None
    from pcagrader.learner.hand_in import hand_in_unit  # The runner is slow to import.
    from pcagrader.learner.receipt_card import ReceiptCard

    history, folder = session.history, session.folder
    this = history.notebook() if history else None
    unit = this.notebook.lesson.unit if this and this.notebook.lesson else ""
    if this and not unit:
        raise CourseError("This page is not handed in. Run hand_in() in one of a unit's notebooks.")
    unsaved = this.path if this and history and history.has_unsaved_work() else None
    try:
        receipt = hand_in_unit(folder, str(name), into=Record(folder).folder.parent, unit=unit, unsaved=unsaved)
    except OSError as error:
        raise CourseError(f"The zip could not be written: {error.strerror}.") from None
    return ReceiptCard(receipt, folder)
