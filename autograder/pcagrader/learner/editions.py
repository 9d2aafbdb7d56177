"""Each edition of a lesson that a work folder has seen. They show which changes are the learner's."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pcagrader.course import Lesson
from pcagrader.files import write_whole

Json = dict[str, Any]  # A notebook or a cell, as it is stored.
_UNKNOWN = "unknown"  # A file that marks a lesson as first handed out in an edition which was not kept.


def text_of(cell: Json) -> str:
    """Less what an editor may change unasked."""
    return "\n".join(line.rstrip() for line in "".join(cell["source"]).splitlines()).strip()


def role_of(cell: Json) -> Json:
    return (cell.get("metadata") or {}).get("nbgrader") or {}


def is_answer(cell: Json) -> bool:
    return bool(role_of(cell).get("solution"))


def digest_of(notebook: Json) -> str:
    return str(notebook["metadata"].get("pcalab", {}).get("digest"))


class Editions:
    def __init__(self, state_folder: Path, lesson: Lesson) -> None:
        self._folder = state_folder / "editions" / lesson.path
        self._unknown = self._folder / _UNKNOWN

    def remember(self, fresh: bytes, *, follows_another: bool) -> None:
        if follows_another and not self._folder.exists():
            write_whole(self._unknown, b"")
        if not (path := self._folder / f"{digest_of(json.loads(fresh))}.json").exists():
            write_whole(path, fresh)

    def stamped(self, digest: str) -> Json | None:
        return next((edition for edition in _read(self._folder) if digest_of(edition) == digest), None)

    def likeliest(self, cells: list[Json], current: str) -> Json | None:
        """The edition that these cells came from, for a notebook that has lost its stamp."""
        texts = set(map(text_of, cells))
        lines = {line for text in texts for line in text.splitlines()}

        def fit(edition: Json) -> tuple[int, bool]:
            built = {line for cell in edition["cells"] for line in text_of(cell).splitlines()}
            return len(built & lines) - len(built - lines), digest_of(edition) == current

        best = max(_read(self._folder), key=fit, default=None)
        if best and self._unknown.exists() and any(text_of(c) not in texts for c in best["cells"] if not is_answer(c)):
            return None
        return best


def exercises_seen(state_folder: Path) -> set[str]:
    """The id of every exercise in any edition of any lesson."""
    return {cell["id"] for each in _read(state_folder / "editions") for cell in each["cells"] if is_answer(cell)}


def are_all_kept(state_folder: Path) -> bool:
    return (folder := state_folder / "editions").is_dir() and not any(folder.rglob(_UNKNOWN))


def _read(folder: Path) -> Iterator[Json]:
    for path in sorted(folder.rglob("*.json")):
        # Without one, an update only takes more cells for the learner's.
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            if digest_of(edition := json.loads(path.read_bytes())) == path.stem:
                yield edition
