"""Finds the notebooks in a work folder that have corrections waiting, and saves them corrected."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import shutil
import sqlite3
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from pcagrader.course import Course
from pcagrader.errors import CourseError
from pcagrader.files import drafted, write_whole
from pcagrader.learner import STATE_FOLDER
from pcagrader.learner.editions import Editions, Json, digest_of, text_of
from pcagrader.learner.updating.merging import Merged, merge
from pcagrader.reading.copies import notebooks_in
from pcagrader.reading.notebook import Notebook, as_shipped, parse_notebook, read_notebook

BACKUPS = Path(STATE_FOLDER, "before-update")  # Nothing that looks for a learner's work looks in a hidden folder.
_A_MOMENT = 10**6  # Nanoseconds


@dataclass(frozen=True)
class Correction:
    """One notebook, as it was when it was read, and what it is to become."""

    course: Course
    work: Path
    path: Path
    content: bytes
    notebook: Notebook
    fresh: Json
    earlier: Json | None  # The edition that it came from.

    @property
    def name(self) -> str:
        return self.path.relative_to(self.work).as_posix()

    @cached_property
    def stored(self) -> Json:
        return json.loads(self.content)

    @cached_property
    def merged(self) -> Merged:
        earlier = self.earlier["cells"] if self.earlier else []
        return merge(self.stored["cells"], self.notebook, earlier, self.fresh["cells"], self.course)

    def apply(self) -> None:
        """Keeps the old file, and then replaces it in one step."""
        target = self.path.resolve()
        if not os.access(target, os.W_OK):
            raise CourseError(f"{self.name} is read-only.")
        content, status = self._new_content(), target.stat()
        when, which = datetime.fromtimestamp(status.st_mtime).astimezone(), hashlib.sha256(self.content).hexdigest()[:8]
        backup = (self.work / BACKUPS / self.name).with_suffix(f".{when:%Y-%m-%d-%H%M%S}-{which}.ipynb")
        write_whole(backup, self.content)
        _pass_on_trust(self.content, content)
        with drafted(target, str(os.getpid())) as draft:
            draft.write_bytes(content)
            shutil.copymode(target, draft)
            # Among copies, the one saved last is handed in. An update must not change which that is.
            os.utime(draft, ns=(status.st_atime_ns, status.st_mtime_ns + _A_MOMENT))
            if target.read_bytes() != self.content:
                raise CourseError(f"{self.name} was saved just now. Run `pcalab update` again.")

    def _new_content(self) -> bytes:
        stamp = self.fresh["metadata"]["pcalab"]
        minor = self.stored.get("nbformat_minor")
        notebook = self.stored | {
            "cells": self.merged.cells,
            "metadata": self.fresh["metadata"] | (self.stored.get("metadata") or {}) | {"pcalab": stamp},
            "nbformat": self.fresh["nbformat"],
            "nbformat_minor": max(self.fresh["nbformat_minor"], minor if isinstance(minor, int) else 0),
        }
        # Half of a surrogate pair, which UTF-8 cannot hold, is written as its JSON escape.
        return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode(errors="backslashreplace")


def corrections(course: Course, work: Path, unreadable: Callable[[Exception], None]) -> Iterator[Correction]:
    """One for each copy of a lesson, under any name, that came from another edition than the course's."""
    for path in notebooks_in(work):
        try:
            correction = _correction(course, work, path)
        except (CourseError, OSError) as error:
            unreadable(error)
        else:
            yield from [correction] if correction else []


def _correction(course: Course, work: Path, path: Path) -> Correction | None:
    if not _may_be_behind(read_notebook(path, course)):
        return None
    notebook = parse_notebook(content := path.read_bytes(), str(path), course)
    if not (lesson := notebook.lesson):
        return None
    stored, fresh = json.loads(content), json.loads(lesson.fresh_notebook())
    editions = Editions(work / STATE_FOLDER, lesson)
    # A stamp stays behind when one lesson is pasted over another.
    others = {each.path for each in course.lessons if each is not lesson}
    if notebook.digest and stored["metadata"]["pcalab"].get("lesson") not in others:
        return Correction(course, work, path, content, notebook, fresh, editions.stamped(notebook.digest))
    earlier = editions.likeliest(stored["cells"], digest_of(fresh))
    correction = Correction(course, work, path, content, notebook, fresh, earlier)
    if earlier:
        return correction if digest_of(earlier) != digest_of(fresh) else None
    return correction if [*map(text_of, correction.merged.cells)] != [*map(text_of, stored["cells"])] else None


def _may_be_behind(notebook: Notebook) -> bool:
    """A learner's own notebook that only tries out an exercise is not a copy of its lesson."""
    if not notebook.lesson or notebook.digest == (shipped := as_shipped(notebook.lesson)).digest:
        return False
    prose = {cell.source.strip() for cell in shipped.cells if not cell.is_code}
    return bool(notebook.digest) or 3 * len(prose & {cell.source.strip() for cell in notebook.cells}) >= len(prose)


def _pass_on_trust(old: bytes, new: bytes) -> None:
    """Jupyter shows a notebook's saved cards and figures in full only if it has the file's signature on record."""
    import nbformat  # Slow to import.
    from nbformat.sign import NotebookNotary

    # What Jupyter cannot read, or keep a signature of, it did not trust before either.
    untrusted = (OSError, ValueError, AttributeError, TypeError, sqlite3.Error, nbformat.ValidationError)
    with contextlib.suppress(*untrusted), warnings.catch_warnings(action="ignore"):
        notary = NotebookNotary()
        with contextlib.closing(notary.store):
            if notary.check_signature(nbformat.reader.reads(old.decode())):
                notary.sign(nbformat.reader.reads(new.decode()))
