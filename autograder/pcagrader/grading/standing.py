"""Where one student stands on one unit: their row of grades.csv."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime

from pcagrader.course import settings
from pcagrader.exercises import UNITS
from pcagrader.grading.gradebook import Mark
from pcagrader.grading.intake.download import Student
from pcagrader.grading.result import Result


@dataclass(frozen=True)
class Standing:
    student: Student
    unit: str
    status: str = "missing"
    auto_score: float | None = None
    manual_score: float | None = None
    late: bool | None = None
    unmarked: int = 0
    notes: list[str] = field(default_factory=list)
    concerns: list[str] = field(default_factory=list)  # The notes that a person should read.

    @property
    def auto_max(self) -> float | None:
        return UNITS[self.unit].checked_points if self.unit else None

    @property
    def manual_max(self) -> float | None:
        return UNITS[self.unit].written_points if self.unit else None

    @property
    def total(self) -> float | None:
        """The final score, once there is one."""
        return (self.auto_score or 0) + (self.manual_score or 0) if self.status == "graded" else None

    @property
    def total_max(self) -> float:
        return (self.auto_max or 0) + (self.manual_max or 0)


def standing(result: Result, marks: dict[str, Mark], due: datetime | None) -> Standing:
    said = [work.late for work in result.works.values() if work.late is not None]
    late = any(said) if said else None
    if late is None and due and result.timestamp:
        late = datetime.fromisoformat(result.timestamp) > due
    if not result.works:
        status = "unreadable" if result.notes else "missing"
        return Standing(result.student, result.unit, status, late=late, notes=result.notes, concerns=result.notes)
    if not marks:
        lost = ["It is no longer in the gradebook. Grade its download again."]
        return Standing(result.student, result.unit, "error", late=late, notes=lost, concerns=lost)
    lessons = UNITS[result.unit].lessons
    auto = _sum([marks[each.id] for lesson in lessons for each in lesson.checked])
    written = {each.id: marks[each.id] for lesson in lessons for each in lesson.written}
    readable = {name for work in result.works.values() if work.state != "unreadable" for name in work.written}
    unmarked = [name for name, mark in written.items() if mark.flagged or (mark.score is None and name in readable)]
    manual = _sum(list(written.values()))
    states = {work.state for work in result.works.values()}
    verdicts = (verdict for work in result.works.values() for verdict in work.verdicts)
    doubts = [verdict.doubt for verdict in verdicts if verdict.doubt and not marks[verdict.exercise].by_person]
    if auto is None:
        status = "unreadable" if "unreadable" in states and "error" not in states else "error"
    else:
        status = "needs-review" if unmarked or doubts or manual is None else "graded"
    version = settings().version
    versions = sorted({work.version for work in result.works.values()} - {"", version})
    concerns = [
        *result.notes,
        *doubts,
        *(note for work in result.works.values() for note in work.concerns),
        *(
            f"The instructor's score for {verdict.exercise} is below its automatic one, {verdict.score:g}."
            for work in result.works.values()
            for verdict in work.verdicts
            if (marks[verdict.exercise].score or 0) < verdict.score
        ),
        *(f"The answer to {name} has changed since it was marked." for name, mark in written.items() if mark.flagged),
        *(f"Made with version {other} of the course, and graded with version {version}." for other in versions),
    ]
    repairs = [note for work in result.works.values() for note in work.notes]
    return Standing(
        result.student, result.unit, status, auto, manual, late, len(unmarked), [*concerns, *repairs], concerns
    )


def _sum(marks: list[Mark]) -> float | None:
    scores = [mark.score for mark in marks if mark.score is not None]
    return round(sum(scores), 4) if len(scores) == len(marks) else None
