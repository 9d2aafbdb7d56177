"""Loads a course from its folder. Units are found by their `unit.toml`, and exercises take their lesson's order."""

from __future__ import annotations

import importlib
import itertools
import json
import os
import sys
import traceback
import types
from functools import cache
from pathlib import Path

from pcagrader.checking.exercise import Exercise
from pcagrader.course.outline import Course, Lesson, Unit
from pcagrader.course.settings import read_toml, require_known, settings
from pcagrader.errors import CourseError

FIRST_PAGE = "start-here"
_PACKAGE = Path(__file__).resolve().parents[1]
_package_numbers = itertools.count()


def installed_root() -> Path:
    """A wheel carries the course inside the package, and an editable install reads it from the clone."""
    if chosen := os.environ.get("PCALAB_COURSE"):
        return Path(chosen).resolve()
    return _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]


@cache
def installed_course() -> Course:
    """The course that commands and notebooks use. Only they call this; all else is given its course."""
    return load_course(installed_root())


def load_course(root: Path) -> Course:
    opening = sorted(_lessons(root, root / "solutions"), key=lambda lesson: lesson.name != FIRST_PAGE)
    return Course(root, settings(root), opening, {folder.name: _unit(root, folder) for folder in unit_folders(root)})


def unit_folders(root: Path) -> list[Path]:
    return sorted(path.parent for path in root.glob("solutions/[!.]*/unit.toml"))


def _unit(root: Path, folder: Path) -> Unit:
    path = folder / "unit.toml"
    found = read_toml(path)
    for key in found:
        require_known(key, ("title", "skills"), str(path))
    title, skills = found.get("title"), found.get("skills", {})
    if not isinstance(title, str) or not isinstance(skills, dict):
        raise CourseError(f'{path} needs a line like `title = "…"`, and may list `key = "…"` under [skills].')
    return Unit(folder.name, title, _lessons(root, folder), skills)


def _lessons(root: Path, folder: Path) -> list[Lesson]:
    checks, lessons = checks_in(folder), []
    for path in sorted(folder.glob("[!.]*.ipynb")):
        name, notebook = path.relative_to(root / "solutions").with_suffix("").as_posix(), json.loads(path.read_bytes())
        if notebook["metadata"].get("pcalab", {}).get("lesson") != name:
            continue  # An author's own notebook, or a copy of a lesson.
        exercises = []
        for cell in notebook["cells"]:
            if (role := cell["metadata"].get("nbgrader", {})).get("solution"):
                if not (exercise := checks.get(role["grade_id"])):
                    raise CourseError(f"{folder / 'checks'} has no check of {role['grade_id']}. Run `pcalab build`.")
                exercise.solution.source = "".join(cell["source"])
                exercises.append(exercise)
        lessons.append(Lesson(root, name, exercises))
    return lessons


def checks_in(folder: Path) -> dict[str, Exercise]:
    """What the files in a folder's `checks/` list as their `EXERCISES`. They may import each other, as `from .x`."""
    package = types.ModuleType(f"_checks_{next(_package_numbers)}")
    package.__path__ = [str(folder / "checks")]
    sys.modules[package.__name__] = package
    found: dict[str, Exercise] = {}
    for path in sorted(folder.glob("checks/[!._]*.py")):
        try:
            listed = getattr(importlib.import_module(f".{path.stem}", package.__name__), "EXERCISES", ())
            found |= {exercise.id: exercise for exercise in listed}
        except Exception as error:
            lines = [each.lineno for each in traceback.extract_tb(error.__traceback__) if each.filename == str(path)]
            place = f", at line {lines[-1]}" if lines else ""
            raise CourseError(f"{path} could not be loaded{place}: {type(error).__name__}: {error}") from None
    return found
