"""Loads a course from its folder. Units are found by their `unit.toml`, and exercises take their lesson's order."""

from __future__ import annotations

import importlib
import itertools
import os
import sys
import traceback
import types
from functools import cache
from pathlib import Path
from typing import Any

from pcagrader.checking.exercise import Exercise
from pcagrader.checking.solution import working_in
from pcagrader.course.outline import Course, Lesson, Unit
from pcagrader.course.settings import settings, unit_settings
from pcagrader.errors import CourseError
from pcagrader.layout import built_notebooks, handed_out_copies, unit_folders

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
    root = root.absolute()
    opening = sorted(_lessons(root, root / "solutions"), key=lambda lesson: lesson.name != FIRST_PAGE)
    return Course(root, settings(root), opening, {folder.name: _unit(root, folder) for folder in unit_folders(root)})


def _unit(root: Path, folder: Path) -> Unit:
    about = unit_settings(folder)
    return Unit(folder.name, about.title, _lessons(root, folder), about.skills)


def _lessons(root: Path, folder: Path) -> list[Lesson]:
    notebooks = built_notebooks(root / "solutions", folder)
    files = handed_out_copies(root, folder, notebooks.values())
    if missing := [path for path in files.values() if not path.is_file()]:
        raise CourseError(f"The course's data file {missing[0]} is missing. Run `pcalab build`.")
    beside = root / "notebooks" / folder.relative_to(root / "solutions") if files else None
    checks, lessons = checks_in(folder, beside), []
    for name, notebook in notebooks.items():
        lessons.append(Lesson(root, name, solved_exercises(notebook, checks, beside), files))
    return lessons


def solved_exercises(notebook: Any, checks: dict[str, Exercise], beside: Path | None) -> list[Exercise]:
    """A solution notebook's exercises, each given its solution. `beside` is where the unit's data files are."""
    exercises, setup = [], ""
    for cell in notebook["cells"]:
        role, source = cell["metadata"].get("nbgrader", {}), "".join(cell["source"])
        if role.get("grade_id") == "setup":
            setup = source
        elif role.get("solution"):
            if not (exercise := checks.get(role["grade_id"])):
                lesson = notebook["metadata"]["pcalab"]["lesson"]
                raise CourseError(f"The lesson {lesson} has no check of {role['grade_id']}. Run `pcalab build`.")
            exercise.solution.source, exercise.solution.setup, exercise.solution.folder = source, setup, beside
            exercises.append(exercise)
    return exercises


def checks_in(folder: Path, beside: Path | None) -> dict[str, Exercise]:
    """What the files in a folder's `checks/` list as their `EXERCISES`. They may import each other, as `from .x`."""
    package = types.ModuleType(f"_checks_{next(_package_numbers)}")
    package.__path__ = [str(folder / "checks")]
    sys.modules[package.__name__] = package
    found: dict[str, Exercise] = {}
    places: dict[str, Path] = {}
    for path in sorted(folder.glob("checks/[!._]*.py")):
        try:
            with working_in(beside):
                listed = getattr(importlib.import_module(f".{path.stem}", package.__name__), "EXERCISES", ())
        except Exception as error:
            raise CourseError(f"{place_of(error, folder) or path} could not be loaded: {_summary(error)}") from None
        if not isinstance(listed, list | tuple) or not all(isinstance(each, Exercise) for each in listed):
            raise CourseError(f"In {path}, EXERCISES must be a list of exercises, like `[Function(…)]`.")
        for exercise in listed:
            if found.setdefault(exercise.id, exercise) is not exercise:
                raise CourseError(f"{path} has a second check of {exercise.id}. The first is in {places[exercise.id]}.")
            places[exercise.id] = path
    return found


def place_of(error: Exception, folder: Path) -> str:
    """The file and line in a folder's `checks/` that an error came from, or "" if it came from none."""
    frames = [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
    frames += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
    own = [f"{name}, line {line}," for name, line in frames if Path(name).is_relative_to(folder / "checks")]
    return own[-1] if own else ""


def _summary(error: Exception) -> str:
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
