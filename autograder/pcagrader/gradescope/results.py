"""A mark sheet as Gradescope's results.json. All of it is plain text, and what is not known is given no score."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from typing import Any

from pcagrader.checking.wording import paragraphs
from pcagrader.grading.hand_ins import Counted
from pcagrader.grading.mark_sheet import Answer, MarkSheet, Part, Standing
from pcagrader.grading.prose import verdict_html
from pcagrader.grading.question_text import without_notebook_advice
from pcagrader.running.limits import Crashed
from pcagrader.terminal import printable

Results = dict[str, Any]

FLAG = "pcalab-needs-a-person"  # One word, to search an export for.
_OUR_FAULT = (
    "The autograder did not finish, so this is NOT your grade. Please send your instructor a link to this page."
)
_TO_BE_SEEN = "Your instructor needs to look at this one, and may change its score."
# `pcalab grade` allows more memory, so there such an answer might have passed.
_SIGNS_OF_NO_MEMORY = ("MemoryError", str(Crashed()))
_NOT_READ = {
    "absent": "This notebook was not in your upload.",
    "unreadable": "This notebook could not be read.",
    "error": "This notebook has not been graded.",
}


def unfinished() -> Results:
    return _results("error", [_OUR_FAULT], [])


def nothing_to_grade(standing: Standing) -> Results:
    advice = f"No notebook of {standing.unit} could be read. Upload the zip that hand_in() makes, or the notebooks."
    return {"score": 0, **_results(standing.status, [advice, *standing.concerns], [])}


def results(sheet: MarkSheet, counted: Counted, megabytes: int) -> Results:
    """`megabytes` is the memory that the student's code had."""
    standing, tests, said = sheet.standing, list[Results](), list[str]()
    for part in sheet.parts:
        tests += (_test(part, answer, _doubt(answer, megabytes)) for answer in part.answers)
        said += [f"{part.paper.name}.ipynb: {_NOT_READ[part.state]}"] if part.state != "read" else []
    said += [*counted.problems, *(concern for copy in counted.copies.values() for concern in copy.concerns)]
    if any(part.state == "error" for part in sheet.parts):
        return _results("error", [_OUR_FAULT, *said], tests)
    score = round(sum(test.get("score", 0) for test in tests), 4)
    doubted = [answer.question.id for answer in sheet.answers if _doubt(answer, megabytes)]
    said += [f"This score is not final. Your instructor needs to look at {', '.join(doubted)}."] if doubted else []
    if any(part.state != "read" for part in sheet.parts):
        said.append("Only this upload counts. To mend it, upload all of the unit's notebooks again.")
    written = f" The written answers, worth {standing.manual_max:g}, are marked by a person." * bool(
        standing.manual_max
    )
    total = f"The checked exercises earn {score:g} of {standing.auto_max:g}.{written}"
    return {"score": score, **_results(standing.status, [total, *said], tests, has_doubts=bool(doubted))}


def _results(status: str, said: list[str], tests: list[Results], has_doubts: bool = False) -> Results:
    is_flagged = has_doubts or status in ("error", "unreadable")
    return {
        "output": printable(paragraphs(*said)),
        "output_format": "text",  # By default this one is HTML.
        "stdout_visibility": "hidden",
        "extra_data": {"status": status, "flag": FLAG if is_flagged else ""},
        "tests": tests or [{"name": "Not graded", "status": "failed", "output": said[0], "output_format": "text"}],
    }


def _doubt(answer: Answer, megabytes: int) -> str:
    """Why a person must look at an automatic score, if they must."""
    if not answer.was_given:
        return "Your copy of the notebook is of another edition, and lacks this exercise." * answer.needs_review
    if not (answer.verdict and answer.max):
        return ""
    if not answer.verdict.passed and any(sign in answer.verdict.message for sign in _SIGNS_OF_NO_MEMORY):
        return f"It may have run out of memory, since your code has only {megabytes} MB here."
    return answer.verdict.doubt


def _test(part: Part, answer: Answer, doubt: str) -> Results:
    test: Results = {
        "name": f"{part.paper.name}: {answer.question.id}",
        "output": printable(paragraphs(*_findings(part, answer), doubt and f"{doubt} {_TO_BE_SEEN}")),
        "output_format": "text",
        "visibility": "visible",  # One hidden test would hide the total.
        "extra_data": {"exercise": answer.question.id, "mistake": answer.verdict.mistake if answer.verdict else ""},
    }
    if answer.question.is_written or not answer.max or answer.score is None:
        return test
    return test | {"score": answer.score, "max_score": answer.max}


def _findings(part: Part, answer: Answer) -> Iterator[str]:
    if part.state != "read":
        yield _NOT_READ[part.state]
    elif not answer.was_given:
        return
    elif not answer.max:
        yield "This question does not count towards anyone's score."
    elif answer.question.is_written:
        yield f"A person marks this answer, out of {answer.max:g}."
        yield f"Your answer:\n{answer.text}" if answer.text else "You left it blank."
        yield "\n".join(["It should cover:", *(f"- {_plain(line)}" for line in answer.question.rubric)])
    elif verdict := answer.verdict:
        yield f"Mistake: {verdict.mistake}" if verdict.mistake else ""
        yield _plain(without_notebook_advice(verdict.message))


def _plain(markdown: str) -> str:
    page = str(verdict_html(markdown)).replace("<li>", "- ").replace("</p>", "\n")
    return html.unescape(re.sub("<[^>]*>", "", page)).strip()
