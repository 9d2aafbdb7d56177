"""Mark sheets for the feedback page, made without grading anything."""

import html
import re
from dataclasses import replace

from pcagrader.checking.choices import Choice
from pcagrader.checking.exercise import Verdict
from pcagrader.course import installed_course
from pcagrader.grading.assignment import as_installed
from pcagrader.grading.feedback import feedback_page
from pcagrader.grading.mark_sheet import Answer, MarkSheet, Part, Standing
from pcagrader.grading.marking_copy import marking_copy
from pcagrader.grading.question_text import question_texts

NOT_STARTED = "Not started. Replace the `...` with your answer, run that cell, then run this check again."


def sheet(unit, **changes):
    """A unit that was handed in untouched, but for these changes to its answers."""
    assignment = as_installed(installed_course(), unit)

    def answer(paper, question):
        verdict = None if question.is_written else Verdict(question.id, 0, question.points, NOT_STARTED, started=False)
        text = "" if question.is_written else question_texts(paper)[question.id].blank
        return replace(Answer(question, text, "", verdict, 0, 0, question.points), **changes.get(question.id, {}))

    parts = [Part(paper, "read", [answer(paper, each) for each in paper.questions]) for paper in assignment.papers]
    standing = Standing("astudent_1", unit, "graded", 30, 38, 2, 3, penalty=1.5, notes=["Kept from a later download."])
    return MarkSheet("Student <A>", assignment, parts, standing)


def words(page):
    return " ".join(html.unescape(re.sub(r"<style>.*</style>|<[^>]*>", "", page, flags=re.S)).split())


def assert_asks_every_question_and_gives_nothing_away(unit):
    exercises = installed_course().exercises
    blank = sheet(unit)
    page = words(feedback_page(blank).decode())
    assert not re.findall(r"[Rr]un \w+ (?:\w+ )?(?:cell|check)|hint\(|show_answer|Double-click|\\[a-z]{3}|\$\$", page)
    copies = "".join(marking_copy(part).decode() for part in blank.parts)
    for part in blank.parts:
        for name, text in question_texts(part.paper).items():
            assert text.title and len(text.asked) > 10, name
            assert list(text.options) == (exercises[name].letters if isinstance(exercises[name], Choice) else [])
            if name in [each.id for each in part.paper.questions if each.is_written]:
                opening = exercises[name].solution.text.strip("*")[:40]
                assert opening not in page and opening not in copies
            else:
                assert " ".join(exercises[name].solution.text.split()) not in page
