"""A roster with a column for each assignment, among which a unit's must be found."""

from __future__ import annotations

import re
from functools import cached_property
from typing import ClassVar

from pcagrader.checking.wording import listed
from pcagrader.errors import CourseError
from pcagrader.grading.lms.roster import Roster, words


class Gradebook(Roster):
    is_for_one_unit = False
    # An assignment's header. Its groups are `title` and, where the LMS gives one, `id`.
    heading: ClassVar[re.Pattern[str]]

    @cached_property
    def headings(self) -> dict[int, re.Match[str]]:
        return {index: match for index, name in enumerate(self.header) if (match := self.heading.fullmatch(name))}

    @cached_property
    def assignments(self) -> dict[int, str]:
        """The title of each column that can be filled."""
        return {index: match["title"] for index, match in self.headings.items()}

    def column_of(self, unit: str, titles: dict[str, str], chosen: str) -> int:
        found = self._titled(chosen or titles[unit])
        if not chosen and len(found) != 1:
            found = self._likely(unit, titles)
        if len(found) != 1:
            choices = listed([repr(title.strip()) for title in self.assignments.values()] or ["none"])
            raise CourseError(
                f"It is not clear which roster column is {unit}. The assignments are: {choices}. "
                f"Run `pcalab export` with --column {unit}=TITLE."
            )
        return found[0]

    def _titled(self, title: str) -> list[int]:
        """The columns with this title, or else those that hold its words. Its id finds one that has been renamed."""
        columns, wanted = self.assignments.items(), words(title)
        if whole := self.heading.fullmatch(title):
            key = _lasting_part(whole)
            if same := [index for index, _ in columns if _lasting_part(self.headings[index]) == key]:
                return same
        return [index for index, name in columns if wanted == words(name)] or [
            index for index, name in columns if f" {wanted} " in f" {words(name)} "
        ]

    def _likely(self, unit: str, titles: dict[str, str]) -> list[int]:
        """The column with the unit's number, or the only one. A column with grades in it is never guessed."""
        numbered = {
            index: re.search(r"\b(?:unit|pca|pcalab) 0?(\d+)\b", words(name))
            for index, name in self.assignments.items()
        }
        found = [index for index, match in numbered.items() if match and match[1].zfill(2) == unit[:2]]
        if len(numbered) == 1 and not any(numbered.values()) and not any(map(self._titled, titles.values())):
            found = list(numbered)
        # An LMS can fill in a zero by itself, so that counts as nothing.
        is_empty = all(line.grade(index) in ("", "0.00") for index in found for line in self.lines)
        return found if is_empty else []


def _lasting_part(heading: re.Match[str]) -> str:
    return heading.groupdict().get("id") or words(heading["title"])
