"""Blackboard: its zip of attempts, and its Grade Center.

A file is named `{assignment}_{username}_attempt_{time}_{original name}`. Both of the first two may hold underscores, so
the name alone may not say where one ends. Each attempt also has a receipt, `…_attempt_{time}.txt`, which does.
"""

from __future__ import annotations

import contextlib
import csv
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from pcagrader.errors import CourseError
from pcagrader.grading.lms.columns import Gradebook
from pcagrader.grading.lms.roster import Line, Owners, only, refuse_if_rounded, tidy, words
from pcagrader.grading.students import Student, student
from pcagrader.grading.uploaded_files import File, Upload, attempt

NAME = "blackboard"
ATTEMPT = r"attempt_(?P<time>\d{4}(?:-\d\d){5})"
_FILE = re.compile(rf"(?P<head>.+?_.+?)_{ATTEMPT}(?:_(?P<file>.+)|\.txt)", re.S)
_HEADING = re.compile(r"(?P<title>.*)\[(?P<points>[^\[\]]*)\]\s*\|(?P<id>\d+)\s*", re.S)
# It stands where a grade will go, followed by that of an earlier attempt if there is one.
_WAITING = re.compile(r"(?:Needs (?:Grading|Marking)|In Progress|Ready to Post)\s*(?:\((.*)\))?", re.I)
_NOT_IN_POINTS = re.compile(r"(Letter|Text|Complete/Incomplete|(?<!\b100 )Percentage)$")


def has_named(file: File) -> bool:
    return bool(_FILE.fullmatch(file.parts[0]))


def senders(files: Sequence[File], known_ids: Collection[str]) -> dict[File, tuple[Student, Upload]]:
    matches = {file: match for file in files if (match := _FILE.fullmatch(file.parts[0]))}
    heads = {match["head"] for match in matches.values()}
    stated = {
        match["head"]: name
        for file, match in matches.items()
        if not match["file"] and (name := _username_in(file)) and match["head"].endswith(f"_{name}")
    }
    if unstated := heads - stated.keys():
        title = _assignment(heads, stated, known_ids)
        stated |= {head: head.removeprefix(title) for head in unstated}
    found = {}
    for file, match in matches.items():
        try:
            time = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
        except ValueError:
            raise CourseError(f"{file.parts[0]} is named as Blackboard's files are, but its time is no time.") from None
        # A receipt names its student, and is no file of theirs.
        own = replace(file, parts=(match["file"], *file.parts[1:])) if match["file"] else replace(file, load=None)
        found[file] = _student(stated[match["head"]]), attempt(own, time)
    return found


def _student(username: str) -> Student:
    return replace(student(username), lms=NAME, lms_id=username.casefold())


def _username_in(receipt: File) -> str:
    """In any language, its first line is like "Name: Ann Lee (alee)". A group's has no brackets."""
    with contextlib.suppress(CourseError):
        first = receipt.read()[:1000].decode(errors="replace").partition("\n")[0].strip()
        return found[1] if (found := re.search(r"\(([^()]+)\)$", first)) else first.partition(": ")[2]
    return ""


def _assignment(heads: set[str], stated: dict[str, str], usernames: Collection[str]) -> str:
    """What comes before every username, with its underscore. Other receipts settle it, or else the roster."""
    one = min(heads)
    starts = (one[: at + 1] for at, letter in enumerate(one[:-1]) if letter == "_")
    titles = [title for title in starts if all(head.startswith(title) for head in heads)]
    if by_receipt := [title for title in titles if any(head == title + name for head, name in stated.items())]:
        return by_receipt[-1]
    known = {title: sum(head.removeprefix(title).casefold() in usernames for head in heads) for title in titles}
    titles = [title for title in titles if known[title] == max(known.values())]
    if len(titles) == 1 or (titles and len(heads) > 1):
        return titles[-1]
    raise CourseError(
        f"In Blackboard's {min(heads - stated.keys())!r}, it is not clear where the username begins. "
        "Grade one assignment's download at a time, with its .txt files or with --roster."
    )


class GradeCenter(Gradebook):
    lms = NAME
    described = "Blackboard's Grade Center (with Username, and columns that end like `] |1344236`)"
    heading = _HEADING
    quoting = csv.QUOTE_ALL
    takes_only_csv = True

    @staticmethod
    def read_lines(header: list[str], rows: list[list[str]], file_name: str) -> Iterator[Line]:
        if not (columns := _identity(header)):
            return
        for row in rows:
            last, first, username, number = (tidy("".join(row[at : at + 1])) if at >= 0 else "" for at in columns)
            if username and row != header:
                refuse_if_rounded(username, file_name)
                cells = [found[1] or "" if (found := _WAITING.fullmatch(cell.strip())) else cell for cell in row]
                name, key = f"{first} {last}".strip() or username, username.casefold()
                yield Line(cells, key, name, [key, *filter(None, [number.casefold()])], name, key)

    def student_of(self, line: Line) -> Student:
        return _student(line.id)

    def _owners(self, sender: Student) -> Owners:
        if sender.lms_id not in self._by_id and (shortened := self._by_id.get(sender.lms_id.lstrip("0"))):
            doubt = "a spreadsheet has dropped the zeros that begin this username. Download the roster again."
            return Owners([], doubt=doubt, candidates=shortened)
        return only(self._by_id.get(sender.lms_id, []))

    @cached_property
    def assignments(self) -> dict[int, str]:
        """A calculated column is out of "up to" some number."""
        return {index: match["title"] for index, match in self.headings.items() if "up to" not in match["points"]}

    def column_of(self, unit: str, titles: dict[str, str], chosen: str) -> int:
        column = super().column_of(unit, titles, chosen)
        if kind := _NOT_IN_POINTS.search(self.headings[column]["points"]):
            raise CourseError(
                f"Blackboard shows {self.assignments[column].strip()!r} as {kind[0]}. "
                "Set its primary display to Score, and download the roster again."
            )
        return column

    def _maximum(self, column: int) -> str:
        found = re.search(r"\d[\d.,]*", self.headings[column]["points"])
        return re.sub(r",(?=\d{3}\b)", "", found[0]) if found else ""

    def _frame(self, column: int) -> tuple[list[int], list[list[str]]]:
        return [*sorted(at for at in _identity(self.header)[:3] if at >= 0), column], []


def _identity(header: list[str]) -> list[int]:
    """Where the last name, first name, username and student id are, or -1. Nothing if this is no such header."""
    names = [words(name) for name in header]
    first_grade = next((index for index, name in enumerate(header) if _HEADING.fullmatch(name)), 0)
    if "username" in names and (first_grade or "last access" in names):
        wanted = ("last name", "first name", "username", "student id")
        return [names.index(name) if name in names else -1 for name in wanted]
    # In another language they are known by their place, as long as all are there.
    return [0, 1, 2, 3] if first_grade >= 6 and "id" not in names else []
