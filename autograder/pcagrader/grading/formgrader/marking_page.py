"""The page on which one student's notebook is marked. nbgrader's own scripts work its score and comment boxes."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from pcagrader.checking.solution import BEGIN, END
from pcagrader.course import Course
from pcagrader.grading.assignment import read_paper
from pcagrader.grading.marking_copy import Shown, read_marking_copy
from pcagrader.grading.pages import render
from pcagrader.grading.question_text import source


@dataclass(frozen=True)
class Place:
    """Where a submission stands among its class's."""

    base_url: str
    submission_id: str
    number: int
    of: int


@dataclass(frozen=True)
class Copy:
    """One student's notebook in a course folder."""

    course: Path
    student_id: str
    unit: str
    notebook: str

    def read(self, *folders: str) -> bytes:
        return self.course.joinpath(*folders, self.unit, f"{self.notebook}.ipynb").read_bytes()

    def answers(self) -> tuple[dict[str, Shown], str]:
        return read_marking_copy(self.read("autograded", self.student_id))


def digest(answers: dict[str, Shown]) -> str:
    """The page sends this with each mark, which shows whether a newer hand-in has been graded since it was opened."""
    return hashlib.sha256(json.dumps([answer.text for answer in answers.values()]).encode()).hexdigest()


def marking_page(course: Course, copy: Copy, name: str, place: Place, head: str) -> bytes:
    """`head` is the HTML that loads nbgrader's scripts, whose addresses differ between its versions."""
    paper = read_paper(course, copy.notebook, copy.read("release"), copy.read("source"))
    answers, other_code = copy.answers()
    return render(
        "marking.html",
        unit=copy.unit,
        digest=digest(answers),
        paper=paper,
        name=name,
        place=place,
        head=Markup(head),
        answers={question.id: answers.get(question.id, Shown()) for question in paper.questions},
        models={cell["id"]: _without_markers(source(cell)) for cell in paper.solution["cells"]},
        other_code=other_code,
        coloured=_coloured,
        colours=Markup(HtmlFormatter(nobackground=True).get_style_defs(".highlight")),
    )


def _without_markers(solution: str) -> str:
    return "".join(line for line in solution.splitlines(keepends=True) if line.strip() not in (BEGIN, END))


def _coloured(code: str) -> Markup:
    return Markup(highlight(code, PythonLexer(), HtmlFormatter()))
