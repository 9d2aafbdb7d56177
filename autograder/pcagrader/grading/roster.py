"""An instructor's own export from Canvas or Moodle, to be filled in and handed back as it came."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import charset_normalizer

from pcagrader.course import CourseError
from pcagrader.exercises import UNITS

_LARGEST = 20 * 10**6
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_PARTICIPANT = re.compile(r"[^\d,;\t]+(\d{1,18})[^\d,;\t]*")
_ASSIGNMENT = re.compile(r"(.*)\(\d+\)\s*", re.S)
# With a grading period, Canvas adds its title to each total, as in "Current Score (2027)". It translates none of them.
_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade)\s*$", re.I)
_GROUP = re.compile(
    r"(gr(ou|oe|u)p|team|[eé]quip|груп|skupin|ryhmä|csoport|nhóm|ομάδα|קבוצה|(ال)?مجموعة|グループ|小组|分组|群組|그룹)"
    r"\w{0,3}( name)?"
)
_STATUS = re.compile(
    r"e?stat\w{0,2}|état|estado|stav|tila|durum|állapot|статус|состояние|ステータス|状態|状态|狀態|상태"
)


@dataclass(frozen=True)
class Line:
    """One student's row."""

    cells: list[str]
    id: str
    name: str  # As the file has it. A blind worksheet has none, and gives "Participant 12".
    logins: list[str]
    display_name: str  # As one would address them: "Ann Lee", where Canvas has "Lee, Ann".
    group: str = ""  # Moodle's Group column. Canvas exports none, but an instructor may add one.
    is_blind: bool = False

    def grade(self, column: int) -> str:
        """What the cell holds already. Canvas can fill in a zero by itself, so that counts as nothing."""
        text = self.cells[column].strip() if column < len(self.cells) else ""
        return text if text.strip("0.,-") else ""


@dataclass
class Roster:
    lms: str
    rows: list[list[str]]
    header: list[str]
    lines: list[Line]
    delimiter: str
    encoding: str
    preamble: str  # A byte-order mark, or Excel's "sep=" line.

    def grade_column(self, title: str) -> int | None:
        """Moodle's one column of grades, or the one Canvas column whose title holds these words."""
        if self.lms == "moodle":
            return _moodle_maximum([line.cells for line in self.lines]) - 1
        exact = [i for i, name in self.assignments.items() if words(title) in (words(name), words(self.header[i]))]
        found = exact or [i for i, name in self.assignments.items() if f" {words(title)} " in f" {words(name)} "]
        return found[0] if len(found) == 1 else None

    def likely_column(self, unit: str) -> int | None:
        """The Canvas column with the unit's number, or the only one. A column with grades in it is never guessed."""
        numbered = {
            i: re.search(r"\b(?:unit|pca|pcalab) 0?(\d+)\b", words(name)) for i, name in self.assignments.items()
        }
        found = [index for index, match in numbered.items() if match and int(match[1]) == int(unit[:2])]
        if len(numbered) == 1 and not any(numbered.values()):
            found = [] if any(self.grade_column(other.title) for other in UNITS.values()) else list(numbered)
        return found[0] if len(found) == 1 and not any(line.grade(found[0]) for line in self.lines) else None

    @cached_property
    def assignments(self) -> dict[int, str]:
        titles = {index: match[1] for index, name in enumerate(self.header) if (match := _ASSIGNMENT.fullmatch(name))}
        return {i: title for i, title in titles.items() if not _TOTAL.search(title) or self._points_possible(i)}

    def _points_possible(self, column: int) -> str:
        """Canvas's row for it is in the site's language. It has no ID, and holds numbers."""
        others = (row[column] for row in self._rows_without_id if column < len(row))
        return next((cell for cell in others if _NUMBER.fullmatch(cell.strip())), "")

    @cached_property
    def _rows_without_id(self) -> list[list[str]]:
        at = next((index for index, name in enumerate(self.header) if words(name) == "id"), 0)
        return [row for row in self.rows if not "".join(row[at : at + 1]).strip()]

    def fill(self, line: Line, column: int, score: float, most: float) -> None:
        """Writes a score, scaled to the file's own maximum if it gives one."""
        stated = line.cells[column + 1] if self.lms == "moodle" else self._points_possible(column)
        maximum = float(stated.replace(",", ".")) if _NUMBER.fullmatch(stated.strip()) else 0
        text = f"{score * (maximum or most) / most:.2f}"
        line.cells.extend([""] * (column + 1 - len(line.cells)))
        line.cells[column] = text.replace(".", ",") if self._decimal_comma else text

    @cached_property
    def _decimal_comma(self) -> bool:
        numbers = "".join(cell for row in self.rows for cell in row if _NUMBER.fullmatch(cell.strip()))
        return numbers.count(",") > numbers.count(".")

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows(self.rows)
        return (self.preamble + text.getvalue()).encode(self.encoding)


def read_roster(path: Path) -> Roster:
    if path.stat().st_size > _LARGEST:
        raise CourseError(f"{path} is over {_LARGEST // 10**6} MB, which is too large for a roster.")
    content = path.read_bytes()
    # Both systems write UTF-8. Left to guess, the library takes a class with names in several scripts for another code.
    as_exported = charset_normalizer.from_bytes(content, cp_isolation=["utf_8"], threshold=10).best()
    decoded = as_exported or charset_normalizer.from_bytes(content).best()
    if decoded is None or content.startswith((b"PK", b"\xd0\xcf")):
        raise CourseError(f"{path} is not a text file. In Excel, use Save As, and choose CSV UTF-8.")
    text = str(decoded)
    hint = re.match(r"sep=.\r?\n", text)
    preamble = ("\ufeff" if decoded.bom and decoded.encoding == "utf_8" else "") + (hint[0] if hint else "")
    try:
        tables = {
            mark: list(csv.reader(io.StringIO(text[hint.end() if hint else 0 :], newline=""), delimiter=mark))
            for mark in ",;\t"
        }
    except csv.Error as error:
        raise CourseError(f"{path} could not be read as CSV: {error}.") from None
    for read in (_canvas, _moodle):
        for delimiter, rows in tables.items():
            for index, header in enumerate(rows[:20]):
                if lines := list(read(header, rows[index + 1 :], path)):
                    return Roster(read.__name__[1:], rows, header, lines, delimiter, decoded.encoding, preamble)
    raise CourseError(
        f"{path} is neither a Canvas gradebook (with the columns Student and ID, and at least one student) "
        "nor a Moodle grading worksheet (with Identifier first, and Grade before a numeric Maximum Grade)."
    )


def words(text: str) -> str:
    """In lower case and without punctuation. Combining marks stay, though `\\w` does not match them."""
    lowered = unicodedata.normalize("NFC", text.lower())
    return " ".join("".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in lowered).split())


def letters(text: str) -> str:
    return words(text).replace(" ", "")


def _tidy(name: str) -> str:
    """Canvas wraps a name that looks like a formula in `="..."`."""
    return unicodedata.normalize("NFC", " ".join(re.sub(r'^="(.*)"$', r"\1", name.strip()).split()))


def _canvas(header: list[str], rows: list[list[str]], path: Path) -> Iterator[Line]:
    names = [words(name) for name in header]
    if "id" not in names or not {"student", "lastname"} & set(names):
        return
    group_title = next(filter(_GROUP.fullmatch, names), None)
    made_up_logins = sum(_is_made_up(cell) for row in rows for cell in row[: names.index("id") + 3])
    for row in rows:
        cells = dict(zip(names, (cell.strip() for cell in row), strict=False))
        if not cells.get("id"):
            continue
        if not (whole := re.fullmatch(r"0*(\d+)(?:[.,]0{1,2})?", cells["id"])):
            raise CourseError(
                f"In {path}, the ID {cells['id']!r} is not a whole number. A spreadsheet may have rounded it: "
                "export the gradebook again."
            )
        parts = _tidy(cells.get("student", "")).split(",", 2) if "student" in cells else []
        last, *rest = (_tidy(part) for part in parts or (cells.get("lastname", ""), cells.get("firstname", "")))
        name = ", ".join(filter(None, [last, *rest]))
        if words(name) in ("student test", "test student") or (
            made_up_logins == 1 and _is_made_up(cells.get("sis login id", "")) and not cells.get("sis user id")
        ):
            continue
        logins = [cells[key].casefold() for key in ("id", "sis user id", "sis login id") if cells.get(key)]
        spoken = ", ".join([" ".join([*rest[:1], last]).strip(), *rest[1:]])
        yield Line(row, whole[1], name, logins, spoken, _tidy(cells.get(group_title, "")) if group_title else "")


def _is_made_up(login: str) -> bool:
    """Like the login of Canvas's Test Student, whose name is in the site's language."""
    return bool(re.fullmatch(r"[0-9a-f]{40}", login.strip()))


def _moodle(header: list[str], rows: list[list[str]], path: Path) -> Iterator[Line]:
    """Its headers are in the site's language, so its columns are known by their place and content."""
    if sum(map(bool, header)) < 4 or _PARTICIPANT.fullmatch(header[0]):
        return
    people = [(row, found[1]) for row in rows if len(row) >= 4 and (found := _PARTICIPANT.fullmatch(row[0]))]
    if not people or not (maximum := _moodle_maximum([row for row, _ in people])):
        return
    # Identifier, [name and other details], Status, [dates], [Group], [Marker], Grade, Maximum Grade.
    before_grade = range(2, min(maximum - 1, len(header)))[-2:]
    group = next((column for column in before_grade if _GROUP.fullmatch(words(header[column]))), None)
    repeats = 2 * len({row[1] for row, _ in people}) < len(people)  # As statuses do, and names do not.
    is_blind = 2 in (maximum - 1, group) or bool(_STATUS.fullmatch(words(header[1]))) or repeats
    for row, number in people:
        name = _tidy(row[0 if is_blind else 1])
        yield Line(row, str(int(number)), name, [], name, _tidy(row[group]) if group else "", is_blind)


def _moodle_maximum(rows: list[list[str]]) -> int:
    """The last column with one number all the way down, and only numbers or blanks to its left. 0 if there is none."""
    for column in range(min(map(len, rows)) - 1, 2, -1):
        maxima = {row[column].strip() for row in rows}
        grades = {row[column - 1].strip() for row in rows} - {"", "-"}
        if len(maxima) == 1 and all(map(_NUMBER.fullmatch, maxima | grades)):
            return column
    return 0
