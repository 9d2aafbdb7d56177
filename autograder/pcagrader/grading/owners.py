"""Finds the lines of a roster that a hand-in belongs to: one student's, or those of a whole group."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from pcagrader.grading.intake.download import Student, student
from pcagrader.grading.roster import Line, Roster, letters, words


@dataclass(frozen=True)
class Owners:
    lines: list[Line]  # Empty if the files cannot say whose it is.
    is_group: bool = False
    doubt: str = ""  # Why there are no lines, to follow the hand-in's name and a colon.


class OwnerIndex:
    def __init__(self, roster: Roster) -> None:
        self._lms = roster.lms
        self._by_id: dict[str, list[Line]] = defaultdict(list)
        self._by_login: dict[str, list[Line]] = defaultdict(list)
        self._by_group: dict[str, list[Line]] = defaultdict(list)
        for line in roster.lines:
            self._by_id[line.id].append(line)
            for login in set(line.logins):
                self._by_login[login].append(line)
            if line.group:
                self._by_group[_as_in_moodle_folder(line.group)].append(line)

    def owners(self, person: Student) -> Owners:
        if not person.lms:
            login = re.sub(r" ?\(\d+\)$", "", person.name).casefold()  # A browser numbers a second download.
            return _only(self._by_login.get(login, []))
        if person.lms != self._lms:
            return _only([])
        return self._on_canvas(person) if person.lms == "canvas" else self._on_moodle(person)

    def _on_canvas(self, person: Student) -> Owners:
        """A group's file bears the group's name and one member's id."""
        if person.name == "anon":
            return Owners([], doubt="an anonymous id is in no Canvas export.")
        found = _only(self._by_id.get(person.lms_id.lstrip("0"), []))
        if not found.lines or _shares_a_word(person.name, (line := found.lines[0]).name):
            return found
        if line.group and _as_in_canvas_file(line.group) == person.name:
            members = self._by_group[_as_in_moodle_folder(line.group)]
            return Owners([each for each in members if each.group == line.group], is_group=True)
        return Owners([line], is_group=True)

    def _on_moodle(self, person: Student) -> Owners:
        """A group's folder bears the group's id, which may also be some participant's. So the name must agree too."""
        if members := self._by_group.get(_as_in_moodle_folder(person.name)):
            if len({line.group for line in members}) > 1:
                return Owners([], is_group=True, doubt="two groups in the worksheet have this name.")
            return Owners(members, is_group=True)
        found = _only(self._by_id.get(person.lms_id.lstrip("0"), []))
        if found.lines and not _is_named(person.name, found.lines[0]):
            return Owners([], doubt=f"the worksheet has no such group, and gives {person.lms_id} another name.")
        return found


def student_of(line: Line, lms: str) -> Student:
    """Named as their download would name them."""
    if lms == "canvas":
        return student(_as_in_canvas_file(line.name), lms, line.id)
    return student(_blind_name(line) if line.is_blind else line.name, lms, line.id)


def _only(lines: list[Line]) -> Owners:
    if len(lines) == 1:
        return Owners(lines)
    return Owners([], doubt="several rows of the roster match." if lines else "not in the roster.")


def _is_named(folder_name: str, line: Line) -> bool:
    if letters(folder_name).endswith(letters(_blind_name(line))):
        return True
    if line.is_blind:
        return False
    if line.group:  # Before version 4.1, Moodle gave each member a copy, as "{group}-{full name}".
        return letters(folder_name).endswith(letters(line.name))
    return _shares_a_word(folder_name, line.name)


def _shares_a_word(file_name: str, name: str) -> bool:
    """Whether the name in a download is this person's, who may have changed part of it since."""
    text, parts = _unaccented(letters(file_name)), _unaccented(words(name)).split()
    if "".join(parts) in text or sorted(parts) == sorted(_unaccented(words(file_name)).split()):
        return True
    return any(text.startswith(part) or text.endswith(part) for part in parts if len(part) > 2)


def _unaccented(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))


def _blind_name(line: Line) -> str:
    """The word for a participant in the site's language."""
    return re.sub(r"[\d/]", "", line.cells[0]).strip()


def _as_in_canvas_file(name: str) -> str:
    return "_".join(map(letters, re.sub(r"_(\d+)_", r"\1", name).split("_")))


def _as_in_moodle_folder(name: str) -> str:
    """Without what Moodle, or unpacking on Windows, takes out of a file's name. An ampersand leaves "amp;" behind."""
    return " ".join(re.sub(r"amp;|[&<>\"`|':\\/]", "", re.sub(r"[_?*]", " ", name)).split())
