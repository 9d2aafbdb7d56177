"""nbgrader's gradebook, where people mark. It shows what the ledger holds, and what they change goes to the ledger.

It is written with SQL, because importing nbgrader takes longer than grading a small class.
"""

from __future__ import annotations

import contextlib
import json
import re
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pcagrader.files import drafted
from pcagrader.grading.assignment import Assignment, Paper
from pcagrader.grading.database import Database
from pcagrader.grading.ledger import Adjustment, Key, Ledger
from pcagrader.grading.mark_sheet import Mark, MarkSheet
from pcagrader.grading.students import Student, split_name

_IF_DAMAGED = (
    "Put back a copy if you have one. Otherwise move it aside and run `pcalab export`, "
    "which makes a new one with every mark that has been exported."
)
_EPOCH = datetime(1970, 1, 1)  # nbgrader stores a length of time as the moment that long after this.
_SUBMISSIONS = "submitted_assignment AS submission JOIN assignment ON assignment.id = submission.assignment_id"
# Grades or comments, as `entry`, each with its cell and its submission.
_ENTRIES = """{} AS entry
    JOIN base_cell AS cell ON cell.id = entry.cell_id
    JOIN submitted_notebook AS notebook ON notebook.id = entry.notebook_id
    JOIN submitted_assignment AS submission ON submission.id = notebook.assignment_id
    JOIN assignment ON assignment.id = submission.assignment_id
    JOIN pcalab_shown AS shown ON shown.submission = submission.id"""
_EDITED = "IN (SELECT id FROM pcalab_edited)"


class Gradebook:
    def __init__(self, path: Path) -> None:
        if not path.exists():
            with drafted(path) as draft, contextlib.closing(Database(draft, _IF_DAMAGED)) as new:
                new.run_script("nbgrader.sql")
        self._db = Database(path, _IF_DAMAGED)
        self.close = self._db.close
        self._db.run_script("watching.sql")

    def due_dates(self) -> dict[str, datetime]:
        rows = self._db.run("SELECT name, duedate FROM assignment WHERE duedate IS NOT NULL")
        return {unit: datetime.fromisoformat(due).replace(tzinfo=UTC).astimezone() for unit, due in rows}

    def stamps(self) -> dict[Key, str]:
        rows = self._db.run(
            f"SELECT student_id, name, stamp FROM {_SUBMISSIONS} JOIN pcalab_shown ON submission = submission.id"
        )
        return {Key(student, unit): stamp for student, unit, stamp in rows}

    # From the gradebook to the ledger

    @contextlib.contextmanager
    def editing(self, ledger: Ledger) -> Iterator[None]:
        """Gives the ledger what people have entered, and keeps them waiting while the caller writes."""
        with self._db.transaction():
            with ledger.transaction():
                self._give_marks(ledger)
                self._give_comments(ledger)
                self._give_adjustments(ledger)
            yield
            self._db.run("DELETE FROM pcalab_edited")

    def give_edits(self, ledger: Ledger) -> None:
        with self.editing(ledger):
            pass

    def _give_marks(self, ledger: Ledger) -> None:
        for *key, cell, answers, points, score, extra in self._db.run(
            f"""SELECT student_id, assignment.name, cell.name, answers, max_score, manual_score, extra_credit
            FROM {_ENTRIES.format("grade")} JOIN grade_cells ON grade_cells.id = cell.id WHERE entry.id {_EDITED}"""
        ):
            exercise = cell.removesuffix("-check")
            shares = Mark(*(None if each is None or not points else each / points for each in (score, extra)))
            ledger.mark(Key(*key), exercise, json.loads(answers).get(exercise, ""), shares)

    def _give_comments(self, ledger: Ledger) -> None:
        for *key, exercise, answers, text in self._db.run(
            f"""SELECT student_id, assignment.name, cell.name, answers, manual_comment
            FROM {_ENTRIES.format("comment")} WHERE entry.id {_EDITED}"""
        ):
            ledger.comment(Key(*key), exercise, json.loads(answers).get(exercise, ""), text or "")

    def _give_adjustments(self, ledger: Ledger) -> None:
        for *key, extension, penalty in self._db.run(
            f"""SELECT student_id, name, extension,
                (SELECT sum(late_submission_penalty) FROM submitted_notebook WHERE assignment_id = submission.id)
            FROM {_SUBMISSIONS} WHERE submission.id {_EDITED}"""
        ):
            seconds = (datetime.fromisoformat(extension) - _EPOCH).total_seconds() if extension else 0
            ledger.adjust(Key(*key), Adjustment(seconds, penalty))

    def adopt(self, ledger: Ledger, answers: dict[Key, dict[str, str]], changed: set[tuple[Key, str]]) -> None:
        """Gives a new ledger all that was entered before it, as if it had been entered just now for these answers.

        A mark in `changed` that still waits for a person was given for some earlier answer.
        """
        with self._db.transaction():
            for submission, *key in self._db.run(f"SELECT submission.id, student_id, name FROM {_SUBMISSIONS}"):
                shown = json.dumps(answers.get(Key(*key), {}))
                self._db.run("INSERT OR IGNORE INTO pcalab_shown VALUES (?, '', ?)", submission, shown)
            for statement in (
                "SELECT id FROM grade WHERE manual_score IS NOT NULL OR extra_credit IS NOT NULL",
                "SELECT id FROM comment WHERE manual_comment != ''",
                "SELECT id FROM submitted_assignment",
            ):
                self._db.run(f"INSERT INTO pcalab_edited {statement}")
            waiting = self._db.run(
                f"""SELECT entry.id, student_id, assignment.name, cell.name, manual_score / max_score
                FROM {_ENTRIES.format("grade")} JOIN grade_cells ON grade_cells.id = cell.id WHERE needs_manual_grade"""
            )
            with ledger.transaction():
                for grade, *key, exercise, share in waiting:
                    if (Key(*key), exercise) in changed:
                        ledger.mark(Key(*key), exercise, "", Mark(share))
                        self._db.run("DELETE FROM pcalab_edited WHERE id = ?", grade)

    # From the ledger to the gradebook, while `editing`

    def set_assignment(self, assignment: Assignment) -> None:
        """What `nbgrader generate_assignment` records. Unlike that, it can add and remove exercises."""
        parent = self._put("assignment", {"name": assignment.unit}, course_id="pcalab")
        kept = [self._set_paper(parent, paper) for paper in assignment.papers]
        for (notebook,) in self._db.run("SELECT id FROM notebook WHERE assignment_id = ?", parent):
            if notebook not in kept:
                self._keep_cells(notebook, [])
                self._db.run("DELETE FROM submitted_notebook WHERE notebook_id = ?", notebook)
                self._db.run("DELETE FROM notebook WHERE id = ?", notebook)

    def _set_paper(self, parent: str, paper: Paper) -> str:
        kernel = json.dumps(paper.released["metadata"].get("kernelspec", {}))
        notebook, kept = self._put("notebook", {"name": paper.name, "assignment_id": parent}, kernelspec=kernel), []
        for cell in paper.released["cells"]:
            if not (role := cell["metadata"].get("nbgrader")):
                continue
            named, kind = {"name": role["grade_id"], "notebook_id": notebook}, cell["cell_type"]
            text = {"source": "".join(cell["source"]), "checksum": role.get("checksum")}
            kept.append(self._put("source_cell", named, cell_type=kind, locked=not role["solution"], **text))
            if role["grade"]:
                kept.append(self._put("base_cell", {**named, "type": "GradeCell"}))
                self._db.run("REPLACE INTO grade_cells VALUES (?, ?, ?)", kept[-1], role["points"], kind)
            if role["solution"]:
                kept.append(self._put("base_cell", {**named, "type": "SolutionCell"}))
                self._db.run("REPLACE INTO solution_cells VALUES (?)", kept[-1])
        self._keep_cells(notebook, kept)
        return notebook

    def _keep_cells(self, notebook: str, kept: list[str]) -> None:
        """Removes the others, with their grades and comments. The ledger still has those."""
        cells = "SELECT id FROM base_cell WHERE notebook_id = ? UNION SELECT id FROM source_cell WHERE notebook_id = ?"
        gone = [row for row in self._db.run(cells, notebook, notebook) if row[0] not in kept]
        for table in ("grade", "comment"):
            self._db.run_many(f"DELETE FROM {table} WHERE cell_id = ?", gone)
        for table in ("grade_cells", "solution_cells", "base_cell", "source_cell"):
            self._db.run_many(f"DELETE FROM {table} WHERE id = ?", gone)

    def show(
        self, student: Student, sheet: MarkSheet, handed_in: datetime | None, adjustment: Adjustment, stamp: str
    ) -> None:
        # Some of formgrader's pages take a name for HTML.
        first, last = split_name(re.sub(r'[<>&"]', "", sheet.name))
        self._put("student", {"id": student.id}, lms_user_id=student.lms_id or None, first_name=first, last_name=last)
        parent = self._put("assignment", {"name": sheet.assignment.unit})
        extension = _EPOCH + timedelta(seconds=adjustment.extension_seconds) if adjustment.extension_seconds else None
        submission = self._put(
            "submitted_assignment",
            {"assignment_id": parent, "student_id": student.id},
            timestamp=_as_stored(handed_in and handed_in.astimezone(UTC)),
            extension=_as_stored(extension),
        )
        penalties = "SELECT sum(late_submission_penalty) FROM submitted_notebook WHERE assignment_id = ?"
        for part in sheet.parts:
            notebook = self._put("notebook", {"name": part.paper.name, "assignment_id": parent})
            copy = self._put("submitted_notebook", {"notebook_id": notebook, "assignment_id": submission})
            self._db.run("UPDATE submitted_notebook SET flagged = coalesce(flagged, 0) WHERE id = ?", copy)
            if adjustment.penalty is not None and self._db.value(penalties, submission) is None:
                self._put("submitted_notebook", {"id": copy}, late_submission_penalty=adjustment.penalty)
            rows = self._db.run("SELECT type, name, id FROM base_cell WHERE notebook_id = ?", notebook)
            cells = {(kind, name): cell for kind, name, cell in rows}
            for answer in part.answers:
                self._put(
                    "grade",
                    {"cell_id": cells["GradeCell", answer.question.grade_id], "notebook_id": copy},
                    auto_score=answer.automatic,
                    manual_score=answer.mark.score,
                    extra_credit=answer.mark.extra_credit,
                    needs_manual_grade=answer.needs_review,
                )
                place = {"cell_id": cells["SolutionCell", answer.question.id], "notebook_id": copy}
                self._put("comment", place, manual_comment=answer.comment or None)
        shown = json.dumps({answer.question.id: answer.digest for answer in sheet.answers})
        self._db.run("REPLACE INTO pcalab_shown VALUES (?, ?, ?)", submission, stamp, shown)

    def withdraw(self, key: Key) -> None:
        """Removes a submission that no longer counts."""
        query = f"SELECT submission.id FROM {_SUBMISSIONS} WHERE student_id = ? AND name = ?"
        submission = self._db.value(query, *key)
        notebooks = "SELECT id FROM submitted_notebook WHERE assignment_id = ?"
        for table in ("grade", "comment"):
            self._db.run(f"DELETE FROM {table} WHERE notebook_id IN ({notebooks})", submission)
        self._db.run("DELETE FROM submitted_notebook WHERE assignment_id = ?", submission)
        self._db.run("DELETE FROM submitted_assignment WHERE id = ?", submission)

    def _put(self, table: str, key: dict[str, str], **values: object) -> str:
        """Finds or makes the row with this key, and sets these values. Its id never changes: formgrader links to it."""
        where = " AND ".join(f"{column} = ?" for column in key)
        if not (found := self._db.value(f"SELECT id FROM {table} WHERE {where}", *key.values())):
            row = {"id": uuid.uuid4().hex, **key, **values}
            self._db.run(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", *row.values())
            return str(row["id"])
        if values:
            changes = ", ".join(f"{column} = ?" for column in values)
            self._db.run(f"UPDATE {table} SET {changes} WHERE id = ?", *values.values(), found)
        return found


def _as_stored(moment: datetime | None) -> str | None:
    return f"{moment:%Y-%m-%d %H:%M:%S.%f}" if moment else None
