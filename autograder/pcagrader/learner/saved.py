"""The course's notebooks in a kernel's folder, as they were last saved, and which of them the kernel belongs to."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path

from pcagrader.course import Course
from pcagrader.errors import CourseError
from pcagrader.reading.copies import Found
from pcagrader.reading.notebook import read_notebook


class SavedNotebooks:
    def __init__(self, course: Course, folder: Path, name: str) -> None:
        """`name` is the file that the kernel was started for, or "" if the editor does not say."""
        self.course, self._folder, self._path = course, folder, folder / name
        self._identity = self._path.stat() if self._path.is_file() else None

    def all(self) -> list[Found]:
        return [found for path in self._paths() if (found := _lesson_at(path, self.course))]

    def named(self) -> Path | None:
        """The kernel's own file. It is followed through a renaming, after which a fresh copy may take its old name."""
        if self._identity is None:
            return None
        for path in (self._path, *self._paths()):
            with contextlib.suppress(OSError):
                if os.path.samestat(path.stat(), self._identity) and not self._is_another_lesson(path):
                    return path
        return self._path

    def _is_another_lesson(self, path: Path) -> bool:
        """An update replaces files, and the disk may then give one notebook's old identity to the next."""
        if path == self._path:
            return False
        there, here = _lesson_at(path, self.course), _lesson_at(self._path, self.course)
        return bool(there and here and there.notebook.lesson is not here.notebook.lesson)

    def own(self, sources: Collection[str]) -> Found | None:
        """The kernel's notebook, if it is a lesson. Where none was named, the one that holds most of these cells."""
        if path := self.named():
            return _lesson_at(path, self.course)
        held = [(sum(cell.source.strip() in sources for cell in each.notebook.code), each) for each in self.all()]
        count, found = max(held, key=lambda pair: pair[0], default=(0, None))
        return found if count else None

    def saved_at(self) -> int | None:
        """A stamp that changes with each save. It is never compared with a clock, since a file server has its own."""
        with contextlib.suppress(OSError):
            if path := self.named():
                return path.stat().st_mtime_ns
        return None

    def _paths(self) -> list[Path]:
        return sorted(self._folder.glob("[!.]*.ipynb"))


def _lesson_at(path: Path, course: Course) -> Found | None:
    with contextlib.suppress(OSError):
        status = path.stat()
        return _read(path, course, status.st_mtime_ns, status.st_size)
    return None


@lru_cache(maxsize=32)
def _read(path: Path, course: Course, *_version: int) -> Found | None:
    try:
        notebook = read_notebook(path, course)
    except CourseError:
        return None
    is_handed_out = notebook.version or any(cell.tag == "setup" for cell in notebook.code)
    return Found(path, notebook) if notebook.lesson and is_handed_out else None
