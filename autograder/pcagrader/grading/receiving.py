"""Enters a download in the ledger, and settles which units it is for."""

from __future__ import annotations

import json
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime

from pcagrader.course import Course
from pcagrader.grading import lms
from pcagrader.grading.assessment import digest
from pcagrader.grading.hand_ins import Copy, HandIn, what_counts
from pcagrader.grading.intake.download import Download
from pcagrader.grading.intake.repairs import MUCH_OUTPUT
from pcagrader.grading.intake.submissions import Submission, sort_uploads
from pcagrader.grading.ledger import Key, Ledger
from pcagrader.grading.lms import canvas
from pcagrader.grading.register import Register
from pcagrader.grading.students import Student
from pcagrader.grading.uploaded_files import Upload
from pcagrader.reading.copies import effort
from pcagrader.reading.notebook import Notebook

Work = dict[str, dict[str, str]]  # The digest of each notebook of a student's that counts, by unit and name.

_MOST_PROBLEMS = 20


@dataclass
class Receipt:
    units: list[str]  # That the download is for.
    students: set[str] = field(default_factory=set)
    changed: set[str] = field(default_factory=set)  # Those of whom other notebooks now count.
    taken_back: set[str] = field(default_factory=set)  # Other units, of which `--unit` has undone a hand-in.
    uncounted: dict[str, list[str]] = field(default_factory=dict)  # By unit, those whose work on it does not count.
    outdated: dict[Key, list[str]] = field(default_factory=dict)  # The notebooks of which a later copy counts.


def receive(download: Download, course: Course, ledger: Ledger, chosen: list[str]) -> Receipt:
    """All of it or none. With no units `chosen`, the download says which."""
    with ledger.transaction():
        attempts = {
            sender: [_hand_ins(course, ledger, sender, each) for each in _by_attempt(uploads)]
            for sender, uploads in download.students.items()
        }
        read = {sender: [hand_in for each in own for hand_in in each] for sender, own in attempts.items()}
        register = Register(ledger, course)
        receipt = Receipt(chosen or _units_of(read, ledger, register))
        commonest = Counter(each.unit for hand_ins in read.values() for each in hand_ins)
        main = max(receipt.units, key=commonest.__getitem__, default="")
        for sender, hand_ins in read.items():
            student = register.as_known(sender, receipt.units, hand_ins[0].number)
            name = student.name if lms.is_anonymous(sender) else sender.name
            before = _work(ledger, student)
            likely = main or register.only_unit(student)
            placed = [each for own in attempts[sender] for each in _placed(course, own, receipt.units, likely)]
            for hand_in in placed:
                counts = hand_in.unit in receipt.units or not (receipt.units or hand_in.copies)
                # Only the instructor's word takes back what has counted.
                counts = counts or (not chosen and bool(ledger.was_counted(student, hand_in)))
                ledger.receive(student, name, hand_in, _arrival(download.students[sender]), counts)
                if not counts:
                    receipt.uncounted.setdefault(hand_in.unit, []).append(student.id)
            _note_effect(receipt, student, placed, before, _work(ledger, student))
    return receipt


def _by_attempt(uploads: list[Upload]) -> list[list[Upload]]:
    """The earliest first. Where the LMS names no attempts, all the files are one."""
    found = defaultdict(list)
    for upload in sorted(uploads, key=lambda each: each.attempted or datetime.min):
        found[upload.attempted].append(upload)
    return list(found.values()) or [[]]


def _work(ledger: Ledger, student: Student) -> Work:
    found = ledger.hand_ins(student=student.id).items()
    return {key.unit: {name: copy.work for name, copy in what_counts(each).copies.items()} for key, each in found}


def _note_effect(receipt: Receipt, student: Student, hand_ins: list[HandIn], before: Work, after: Work) -> None:
    receipt.students.add(student.id)
    if after != before:
        receipt.changed.add(student.id)
    others = after.keys() - {*receipt.units, ""}
    receipt.taken_back.update(unit for unit in others if after[unit] and after[unit] != before.get(unit))
    for unit in receipt.units:
        copies = (item for each in hand_ins if each.unit == unit for item in each.copies.items())
        begun = {name: copy.work for name, copy in copies if copy.is_begun}  # A later attempt's takes the place.
        if older := [name for name, work in begun.items() if work != after[unit][name]]:
            receipt.outdated[Key(student.id, unit)] = older


def keep_copy(ledger: Ledger, notebook: Notebook, size: int, read: Callable[[], bytes]) -> Copy:
    """Keeps a notebook, and its file of this size. Of a huge file, or of none, only the cells are kept."""
    return Copy(
        notebook=ledger.keep_notebook(notebook),
        original=ledger.keep(read() if 0 < size <= MUCH_OUTPUT else _without_outputs(notebook)),
        work=digest([cell.source for cell in notebook.cells], notebook.modules),
        is_begun=effort(notebook) == 2,
        version=notebook.version,
        modules={path: ledger.keep(source.encode()) for path, source in notebook.modules.items()},
    )


def _without_outputs(notebook: Notebook) -> bytes:
    code: dict[str, object] = {"cell_type": "code", "execution_count": None, "outputs": []}
    cells = [
        {"metadata": {}, "source": cell.source, **(code if cell.is_code else {"cell_type": "markdown"})}
        for cell in notebook.cells
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()


def _hand_ins(course: Course, ledger: Ledger, sender: Student, uploads: list[Upload]) -> list[HandIn]:
    """One for each unit. Only digests are held on to, so memory does not grow with the class."""
    flags = [upload.late for upload in uploads if upload.late is not None]
    facts = HandIn("", number=max((each.number for each in uploads), default=0), late=any(flags) if flags else None)
    facts = replace(facts, attachment=canvas.answerable(uploads))
    attempted = uploads[0].attempted if uploads else None
    try:
        submissions = sort_uploads(uploads, course)
    except Exception as error:  # Whatever one student's files do, the rest of the class is graded.
        return [replace(facts, problems=[f"Their files could not be read ({type(error).__name__})."])]
    return [
        replace(
            facts,
            unit=each.unit,
            copies=dict(_copies(ledger, each)),
            problems=[problem.text for problem in each.problems[:_MOST_PROBLEMS]],
            unreadable=[
                name
                for name in _notebook_names(course, each.unit)
                if name not in each.copies
                and any(one.may_replace(name, bool(each.copies), course) for one in each.problems)
            ],
            timestamp=when.isoformat() if (when := attempted or each.timestamp) else "",
            by_own_clock=not attempted and (each.by_own_clock or bool(sender.lms)),
        )
        for each in submissions
    ]


def _notebook_names(course: Course, unit: str) -> list[str]:
    return [lesson.name for lesson in course.units[unit].lessons] if unit else []


def _copies(ledger: Ledger, submission: Submission) -> Iterator[tuple[str, Copy]]:
    for name, (*older, latest) in submission.copies.items():
        upload = latest.upload
        doubled = f"There were {len(older) + 1} versions of {name}; the latest, {'/'.join(upload.file.parts)}, counts."
        copy = keep_copy(ledger, latest.notebook, upload.file.size, upload.file.read)
        concerns = [doubled] if older else []
        yield name, replace(copy, number=upload.number, late=upload.late, notes=latest.notes, concerns=concerns)


def _arrival(uploads: list[Upload]) -> int:
    """The time on the newest file, to the 2 seconds that a zip keeps. One in the future would outrank all to come."""
    return int(min(max((upload.file.saved for upload in uploads), default=0), time.time())) // 2 * 2


def _units_of(read: dict[Student, list[HandIn]], ledger: Ledger, register: Register) -> list[str]:
    """An LMS's download is of one assignment, though some students hand in their whole folder."""
    placed = [(sender, each) for sender, hand_ins in read.items() for each in hand_ins if each.unit]
    if not any(sender.lms for sender, _ in placed):
        return sorted({each.unit for _, each in placed})
    first, new, present = (defaultdict[str, set[Student]](set) for _ in range(3))
    for sender, hand_in in placed:
        before = ledger.was_counted(sender, hand_in)  # So that a download that is given again is read the same way.
        seen = register.work_seen(sender, hand_in.unit)
        is_new = before is None and any(copy.is_begun and copy.work not in seen for copy in hand_in.copies.values())
        for votes, is_for in (
            (first, before or (is_new and not seen)),
            (new, before or is_new),
            (present, before is not False),
        ):
            votes[hand_in.unit].update([sender] if is_for else [])
    half = len({sender for sender, _ in placed}) / 2
    by_first, by_new, by_present = (
        sorted(unit for unit, voters in votes.items() if len(voters) >= half) for votes in (first, new, present)
    )
    # A late student is the whole of their download. What they have changed in an earlier unit must not regrade it.
    return by_first or by_new[-1:] or by_present


def _placed(course: Course, hand_ins: list[HandIn], units: list[str], main: str) -> list[HandIn]:
    """Files that name no unit are taken to be for the one that the class handed in. So is the lack of any."""
    first = hand_ins[0]
    if not first.unit:
        return [replace(first, unit=main, unreadable=_notebook_names(course, main) if first.problems else [])]
    if main and not any(each.unit in units for each in hand_ins):
        return [
            *hand_ins,
            HandIn(main, instead=[each.unit for each in hand_ins], number=first.number, attachment=first.attachment),
        ]
    return hand_ins
