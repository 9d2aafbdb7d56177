"""Canvas: its zip of submissions, and its gradebook.

A file is named `{name}[_LATE]_{user id}_{attachment id}_{original name}`. A group's name may end in a number and an
original name may begin with one, so `a_1_2_3_x` can be read in two ways.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pcagrader.errors import CourseError
from pcagrader.grading.lms.blackboard import ATTEMPT
from pcagrader.grading.lms.columns import Gradebook
from pcagrader.grading.lms.roster import (
    GROUP_TITLE,
    NUMBER,
    Line,
    Owners,
    letters,
    only,
    shares_a_word,
    tidy,
    words,
)
from pcagrader.grading.students import Student, student
from pcagrader.grading.uploaded_files import File, Upload

NAME = "canvas"
_REST = r"(?:(?P<upload>\d{1,18})_|(?=(?:text|link)\.html$))(?P<file>.+)"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)_{_REST}", re.S)
_NAMED = re.compile(rf"(?P<name>.*?)(?P<late>_LATE)?_(?P<id>\d+)_{_REST}", re.S)
_GROUP_WORD = re.compile(r"team|gr(ou|oe|u)p|[eé]quip|pair|project")
_DATE = re.compile(r"20\d\d(\d{4})?")
# With a grading period, Canvas adds its title to each total, as in "Current Score (2027)". It translates none of them.
_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade)\s*$", re.I)
_IDENTITY = {
    "student",
    "lastname",
    "firstname",
    "id",
    "sis user id",
    "sis login id",
    "integration id",
    "root account",
    "section",
}


def has_named(file: File) -> bool:
    """Canvas's zips are flat. Deeper down, such a name is only a dated copy in somebody's folder."""
    reading = len(file.parts) == 1 and file.load and _first_reading(file.name)
    return bool(reading and not re.match(ATTEMPT, reading.file))


def senders(files: Sequence[File], known_ids: Collection[str]) -> dict[File, tuple[Student, Upload]]:
    readings = read_names((file.name for file in files), known_ids)
    found = {}
    for file in files:
        read = readings[file.name]
        upload = Upload(replace(file, parts=(read.file,)), read.upload, read.late, attachment=file.name)
        found[file] = student(read.name, NAME, read.user), upload
    return found


def answerable(uploads: list[Upload]) -> str:
    """The name of the file that feedback is best sent back under, if there is one. It must be of the same type.

    Canvas takes a name whose last part begins with "link" for a link, and ignores it.
    """
    names = [each.attachment for each in uploads if each.number and not re.search(r"_link[^_]*$", each.attachment)]
    return next((name for kind in (".zip", ".ipynb", ".html") for name in names if name.lower().endswith(kind)), "")


def is_anonymous(sender: Student) -> bool:
    return (sender.lms, sender.name) == (NAME, "anon")


def is_test_student(sender: Student) -> bool:
    """Whom Canvas makes up for Student View."""
    return (sender.lms, sender.name) == (NAME, "studenttest")


@dataclass(frozen=True)
class Reading:
    name: str  # Of a student or a group, in lower case and without spaces. "anon" if marking is anonymous.
    user: str
    upload: int  # The attachment's id. 0 for a text or a link.
    late: bool
    file: str


def _first_reading(file_name: str) -> Reading | None:
    if match := _ANONYMOUS.fullmatch(file_name) or _NAMED.fullmatch(file_name):
        return Reading(match["name"], match["id"], int(match["upload"] or 0), bool(match["late"]), match["file"])
    return None


def read_names(file_names: Iterable[str], user_ids: Collection[str] = ()) -> dict[str, Reading]:
    """Each name that is Canvas's. The other names, and the class's ids if they are known, settle a doubtful one."""
    readings = {name: reading for name in file_names if (reading := _first_reading(name))}
    doubtful = {name: other for name, reading in readings.items() if (other := _as_numbered_group(reading))}
    sure_uploads = [reading.upload for name, reading in readings.items() if name not in doubtful]
    siblings = defaultdict(list)
    for reading in readings.values():
        siblings[reading.name, reading.user].append(reading.upload)
    for name, group in doubtful.items():
        first = readings[name]
        if _is_group(first, group, siblings[first.name, first.user], sure_uploads, user_ids):
            readings[name] = group
    return readings


def _as_numbered_group(first: Reading) -> Reading | None:
    """The other reading, in which the first number ends a group's name."""
    match = re.fullmatch(_REST, first.file, re.S)
    if not match or not first.upload or first.late or first.name == "anon" or first.file.startswith("0"):
        return None
    return Reading(f"{first.name}_{first.user}", str(first.upload), int(match["upload"] or 0), False, match["file"])


def _is_group(
    first: Reading, group: Reading, siblings: list[int], sure_uploads: list[int], user_ids: Collection[str]
) -> bool:
    """The strongest evidence comes first."""
    if len(siblings) > 1:  # Two files never share an attachment id, and a group's files all name one member.
        return len(set(siblings)) == 1
    if (first.user in user_ids) != (group.user in user_ids):
        return group.user in user_ids
    if not group.upload:
        return True  # Nobody calls a file text.html.
    # Canvas numbers attachments across the whole site, so those of one assignment lie close together.
    first_fits, group_fits = (any(0.8 * n < each.upload < 1.25 * n for n in sure_uploads) for each in (first, group))
    if first_fits != group_fits:
        return group_fits
    if _GROUP_WORD.search(first.name) and group.upload >= 100:
        return True
    return len(first.user) <= 2 and group.upload > first.upload and not _DATE.fullmatch(str(group.upload))


class CourseGradebook(Gradebook):
    lms = NAME
    described = "Canvas's gradebook (with Student and ID)"
    heading = re.compile(r"(?P<title>.*)\((?P<id>\d+)\)\s*", re.S)

    @staticmethod
    def read_lines(header: list[str], rows: list[list[str]], file_name: str) -> Iterator[Line]:
        names = [words(name) for name in header]
        if "id" not in names or not {"student", "lastname"} & set(names):
            return
        group_title = next(filter(GROUP_TITLE.fullmatch, names), None)
        made_up_logins = sum(_is_made_up(cell) for row in rows for cell in row[: names.index("id") + 3])
        for row in rows:
            cells = dict(zip(names, (cell.strip() for cell in row), strict=False))
            if not cells.get("id"):
                continue
            if not (whole := re.fullmatch(r"0*(\d+)(?:[.,]0{1,2})?", cells["id"])):
                raise CourseError(
                    f"In {file_name}, the ID {cells['id']!r} is not a whole number. A spreadsheet may have rounded it: "
                    "export the gradebook again."
                )
            parts = tidy(cells.get("student", "")).split(",", 2) if "student" in cells else []
            last, *rest = (tidy(part) for part in parts or (cells.get("lastname", ""), cells.get("firstname", "")))
            name = ", ".join(filter(None, [last, *rest]))
            if words(name) in ("student test", "test student") or (
                made_up_logins == 1 and _is_made_up(cells.get("sis login id", "")) and not cells.get("sis user id")
            ):
                continue
            logins = [cells[key].casefold() for key in ("id", "sis user id", "sis login id") if cells.get(key)]
            spoken = ", ".join([" ".join([*rest[:1], last]).strip(), *rest[1:]])
            group = tidy(cells.get(group_title, "")) if group_title else ""
            yield Line(row, whole[1], name, logins, spoken, whole[1], group)

    def student_of(self, line: Line) -> Student:
        return student(_as_in_file_name(line.name), NAME, line.id)

    def _owners(self, sender: Student) -> Owners:
        """A group's file bears the group's name and one member's id."""
        if is_anonymous(sender):
            return Owners([], doubt="an anonymous id is in no Canvas export.")
        found = only(self._by_id.get(sender.lms_id.lstrip("0"), []))
        if not found.lines or shares_a_word(sender.name, (line := found.lines[0]).name):
            return found
        if line.group and _as_in_file_name(line.group) == sender.name:
            return Owners(self._by_group[line.group], is_group=True)
        return Owners([line], is_group=True, has_unnamed_members=True)

    @cached_property
    def _by_group(self) -> dict[str, list[Line]]:
        return self._indexed(lambda line: [line.group])

    @cached_property
    def assignments(self) -> dict[int, str]:
        titles = {index: match["title"] for index, match in self.headings.items()}
        return {index: title for index, title in titles.items() if not _TOTAL.search(title) or self._maximum(index)}

    def _maximum(self, column: int) -> str:
        return next((row[column] for row in self._points_possible(column)), "")

    def _points_possible(self, column: int) -> list[list[str]]:
        """Canvas's row for it is in the site's language. It has no ID, and holds numbers."""
        return [row for row in self._rows_without_id if NUMBER.fullmatch("".join(row[column : column + 1]).strip())]

    @cached_property
    def _rows_without_id(self) -> list[list[str]]:
        at = [words(name) for name in self.header].index("id")
        return [row for row in self.rows if not "".join(row[at : at + 1]).strip()]

    def _frame(self, column: int) -> tuple[list[int], list[list[str]]]:
        """The importer needs the columns up to Section, and takes any other cell for a grade, even a blank one."""
        identity = [index for index, name in enumerate(self.header) if words(name) in _IDENTITY]
        return [*identity, column], self._points_possible(column)[:1]


def _is_made_up(login: str) -> bool:
    """Like the login of Canvas's Test Student, whose name is in the site's language."""
    return bool(re.fullmatch(r"[0-9a-f]{40}", login.strip()))


def _as_in_file_name(name: str) -> str:
    return "_".join(map(letters, re.sub(r"_(\d+)_", r"\1", name).split("_")))
