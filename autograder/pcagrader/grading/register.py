"""Recognises a student who has handed in before, under this name or another."""

from __future__ import annotations

from collections import defaultdict

from pcagrader.course import Course
from pcagrader.grading import lms
from pcagrader.grading.ledger import Ledger
from pcagrader.grading.students import Student


class Register:
    def __init__(self, ledger: Ledger, course: Course) -> None:
        self._ledger, self._course, self._students = ledger, course, ledger.students()
        self._by_id: dict[tuple[str, str], list[Student]] = defaultdict(list)
        self._by_name: dict[tuple[str, str], list[Student]] = defaultdict(list)
        for student in self._students.values():
            self._by_id[student.lms, student.lms_id or student.id].append(student)
            self._by_name[student.lms, student.name].append(student)
        self._has_anonymous = any(map(lms.is_anonymous, self._students.values()))

    def as_known(self, sender: Student, units: list[str], upload: int) -> Student:
        """Whose record a hand-in for these units, with this upload number, goes on."""
        same_id = self._by_id.get((sender.lms, sender.lms_id or sender.id), [])
        renamed = (each for each in same_id if self._is_renamed(each, sender, units))
        student = self._students.get(sender.id) or next(renamed, sender)
        if upload and (self._has_anonymous or lms.is_anonymous(sender)):
            other = self._students.get(self._ledger.sender_of(upload), student)
            if not lms.is_anonymous(other):
                return other if lms.is_anonymous(student) else student
            if not lms.is_anonymous(student):
                self._ledger.reveal(other, student)
        return student

    def _is_renamed(self, known: Student, sender: Student, units: list[str]) -> bool:
        """In another unit, the same id under a wholly different name is a group's, or on Moodle somebody else's."""
        is_alike = known.name[:3] == sender.name[:3] or known.name[-3:] == sender.name[-3:]
        return (lms.id_lasts(sender) and is_alike) or not self._units(known).isdisjoint(units)

    def _units(self, student: Student) -> set[str]:
        return {key.unit for key in self._ledger.hand_ins(student=student.id) if key.unit in self._course.units}

    def only_unit(self, student: Student) -> str:
        """The unit that they have handed in, if there is just one."""
        units = self._units(student)
        return units.pop() if len(units) == 1 else ""

    def work_seen(self, sender: Student, unit: str) -> set[str]:
        """The digest of each begun notebook of theirs that has counted for a unit."""
        namesakes = self._by_name.get((sender.lms, sender.name), [])
        namesakes = [] if lms.id_lasts(sender) or lms.is_anonymous(sender) else namesakes
        return {
            copy.work
            for student in {*self._by_id.get((sender.lms, sender.lms_id or sender.id), []), *namesakes}
            for hand_ins in self._ledger.hand_ins(student=student.id, unit=unit).values()
            for hand_in in hand_ins
            for copy in hand_in.copies.values()
            if copy.is_begun
        }
