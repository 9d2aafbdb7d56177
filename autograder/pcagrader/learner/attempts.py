"""One attempt at an exercise in a notebook: whether it can be judged yet, and what goes on record."""

from __future__ import annotations

from typing import Any

from pcagrader.cards import Card, Postponed
from pcagrader.checking.exercise import Verdict
from pcagrader.checking.wording import code, paragraphs
from pcagrader.learner import session
from pcagrader.learner.catching_up import Needs, word_on_powers
from pcagrader.learner.record import Record
from pcagrader.reading.copies import has_answer


def attempt(exercise_id: str, answer: Any) -> Card | Postponed:
    verdict, note = session.course.assess(exercise_id, answer), ""
    session.passed.discard(exercise_id)
    needs = _needs(verdict, answer)
    if needs and (needs.stale or (needs.cells and not verdict.passed)):
        if not needs.failure:
            return Postponed(exercise_id, needs.advice())
        verdict = Verdict(exercise_id, 0.0, verdict.max, f"Not yet. {needs.advice()}")
    elif needs and not verdict.passed:
        note = word_on_powers(*needs.sources)
    if verdict.passed:
        session.passed.add(exercise_id)
    return Card(verdict, note=paragraphs(note, "" if session.nbgrader_step() else _record(verdict)))


def passes_now(exercise_id: str) -> bool:
    """Whether the answer in this kernel passes. If its check has not been run, it is judged off the record."""
    history = session.history
    if history and exercise_id not in session.passed and exercise_id in history.namespace:
        answer = history.namespace[exercise_id]
        if not Needs(history, [exercise_id]).stale and session.course.assess(exercise_id, answer).passed:
            session.passed.add(exercise_id)
    return exercise_id in session.passed


def passed_earlier(exercise_id: str) -> bool:
    """Whether it is on record as passed, and only waits for cells to be run."""
    history = session.history
    return bool(
        history
        and Record(session.folder, session.course).share(exercise_id) == 1
        and Needs(history, [exercise_id]).cells
    )


def _needs(verdict: Verdict, answer: Any) -> Needs | None:
    history = session.history
    if history is None:
        return None
    # The answer usually goes by the exercise's name, but a learner may check a function of another.
    names = [name for name, value in history.namespace.items() if value is answer]
    names = [name for name in (verdict.exercise, str(getattr(answer, "__name__", ""))) if name in names]
    would_fall = verdict.score / verdict.max < (Record(session.folder, session.course).share(verdict.exercise) or 0)
    return Needs(history, names[:1], thorough=would_fall)


def _record(verdict: Verdict) -> str:
    """Makes the stored progress agree with the verdict. If it does not, returns a note that says why."""
    record = Record(session.folder, session.course)
    try:
        if verdict.started:
            record.save(verdict)
            session.attempted.add(verdict.exercise)
        elif record.share(verdict.exercise) is not None:
            if verdict.exercise not in session.attempted and (copy := _other_copy_that_answers(verdict.exercise)):
                return f"Your progress still counts your answer in {code(copy)}."
            record.forget(verdict.exercise)
    except OSError as error:
        return f"Your progress could not be saved beside this notebook: {error.strerror}."
    return ""


def _other_copy_that_answers(exercise_id: str) -> str:
    history = session.history
    copies = [each for each in history.saved.all() if each != history.notebook()] if history else []
    return next((each.path.name for each in copies if has_answer(each.notebook, session.course.find(exercise_id))), "")
