"""The page on which one student's notebook is marked. nbgrader's own scripts work its score and comment boxes."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from pcagrader.checking.reference import BEGIN, END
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


def marking_page(course: Path, unit: str, notebook: str, student_id: str, name: str, place: Place) -> bytes:
    released, solution, copy = (
        (course / folder / unit / f"{notebook}.ipynb").read_bytes()
        for folder in ("release", "source", Path("autograded", student_id))
    )
    paper = read_paper(notebook, released, solution)
    answers, other_code = read_marking_copy(copy)
    return render(
        "marking.html",
        unit=unit,
        paper=paper,
        name=name,
        place=place,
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
