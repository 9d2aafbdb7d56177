"""Reads the names in a Canvas download: `{name}[_LATE]_{user id}_{attachment id}_{original name}`.

A group's name may end in a number and an original name may begin with one, so `a_1_2_3_x` can be read in two ways.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

_REST = r"(?:(?P<upload>\d{1,18})_|(?=(?:text|link)\.html$))(?P<file>.+)"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)_{_REST}", re.S)
_NAMED = re.compile(rf"(?P<name>.*?)(?P<late>_LATE)?_(?P<id>\d+)_{_REST}", re.S)
_GROUP_WORD = re.compile(r"team|gr(ou|oe|u)p|[eé]quip|pair|project")
_DATE = re.compile(r"20\d\d(\d{4})?")


@dataclass(frozen=True)
class Reading:
    name: str  # Of a student or a group, in lower case and without spaces. "anon" if marking is anonymous.
    user: str
    upload: int  # The attachment's id. 0 for a text or a link.
    late: bool
    file: str


def first_reading(file_name: str) -> Reading | None:
    if match := _ANONYMOUS.fullmatch(file_name) or _NAMED.fullmatch(file_name):
        return Reading(match["name"], match["id"], int(match["upload"] or 0), bool(match["late"]), match["file"])
    return None


def read_names(file_names: Iterable[str], user_ids: Collection[str] = ()) -> dict[str, Reading]:
    """Each name that is Canvas's. The other names, and the class's ids if they are known, settle a doubtful one."""
    readings = {name: reading for name in file_names if (reading := first_reading(name))}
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
