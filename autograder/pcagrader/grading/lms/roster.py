"""An instructor's export from an LMS: who is in the class, what grades it holds, and how to write an upload."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import ClassVar, Literal

from pcagrader.errors import CourseError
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

    def cell(self, column: int) -> str:
        return "".join(self.cells[column : column + 1])

    def grade(self, column: int) -> str:
        """What the cell holds. A number is written as `Roster.scaled` writes it."""
        text = self.cell(column).strip()
        return f"{float(text.replace(',', '.')):.2f}" if NUMBER.fullmatch(text) else "" if text == "-" else text


@dataclass(frozen=True)
class Owners:
    """The rows that a hand-in belongs to."""

    lines: list[Line]  # Empty if the files cannot say whose it is.
    is_group: bool = False
    doubt: str = ""  # Why there are no lines, to follow the hand-in's name and a colon.
    has_unnamed_members: bool = False  # The LMS knows who they are, and passes the grade on to them.
    is_by_name: bool = False  # Nothing else joins the two, so a namesake would match as well.
    candidates: list[Line] = field(default_factory=list)  # The rows that it may belong to, while that is in doubt.


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    encoding: str
    preamble: str  # A byte-order mark, or Excel's "sep=" line.

    @property
    def is_guessed(self) -> bool:
        return not self.encoding.startswith("utf")

    def as_csv(self) -> Dialect:
        return Dialect(",", "utf-8", "\ufeff" if self.preamble.startswith("\ufeff") else "")


@dataclass
class Roster(ABC):
    lms: ClassVar[str]
    described: ClassVar[str]
    is_for_one_unit: ClassVar[bool]  # Otherwise it has a column for each.
    takes_only_csv: ClassVar[bool] = False  # Otherwise an upload is written as the roster was.
    quoting: ClassVar[Literal[0, 1]] = csv.QUOTE_MINIMAL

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

    def chosen(self, logins: list[str]) -> Owners:
        """The rows that a person has said a hand-in belongs to."""
        found = {login: self._by_id.get(login) or self._by_login.get(login, []) for login in logins}
        if unclear := [login for login, lines in found.items() if len(lines) != 1]:
            return Owners(
                [], doubt=f"[students] in course.toml gives {unclear[0]!r}, who is not one row of the roster."
            )
        lines = list({line.id: line for (line,) in found.values()}.values())
        return Owners(lines, is_group=len(lines) > 1)

    @staticmethod
    def how_to_decide(sender: Student) -> str:
        return f'Say whose it is under [students] in course.toml: "{sender.id}" = "USERNAME"'

    def scaled(self, column: int, score: float, most: float) -> str:
        """A score, out of the file's own maximum if it gives one."""
        stated = self._maximum(column).strip()
        maximum = float(stated.replace(",", ".")) if NUMBER.fullmatch(stated) else 0
        return f"{score * (maximum or most) / most:.2f}"

    @cached_property
    def comment_column(self) -> int | None:
        """Where the LMS takes a comment beside the grade, if it does."""
        return None

    def upload(self, column: int, grades: dict[str, str], comments: dict[str, str] | None = None) -> bytes:
        """A file with these grades and comments, by row id, and no other cell that the LMS would take for a change.

        A blank would erase a comment, so the other rows repeat theirs. That takes text whose encoding was not guessed.
        """
        columns, above = self._frame(column)
        comments, at = comments or {}, self.comment_column
        if comments and at and (not self.dialect.is_guessed or comments.keys() == grades.keys()):
            columns = [*columns, at]
        rows = [self.header, *above]
        for line in (line for line in self.lines if line.id in grades):
            row = [line.cell(index) for index in range(len(self.header))]
            row[column] = grades[line.id].replace(".", ",") if self._has_decimal_commas else grades[line.id]
            if at and line.id in comments:
                row[at] = comments[line.id]
            rows.append(row)
        text = io.StringIO()
        cut = (["".join(row[index : index + 1]) for index in columns] for row in rows)
        dialect = self.dialect.as_csv() if self.takes_only_csv else self.dialect
        csv.writer(text, delimiter=dialect.delimiter, quoting=self.quoting).writerows(cut)
        return (dialect.preamble + text.getvalue()).encode(dialect.encoding)

    @cached_property
    def _has_decimal_commas(self) -> bool:
        if self.takes_only_csv and self.dialect.delimiter == ";":
            return False  # They are a spreadsheet's, as the semicolons are.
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


def refuse_if_rounded(login: str, file_name: str) -> None:
    if re.fullmatch(r"\d(?:[.,]\d+)?E\+\d+|\d+[.,]0+|\d{1,3}(?:[,. ]\d{3})+", login, re.I):
        raise CourseError(f"In {file_name}, a spreadsheet has turned an id into {login!r}. Export the roster again.")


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
