"""Who is in the class: matches hand-ins to the rosters, and finds the members of groups and those who sent nothing."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from pcagrader.grading import lms
from pcagrader.grading.ledger import Key, Ledger
from pcagrader.grading.lms.roster import Line, Owners, Roster
from pcagrader.grading.mark_sheet import Standing
from pcagrader.grading.students import Student

MAY_BE_IN_A_GROUP = "May be in a group. Canvas names only one member, and passes their grade on to the rest."


@dataclass(frozen=True)
class Row:
    standing: Standing
    name: str
    person: str  # The same in every unit. Empty for a group whose members have rows of their own.
    is_member: bool = False  # Whether it repeats a group's standing.
    is_set: bool = True  # False for a unit that only a stray hand-in brought.


class ClassList:
    def __init__(self, ledger: Ledger, decided: dict[str, list[str]]) -> None:
        """`decided` has the logins that a person has given for a student or a group."""
        self._decided = decided
        self.students, self.entries = ledger.students(), ledger.entries()
        self._rosters = {unit: lms.parse_roster(content, "The roster") for unit, content in ledger.rosters().items()}
        self.owners = {
            key: self.owners_in(roster, self.sender(key)) for key in self.entries if (roster := self.roster(key.unit))
        }
        self._hold_split_groups()
        self._hold_namesakes()

    def owners_in(self, roster: Roster, sender: Student) -> Owners:
        return roster.chosen(self._decided[sender.id]) if sender.id in self._decided else roster.owners(sender)

    def roster(self, unit: str) -> Roster | None:
        return self._rosters.get(unit) or self._rosters.get("") if unit else None

    def sender(self, key: Key) -> Student:
        student, name = self.students[key.student], self.entries[key].sender
        return student if student.name == name else replace(student, name=name)

    def _hold_split_groups(self) -> None:
        """Canvas may name another member in a later download. Either row would set the whole group's grade."""
        groups = {key: self.entries[key].sender for key, owners in self.owners.items() if owners.has_unnamed_members}
        counts = Counter((key.unit, name) for key, name in groups.items())
        for key in (key for key, name in groups.items() if counts[key.unit, name] > 1):
            doubt = "this group has handed in under two of its members, so enter its grade by hand."
            self.owners[key] = replace(self.owners[key], lines=[], doubt=doubt)

    def _hold_namesakes(self) -> None:
        """Two students may have the name of one row, as when the other has left the class."""
        if not (by_name := [key for key, owners in self.owners.items() if owners.is_by_name]):
            return
        senders = defaultdict(set)
        for key, owners in self.owners.items():
            if owners.lines and not owners.is_group and (student := self.students[key.student]).lms:
                senders[owners.lines[0].id].add(student.lms_id)
        for key in (key for key in by_name if len(senders[self.owners[key].lines[0].id]) > 1):
            doubt = f"another student who handed in has this name. {Roster.how_to_decide(self.sender(key))}"
            self.owners[key] = Owners([], doubt=doubt, candidates=self.owners[key].lines)

    def line(self, key: Key) -> Line | None:
        """Their row in the roster, unless the hand-in is a group's."""
        owners = self.owners.get(key)
        return owners.lines[0] if owners and owners.lines and not owners.is_group else None

    def name(self, key: Key) -> str:
        return line.display_name if (line := self.line(key)) else self.entries[key].sender

    def aliases(self, key: Key) -> list[str]:
        """What an instructor may call them in course.toml."""
        student, lines = self.students[key.student], self.owners.get(key, Owners([])).lines
        in_roster = (name for line in lines for name in (line.name, line.display_name, *line.logins))
        return [student.id, student.name, student.lms_id, *in_roster]

    def rows(self, standings: list[Standing]) -> list[Row]:
        """A row for each standing, for each member of a group, and for each student who has not handed in a unit."""
        by_unit: dict[str, dict[Key, Standing]] = defaultdict(dict)
        for standing in standings:
            by_unit[standing.unit][Key(standing.student, standing.unit)] = standing
        unplaced = by_unit.pop("", {})
        handed_in = {key.student for unit in by_unit.values() for key in unit}
        groups = {key.student for key, owners in self.owners.items() if owners.is_group}
        lasting = (self.students[name] for name in sorted(handed_in - groups, reverse=True))
        regulars = {_person(student): student for student in lasting if lms.id_lasts(student)}
        # One student's slip does not set a unit for the whole class.
        slips = {
            unit
            for unit, found in by_unit.items()
            if len(found) <= 2 and 2 * len(found) < len(regulars) and not any(self.sender(key).lms for key in found)
        }
        instead = {key.student: f"Handed in {unit} instead." for unit in sorted(slips) for key in by_unit[unit]}
        rows = [Row(standing, self.name(key), "") for key, standing in unplaced.items() if self._is_last(key)]
        for unit, found in by_unit.items():
            present = [row for key, standing in found.items() for row in self._rows_of(key, standing, regulars)]
            if unit in slips:
                rows += (replace(row, is_set=False) for row in present)
            else:
                rows += [*present, *self._absent(unit, list(found), present, regulars, instead)]
        return sorted(rows, key=lambda row: (row.standing.student, row.standing.unit))

    @cached_property
    def _in_doubt(self) -> set[str]:
        """The rows that a hand-in may belong to. None of them can be said to have sent nothing."""
        return {line.id for owners in self.owners.values() for line in owners.candidates}

    def _is_last(self, key: Key) -> bool:
        others = (entry for each, entry in self.entries.items() if each.student == key.student and each.unit)
        return all(entry.arrived < self.entries[key].arrived for entry in others)

    def _rows_of(self, key: Key, standing: Standing, regulars: dict[str, Student]) -> Iterator[Row]:
        owners, roster = self.owners.get(key), self.roster(key.unit)
        if not (owners and roster and owners.lines):
            yield Row(standing, self.name(key), _person(self.students[key.student]))
        elif not owners.is_group:
            yield Row(standing, self.name(key), owners.lines[0].person)
        else:
            members = {(regulars.get(line.person) or roster.student_of(line)).id: line for line in owners.lines}
            if key.student not in members:
                yield Row(standing, self.name(key), "")
            notes = [f"Handed in with {self.name(key)}, as {key.student}.", *standing.notes]
            for name, line in members.items():
                own = replace(standing, student=name, notes=notes)
                yield Row(own, line.display_name, line.person, is_member=name != key.student)

    def _absent(
        self, unit: str, keys: list[Key], present: list[Row], regulars: dict[str, Student], instead: dict[str, str]
    ) -> Iterator[Row]:
        """Those who have handed in other units, and those in the roster."""
        roster, owners = self.roster(unit), [self.owners[key] for key in keys if key in self.owners]
        expected: dict[str, tuple[str, str]] = {}  # The id and the name, by person.
        if roster and any(each.lines for each in owners):
            taken = {line.id for each in owners for line in each.lines} | self._in_doubt
            for line in (line for line in roster.lines if line.id not in taken):
                expected[line.person] = roster.student_of(line).id, line.display_name
        if any(lms.id_lasts(self.students[key.student]) for key in keys):
            here = {row.person for row in present}
            for person, student in regulars.items():
                lines = self.owners_in(roster, student).lines if roster and person not in here else []
                lines = [line for line in lines if line.id not in self._in_doubt or student.id in self._decided]
                person, name = (lines[0].person, lines[0].display_name) if lines else (person, student.name)
                expected |= {} if person in here else {person: (student.id, name)}
        in_group = [MAY_BE_IN_A_GROUP] if any(each.has_unnamed_members for each in owners) else []
        named = {key.student for key in keys}
        for person, (student_id, name) in expected.items():
            said = [instead[student_id]] if student_id in instead else []
            if student_id not in named:
                yield Row(Standing(student_id, unit, notes=said + in_group, concerns=said), name, person)


def _person(student: Student) -> str:
    """What `Line.person` would be, as far as a download can tell."""
    if lms.is_anonymous(student):
        return student.id
    return (student.lms_id or student.id) if lms.id_lasts(student) else student.name
