"""One student's feedback page for one unit. It holds no model answer, and none of the instructor's notes."""

from __future__ import annotations

from pcagrader.grading.mark_sheet import MarkSheet
from pcagrader.grading.pages import render


def feedback_page(sheet: MarkSheet) -> bytes:
    return render("feedback.html", sheet=sheet, standing=sheet.standing)
