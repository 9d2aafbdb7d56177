"""Brings a clone's generated notebooks up to date with its lessons."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat

from pcagrader.building.lessons import solution_notebook
from pcagrader.building.release import learner_notebook
from pcagrader.building.stills import add_stills, without_drawings
from pcagrader.checking.exercise import Exercise
from pcagrader.course.loading import checks_in, installed_root, unit_folders
from pcagrader.course.settings import settings
from pcagrader.errors import CourseError
from pcagrader.files import write_whole


def find_clone(folder: Path) -> Path:
    for root in (folder, *folder.parents, installed_root()):
        if (root / "course.toml").is_file() and (root / "solutions" / "start-here.py").is_file():
            return root
    raise CourseError("Run this inside a clone of the course: it needs the lessons in solutions/.")


def outdated(root: Path) -> dict[Path, bytes]:
    """Each generated notebook that is missing or differs, with what it should hold."""
    return {
        path: content
        for path, content in _generate(root)
        if not path.is_file() or without_drawings(path.read_bytes()) != without_drawings(content)
    }


def _sources(root: Path) -> Iterator[tuple[Path, dict[str, Exercise]]]:
    """Each lesson, with its folder's checks."""
    for folder in (root / "solutions", *unit_folders(root)):
        checks = checks_in(folder)
        yield from ((source, checks) for source in sorted(folder.glob("[!.]*.py")))


def _generate(root: Path) -> Iterator[tuple[Path, bytes]]:
    version = settings(root).version
    for source, checks in _sources(root):
        path = source.relative_to(root / "solutions").with_suffix("").as_posix()
        solution = solution_notebook(source, path, checks, version)
        learners = learner_notebook(solution)
        add_stills(learners)
        for folder, notebook in (("solutions", solution), ("notebooks", learners)):
            notebook.metadata.pcalab.digest = _digest(notebook)
            yield root / folder / f"{path}.ipynb", f"{nbformat.writes(notebook)}\n".encode()


def _digest(notebook: Any) -> str:
    return hashlib.sha256(json.dumps(["".join(cell["source"]) for cell in notebook["cells"]]).encode()).hexdigest()[:12]


def replace(path: Path, content: bytes, root: Path) -> Path | None:
    """Write a generated notebook. If someone has typed in the old one, keep it in rescued/ and return its place."""
    rescued = None
    if path.is_file() and _was_edited(old := path.read_bytes()):
        rescued = (root / "rescued" / path.relative_to(root)).with_stem(
            f"{path.stem}-{hashlib.sha256(old).hexdigest()[:8]}"
        )
        write_whole(rescued, old)
    write_whole(path, content)
    return rescued


def _was_edited(content: bytes) -> bool:
    try:
        notebook = json.loads(content)
        return bool(notebook["metadata"]["pcalab"]["digest"] != _digest(notebook))
    except (ValueError, LookupError, TypeError):
        return True
