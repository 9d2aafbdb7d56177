"""Reads the answers out of one notebook. With its verdicts, this is all that grading finds, and it needs no class."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pcagrader.checking.exercise import Checked, Exercise, Written
from pcagrader.running.notebook import Notebook, as_shipped

_LONGEST_SHOWN = 20_000
_DEFINES = re.compile(r"^(?:def|class)\s+(\w+)|^(\w+)\s*=(?!=)", re.M)


@dataclass(frozen=True)
class Assessment:
    texts: dict[str, str]  # By exercise: what the student typed.
    digests: dict[str, str]  # By exercise: changes when the answer does.
    not_given: list[str] = field(default_factory=list)  # The exercises that their copy did not have.
    other_code: str = ""
    failure: str = ""  # Why it has no verdicts, if that is the grader's fault.


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def assess(notebook: Notebook, added: Sequence[str] = ()) -> Assessment:
    """`added` are the exercises that the unit has gained since it was first set."""
    assert notebook.lesson
    lesson = notebook.lesson
    not_given = [each.id for each in lesson.exercises if not _was_given(notebook, each, each.id in added)]
    written = {each.id: "" if each.id in not_given else notebook.written_answer(each) for each in lesson.written}
    return replace(read_answers(notebook, written), not_given=not_given)


def read_answers(notebook: Notebook, written: dict[str, str]) -> Assessment:
    """These written answers, and the code that answers each of the other exercises."""
    assert notebook.lesson
    exercises = notebook.lesson.exercises
    others = [cell.source for cell in notebook.own_cells if cell.is_code and not any(map(cell.answers, exercises))]
    code = {
        each.id: "\n\n".join(dict.fromkeys(cell.source for cell in notebook.code if cell.answers(each)))
        for each in exercises
        if each.id not in written
    }
    return Assessment(
        texts={name: text[:_LONGEST_SHOWN] for name, text in (code | written).items()},
        digests={name: digest(_with_helpers(text, others, notebook.modules)) for name, text in code.items()}
        | {name: digest(text.split()) for name, text in written.items()},
        other_code="\n\n".join(others)[:_LONGEST_SHOWN],
    )


def _with_helpers(answer: str, others: list[str], modules: dict[str, str]) -> list[str]:
    """The answer, and the student's own cells and files that it calls on, directly or not."""
    unused = {source: {a or b for a, b in _DEFINES.findall(source)} for source in (*others, *modules.values())}
    used = [answer.strip()]
    for source in used:
        words = set(re.findall(r"\w+", source))
        for helper in [helper for helper, names in unused.items() if names & words]:
            used.append(helper)
            del unused[helper]
    return used


def _was_given(notebook: Notebook, exercise: Exercise, was_added: bool) -> bool:
    """An exercise with no trace in another edition of its notebook was not given. In this edition, it was deleted."""
    assert notebook.lesson
    shipped = as_shipped(notebook.lesson.path)
    at = next(index for index, cell in enumerate(shipped.cells) if cell.tag == exercise.id)
    question = shipped.cells[at - (2 if isinstance(exercise, Written) else 1)]
    for cell in notebook.cells:
        if cell.answers(exercise) or cell.source == question.source:
            return True
        if cell.checks(exercise) if isinstance(exercise, Checked) else f'show_answer("{exercise.id}")' in cell.source:
            return True
    if not notebook.version:  # Its editor has stripped the stamp.
        return not was_added
    return (notebook.version, notebook.digest) == (shipped.version, shipped.digest)
