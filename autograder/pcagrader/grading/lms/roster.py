"""An instructor's export from an LMS: who is in the class, what grades it holds, and how to write an upload."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar

from pcagrader.grading.students import Student

NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
GROUP_TITLE = re.compile(
    r"(gr(ou|oe|u)p|team|[eé]quip|груп|skupin|ryhmä|csoport|nhóm|ομάδα|קבוצה|(ال)?مجموعة|グループ|小组|分组|群組|그룹)"
    r"\w{0,3}( name)?"
)


@dataclass(frozen=True)
class Line:
    """One student's row."""

    cells: list[str]
    id: str
    name: str  # As the file has it. A blind worksheet has none, and gives "Participant 12".
    logins: list[str]
    display_name: str  # As one would address them: "Ann Lee", where Canvas has "Lee, Ann".
    person: str  # The same for them in every assignment.
    group: str = ""  # Moodle's Group column. Canvas exports none, but an instructor may add one.
    is_blind: bool = False
    is_late: bool | None = None

    def grade(self, column: int) -> str:
        """What the cell holds. A number is written as `Roster.scaled` writes it."""
        text = "".join(self.cells[column : column + 1]).strip()
        return f"{float(text.replace(',', '.')):.2f}" if NUMBER.fullmatch(text) else "" if text == "-" else text


@dataclass(frozen=True)
class Owners:
    """The rows that a hand-in belongs to."""

    lines: list[Line]  # Empty if the files cannot say whose it is.
    is_group: bool = False
    doubt: str = ""  # Why there are no lines, to follow the hand-in's name and a colon.
    has_unnamed_members: bool = False  # The LMS knows who they are, and passes the grade on to them.


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    encoding: str
    preamble: str  # A byte-order mark, or Excel's "sep=" line.


@dataclass
class Roster(ABC):
    lms: ClassVar[str]
    described: ClassVar[str]
    is_for_one_unit: ClassVar[bool]  # Otherwise it has a column for each.

    content: bytes
    header: list[str]
    rows: list[list[str]]  # All that is below the header.
    lines: list[Line]
    dialect: Dialect

    @staticmethod
    @abstractmethod
    def read_lines(header: list[str], rows: list[list[str]], file_name: str) -> Iterator[Line]:
        """None at all, unless this is the header of such a roster."""

    @abstractmethod
    def student_of(self, line: Line) -> Student:
        """Named as their download would name them."""

    @abstractmethod
    def column_of(self, unit: str, titles: dict[str, str], chosen: str) -> int:
        """Where a unit's grades go, or a CourseError. `titles` are the units', and `chosen` is the instructor's."""

    @abstractmethod
    def _owners(self, sender: Student) -> Owners: ...

    @abstractmethod
    def _maximum(self, column: int) -> str: ...

    @abstractmethod
    def _frame(self, column: int) -> tuple[list[int], list[list[str]]]:
        """The columns that an upload must have, and any rows that it must have above the students."""

    def owners(self, sender: Student) -> Owners:
        if not sender.lms:
            login = re.sub(r" ?\(\d+\)$", "", sender.name).casefold()  # A browser numbers a second download.
            return only(self._by_login.get(login, []))
        return self._owners(sender) if sender.lms == self.lms else only([])

    def scaled(self, column: int, score: float, most: float) -> str:
        """A score, out of the file's own maximum if it gives one."""
        stated = self._maximum(column).strip()
        maximum = float(stated.replace(",", ".")) if NUMBER.fullmatch(stated) else 0
        return f"{score * (maximum or most) / most:.2f}"

    def upload(self, column: int, grades: dict[str, str]) -> bytes:
        """A file with these grades, by row id, and no other cell that the LMS would take for a change."""
        columns, above = self._frame(column)
        rows = [self.header, *above]
        for line in (line for line in self.lines if line.id in grades):
            grade = grades[line.id].replace(".", ",") if self._has_decimal_commas else grades[line.id]
            rows.append([*(line.cells + [""] * column)[:column], grade, *line.cells[column + 1 :]])
        text = io.StringIO()
        cut = (["".join(row[index : index + 1]) for index in columns] for row in rows)
        csv.writer(text, delimiter=self.dialect.delimiter).writerows(cut)
        return (self.dialect.preamble + text.getvalue()).encode(self.dialect.encoding)

    @cached_property
    def _has_decimal_commas(self) -> bool:
        numbers = "".join(cell for row in self.rows for cell in row if NUMBER.fullmatch(cell.strip()))
        return numbers.count(",") > numbers.count(".")

    def _indexed(self, keys: Callable[[Line], Iterable[str]]) -> dict[str, list[Line]]:
        index = defaultdict(list)
        for line in self.lines:
            for key in set(keys(line)) - {""}:
                index[key].append(line)
        return dict(index)

    @cached_property
    def _by_login(self) -> dict[str, list[Line]]:
        return self._indexed(lambda line: line.logins)

    @cached_property
    def _by_id(self) -> dict[str, list[Line]]:
        return self._indexed(lambda line: [line.id])


def only(lines: list[Line]) -> Owners:
    if len(lines) == 1:
        return Owners(lines)
    return Owners([], doubt="several rows of the roster match." if lines else "not in the roster.")


@cache
def words(text: str) -> str:
    """In lower case and without punctuation. Combining marks stay, though `\\w` does not match them."""
    lowered = unicodedata.normalize("NFC", text.lower())
    return " ".join("".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in lowered).split())


def letters(text: str) -> str:
    return words(text).replace(" ", "")


@cache
def tidy(name: str) -> str:
    """Canvas wraps a name that looks like a formula in `="..."`."""
    return unicodedata.normalize("NFC", " ".join(re.sub(r'^="(.*)"$', r"\1", name.strip()).split()))


@cache
def shares_a_word(file_name: str, name: str) -> bool:
    """Whether the name in a download is this person's, who may have changed part of it since."""
    text, parts = _unaccented(letters(file_name)), _unaccented(words(name)).split()
    if "".join(parts) in text or sorted(parts) == sorted(_unaccented(words(file_name)).split()):
        return True
    return any(text.startswith(part) or text.endswith(part) for part in parts if len(part) > 2)


def _unaccented(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))
