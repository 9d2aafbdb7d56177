"""Whom a hand-in is from."""

from __future__ import annotations

import hashlib
import unicodedata
from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Student:
    """Whom a download names. It may be a group, which only a roster can tell."""

    id: str  # Safe as a folder's name, in a CSV file and in formgrader's pages.
    name: str
    lms: str = ""  # The name of a module in lms/, with that system's id.
    lms_id: str = ""


@cache
def student(name: str, lms: str = "", lms_id: str = "") -> Student:
    wanted = f"{name}_{lms_id}" if lms_id else name
    kept = (letter if letter in " _-.'’()@" or unicodedata.category(letter)[0] in "LMN" else "-" for letter in wanted)
    safe = "".join(kept).strip(" .-@").encode()[:120].decode(errors="ignore")
    if safe != wanted:  # Two names that differ only in what was removed must stay two students.
        safe = f"{safe}-{hashlib.sha256(wanted.encode()).hexdigest()[:6]}".lstrip("-")
    return Student(safe, name, lms, lms_id)


def split_name(name: str) -> tuple[str, str]:
    """The first and last names that nbgrader asks for. A single word is the first."""
    first, _, last = name.rpartition(" ")
    return (first, last) if first else (last, "")
