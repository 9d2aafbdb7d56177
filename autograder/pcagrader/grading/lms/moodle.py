"""Moodle: its zip of submissions, and its grading worksheet. A participant has another id in each assignment."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property

from pcagrader.grading.lms.roster import (
    GROUP_TITLE,
    NUMBER,
    Line,
    Owners,
    Roster,
    letters,
    only,
    shares_a_word,
    tidy,
    words,
)
from pcagrader.grading.students import Student, student
from pcagrader.grading.uploaded_files import File, Upload

NAME = "moodle"
# The number is a participant's or a group's. Moodle's default group has none.
_FOLDER = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|onlinetext|comments)_?(?P<file>.*)", re.S
)
_PARTICIPANT = re.compile(r"[^\d,;\t]+(\d{1,18})[^\d,;\t]*")
_STATUS = re.compile(
    r"e?stat\w{0,2}|état|estado|stav|tila|durum|állapot|статус|состояние|ステータス|状態|状态|狀態|상태"
)
_TIME = re.compile(r"-|(?=.*\d{4}).{0,60}\d[:.]\d\d.{0,20}")


def has_named(file: File) -> bool:
    return any(map(_FOLDER.fullmatch, file.parts))


def senders(files: Sequence[File], known_ids: Collection[str]) -> dict[File, tuple[Student, Upload]]:
    found = {}
    for file in files:
        for index, part in enumerate(file.parts):
            if match := _FOLDER.fullmatch(part):
                rest = (*filter(None, [match["file"]]), *file.parts[index + 1 :]) or (part,)
                found[file] = student(match["name"], NAME, match["id"] or ""), Upload(replace(file, parts=rest))
                break
    return found


class Worksheet(Roster):
    lms = NAME
    described = "Moodle's grading worksheet (with Identifier first, and Grade before a numeric Maximum Grade)"
    is_for_one_unit = True

    @staticmethod
    def read_lines(header: list[str], rows: list[list[str]], file_name: str) -> Iterator[Line]:
        """Its headers are in the site's language, so its columns are known by their place and content."""
        if sum(map(bool, header)) < 4 or _PARTICIPANT.fullmatch(header[0]):
            return
        people = [(row, found[1]) for row in rows if len(row) >= 4 and (found := _PARTICIPANT.fullmatch(row[0]))]
        if not people or not (maximum := _maximum_column([row for row, _ in people])):
            return
        # Identifier, [name and other details], Status, [dates], [Group], [Marker], Grade, Maximum Grade.
        before_grade = range(2, min(maximum - 1, len(header)))[-2:]
        group = next((column for column in before_grade if GROUP_TITLE.fullmatch(words(header[column]))), None)
        repeats = 2 * len({row[1] for row, _ in people}) < len(people)  # As statuses do, and names do not.
        is_blind = 2 in (maximum - 1, group) or bool(_STATUS.fullmatch(words(header[1]))) or repeats
        for row, number in people:
            name = tidy(row[0 if is_blind else 1])
            email = next((cell.strip().casefold() for cell in row[1:maximum] if "@" in cell), "")
            status = next((cell for cell in row[1:maximum] if cell.startswith("Submitted for grading")), None)
            yield Line(
                row,
                str(int(number)),
                name,
                logins=[email] if email else [],
                display_name=name,
                person=email or name,
                group=tidy(row[group]) if group else "",
                is_blind=is_blind,
                is_late=None if status is None else bool(re.search(r" late\b", status)),
            )

    def student_of(self, line: Line) -> Student:
        return student(_blind_name(line) if line.is_blind else line.name, NAME, line.id)

    def _owners(self, sender: Student) -> Owners:
        """A group's folder bears the group's id, which may also be some participant's. So the name must agree too."""
        if members := self._by_group.get(_as_in_folder_name(sender.name)):
            if len({line.group for line in members}) > 1:
                return Owners([], is_group=True, doubt="two groups in the worksheet have this name.")
            return Owners(members, is_group=True)
        found = only(self._by_id.get(sender.lms_id.lstrip("0"), []))
        if found.lines and not _is_named(sender.name, found.lines[0]):
            return Owners([], doubt=f"the worksheet has no such group, and gives {sender.lms_id} another name.")
        return found

    @cached_property
    def _by_group(self) -> dict[str, list[Line]]:
        return self._indexed(lambda line: [_as_in_folder_name(line.group)])

    def feedback_entry(self, sender: Student, owners: Owners, file_name: str) -> str:
        """Moodle reads only the number after the first underscore, which is the one that its download had.

        Some versions take a group's number for a participant's, so there is no entry if an outsider has it.
        """
        if not sender.lms_id or any(line not in owners.lines for line in self._by_id.get(sender.lms_id, [])):
            return ""
        return f"{sender.name.replace('_', ' ')}_{sender.lms_id}_assignsubmission_file/{file_name}"

    def column_of(self, unit: str, titles: dict[str, str], chosen: str) -> int:
        return _maximum_column([line.cells for line in self.lines]) - 1

    def _maximum(self, column: int) -> str:
        return self.lines[0].cells[column + 1]

    def _frame(self, column: int) -> tuple[list[int], list[list[str]]]:
        """The importer needs "Last modified (grade)"."""
        return [*range(column + 2), *self._times], []

    @cached_property
    def _times(self) -> list[int]:
        return [
            index
            for index in range(_maximum_column([line.cells for line in self.lines]) + 1, len(self.header))
            if "(" in self.header[index] or all(_TIME.fullmatch(line.cell(index)) for line in self.lines)
        ]

    @cached_property
    def comment_column(self) -> int | None:
        """It follows the last of the times, if the assignment has feedback comments turned on."""
        after = self._times[-1] + 1 if self._times else len(self.header)
        return after if "".join(self.header[after : after + 1]).strip() else None


def _maximum_column(rows: list[list[str]]) -> int:
    """The last column with one number all the way down, and only numbers or blanks to its left. 0 if there is none."""
    for column in range(min(map(len, rows)) - 1, 2, -1):
        maxima = {row[column].strip() for row in rows}
        grades = {row[column - 1].strip() for row in rows} - {"", "-"}
        if len(maxima) == 1 and all(map(NUMBER.fullmatch, maxima | grades)):
            return column
    return 0


def _is_named(folder_name: str, line: Line) -> bool:
    if folder_name == line.name or letters(folder_name).endswith(letters(_blind_name(line))):
        return True
    if line.is_blind:
        return False
    if line.group:  # Before version 4.1, Moodle gave each member a copy, as "{group}-{full name}".
        return letters(folder_name).endswith(letters(line.name))
    return shares_a_word(folder_name, line.name)


def _blind_name(line: Line) -> str:
    """The word for a participant in the site's language."""
    return re.sub(r"[\d/]", "", line.cells[0]).strip()


@cache
def _as_in_folder_name(name: str) -> str:
    """Without what Moodle, or unpacking on Windows, takes out of a file's name. An ampersand leaves "amp;" behind."""
    return " ".join(re.sub(r"amp;|[&<>\"`|':\\/]", "", re.sub(r"[_?*]", " ", name)).split())
