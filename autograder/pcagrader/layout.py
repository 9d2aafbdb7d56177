"""Which of a course's files are which. Making a wheel uses this too, so it needs no other package."""

from __future__ import annotations

import contextlib
import hashlib
import json
import re
import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from pcagrader.errors import CourseError

CELL_MARKER = re.compile(r"^# ?%%(?=\s|$)", re.M)
_LITTER = re.compile(r"(^|/)(\.|~\$|__pycache__/|Thumbs\.db$)|~$")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise CourseError(f"Could not read {path}: {error}") from None


def unit_folders(root: Path) -> list[Path]:
    return sorted(path.parent for path in root.glob("solutions/[!.]*/unit.toml"))


def lesson_sources(folder: Path) -> list[Path]:
    """The .py files that are divided into cells."""
    paths = sorted(folder.glob("[!.]*.py"))
    return [path for path in paths if CELL_MARKER.search(path.read_text(encoding="utf-8-sig", errors="replace"))]


def built_notebooks(top: Path, folder: Path) -> dict[str, Any]:
    """The generated notebooks in a folder of solutions/ or notebooks/, by lesson. Copies and others are left out."""
    found = {}
    for path in sorted(folder.glob("[!.]*.ipynb")):
        name = path.relative_to(top).with_suffix("").as_posix()
        with contextlib.suppress(ValueError, LookupError, TypeError):
            if (notebook := json.loads(path.read_bytes()))["metadata"]["pcalab"]["lesson"] == name:
                found[name] = notebook
    return found


def recorded_files(notebooks: Iterable[Any]) -> dict[str, str]:
    """The data files that these notebooks were built with, by path from their folder, with a digest of each."""
    return {name: digest for each in notebooks for name, digest in each["metadata"]["pcalab"].get("files", {}).items()}


def handed_out_copies(root: Path, folder: Path, notebooks: Iterable[Any]) -> dict[str, Path]:
    """Where the build has put the data files of a folder of solutions/."""
    beside = root / "notebooks" / folder.relative_to(root / "solutions")
    return {name: beside / name for name in recorded_files(notebooks)}


def files_below(folder: Path) -> dict[str, Path]:
    """By path from the folder, with slashes. Hidden files, and what editors leave behind, do not count."""
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: found[name] for name in sorted(found) if not _LITTER.search(name)}


def text_digest(content: bytes) -> str:
    """The same whichever line endings git has given the file."""
    return hashlib.sha256(content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")).hexdigest()[:12]


def source_digest(source: Path, offered: Sequence[str]) -> str:
    """Of a lesson as written. The opening pages lead to the units on offer, so theirs also changes with those."""
    is_opening = not source.with_name("unit.toml").is_file()
    return text_digest(source.read_bytes() + " ".join(offered if is_opening else ()).encode())
