"""How nbgrader is set up inside a course folder."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nbgrader.plugins import ExportPlugin

from pcagrader.building.release import configure
from pcagrader.course import installed_course
from pcagrader.files import write_whole
from pcagrader.grading.publish import write_tables
from pcagrader.grading.students import split_name
from pcagrader.grading.tables import as_csv
from pcagrader.grading.term import open_term
from pcagrader.terminal import plain_errors, warn

_COLUMNS = (
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
    *("raw_score", "late_submission_penalty", "score", "max_score"),
)


class HonestExport(ExportPlugin):  # type: ignore[misc]
    """nbgrader's columns, with the figures of grades.csv. A score that is not known is empty instead of 0."""

    def export(self, gradebook: Any) -> None:
        with plain_errors(), open_term(Path(self.parent.coursedir.root), installed_course(), warn) as term:
            _, _, rows = write_tables(term)
            timestamps = {(each.student_id, each.name): each.timestamp for each in _submissions(gradebook)}
        students, units = [str(each) for each in self.student], [str(each) for each in self.assignment]
        table: list[Sequence[object]] = [_COLUMNS]
        for row in sorted(rows, key=lambda row: row.standing.unit):
            each = row.standing
            if each.unit and each.student in (students or [each.student]) and each.unit in (units or [each.unit]):
                raw = None if each.auto_score is None else each.auto_score + (each.manual_score or 0)
                score = None if raw is None else max(raw - each.penalty, 0.0)
                times = term.policy.due.get(each.unit), timestamps.get((each.student, each.unit))
                first, last = split_name(row.name)
                scores = raw, each.penalty, score, each.total_max or None
                table.append([each.unit, *times, each.student, last, first, "", *scores])
        # nbgrader's own default would replace grades.csv.
        write_whole(Path(self.to or "nbgrader-grades.csv"), as_csv(table).encode())


def _submissions(gradebook: Any) -> list[Any]:
    return [submission for assignment in gradebook.assignments for submission in assignment.submissions]


def configure_course(c: Any) -> None:
    configure(c)
    c.CourseDirectory.db_url = "sqlite:///gradebook.db"  # A URL would misread a ? or a % in the folder's name.
    c.ExportApp.plugin_class = HonestExport
