"""The learning management systems. Each is one module, which reads its download and writes its uploads.

A module gives `senders`, which says whose each of its files is, and a subclass of `Roster`. Both are listed here.
"""

from __future__ import annotations

import csv
import io
from collections.abc import Collection, Sequence
from pathlib import Path

from pcagrader.errors import CourseError
from pcagrader.grading.lms import canvas, moodle
from pcagrader.grading.lms.roster import Dialect, Roster
from pcagrader.grading.students import Student
from pcagrader.grading.uploaded_files import File, Upload
from pcalab.tables.text import decode

_ROSTERS = (canvas.Gradebook, moodle.Worksheet)
_LARGEST_ROSTER = 20 * 10**6


def senders(files: Sequence[File], known_ids: Collection[str] = ()) -> dict[File, tuple[Student, Upload]]:
    """Those of the files that an LMS has named. `known_ids`, from a roster, settle a name that reads in two ways."""
    return canvas.senders(files, known_ids) | moodle.senders(files)


def is_anonymous(student: Student) -> bool:
    return canvas.is_anonymous(student)


def id_lasts(student: Student) -> bool:
    """Whether the student will have the same id in the next assignment's download."""
    return student.lms != moodle.NAME and not is_anonymous(student)


def read_roster(path: Path) -> Roster:
    if path.stat().st_size > _LARGEST_ROSTER:
        raise CourseError(f"{path} is over {_LARGEST_ROSTER // 10**6} MB, which is too large for a roster.")
    return parse_roster(path.read_bytes(), str(path))


def parse_roster(content: bytes, name: str) -> Roster:
    if content.startswith((b"PK", b"\xd0\xcf")):
        raise CourseError(f"{name} is not a text file. In Excel, use Save As, and choose CSV UTF-8.")
    text = decode(content)
    for delimiter in ",;\t":
        try:
            rows = list(csv.reader(io.StringIO(text.body, newline=""), delimiter=delimiter))
        except csv.Error as error:
            raise CourseError(f"{name} could not be read as CSV: {error}.") from None
        for index, header in enumerate(rows[:20]):
            for kind in _ROSTERS:
                if lines := list(kind.read_lines(header, rows[index + 1 :], name)):
                    dialect = Dialect(delimiter, text.encoding, text.preamble)
                    return kind(content, header, rows[index + 1 :], lines, dialect)
    raise CourseError(f"{name} is neither {' nor '.join(kind.described for kind in _ROSTERS)}.")
