"""The text of grades.csv, exercises.csv and totals.csv."""

from __future__ import annotations

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence

from pcagrader.grading.class_list import MAY_BE_IN_A_GROUP, Row
from pcagrader.grading.mark_sheet import Answer, MarkSheet, Part, Standing

_GRADES = ("student", "unit", "status", "auto_score", "auto_max", "manual_score", "manual_max", "late", "notes")
_EXERCISES = ("student", "unit", "exercise", "score", "max", "message")
_LATE = {True: "yes", False: "no", None: ""}


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode(errors="replace").decode()


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{round(value, 4):g}"
    # A spreadsheet would run text that starts like a formula.
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value


def grades_table(standings: Iterable[Standing]) -> str:
    rows = (
        [*(getattr(each, column) for column in _GRADES[:-2]), _LATE[each.late], " ".join(each.notes)]
        for each in standings
    )
    return as_csv([_GRADES, *rows])


def exercises_table(rows: Iterable[str]) -> str:
    return "".join([as_csv([_EXERCISES]), *rows])


def exercise_rows(sheet: MarkSheet) -> str:
    who = sheet.standing.student, sheet.standing.unit
    return as_csv(
        (*who, answer.question.id, answer.score if answer.was_given else None, answer.max, _message(part, answer))
        for part in sheet.parts
        for answer in part.answers
    )


def _message(part: Part, answer: Answer) -> str:
    if not answer.was_given:
        return "Not in their copy of the notebook."
    if part.state in ("unreadable", "error"):
        return f"Not graded: {part.state}."
    if answer.question.is_written:
        return answer.comment or ("Written answer." if answer.text else "No answer.")
    return answer.verdict.message if answer.verdict else f"The notebook {part.paper.name}.ipynb is missing."


def totals_table(rows: list[Row], weights: dict[str, float]) -> str:
    """Each person's percentage on each unit that the class has been set, and the weighted mean of those."""
    people: dict[str, dict[str, Row]] = defaultdict(dict)
    for row in (row for row in rows if row.person):
        is_namesake = row.standing.unit in people[row.person]
        people[row.standing.student if is_namesake else row.person][row.standing.unit] = row
    units = sorted({row.standing.unit for row in rows if row.person and row.is_set})
    table: list[Sequence[object]] = []
    for own in people.values():
        shares = [_percentage(own[unit].standing) if unit in own else None for unit in units]
        weighed = [(weights.get(unit, 1), share) for unit, share in zip(units, shares, strict=True)]
        known = [(weight, share) for weight, share in weighed if weight and share is not None]
        is_whole = known and len(known) == sum(weight > 0 for weight, _ in weighed)
        total = sum(weight * share for weight, share in known) / sum(w for w, _ in known) if is_whole else None
        first = own[min(own)]
        rounded = (None if share is None else round(share, 2) for share in (*shares, total))
        table.append([first.standing.student, first.name, *rounded])
    return as_csv([["student", "name", *units, "total"], *sorted(table, key=lambda row: str(row[0]))])


def _percentage(standing: Standing) -> float | None:
    if standing.status == "missing":
        return None if MAY_BE_IN_A_GROUP in standing.notes else 0.0
    return None if standing.total is None or not standing.total_max else 100 * standing.total / standing.total_max
