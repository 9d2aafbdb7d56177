"""Finds the notebooks to check at a path that a learner names."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from pcagrader.checking.exercise import Exercise
from pcagrader.course import Course, Lesson
from pcagrader.errors import CourseError
from pcagrader.reading.notebook import Notebook, read_notebook

# An answer cell as any edition hands it out.
_LEFT_BLANK = re.compile(r"^\w+ = \.\.\.(  #.*)?\Z|# Your code here\.\s+return \.\.\.\s*\Z|^\*Double-click here.*\*\Z")


class Found(NamedTuple):
    path: Path
    notebook: Notebook


def has_answer(notebook: Notebook, exercise: Exercise) -> bool:
    """Whether the learner has put something of their own where this exercise is answered."""
    return any(cell.answers(exercise) and not _LEFT_BLANK.search(cell.source) for cell in notebook.own_cells)


def effort(notebook: Notebook) -> int:
    """0 if untouched, 1 with only notes or scratch work, and 2 with an answer. A copy never beats one with more."""
    return bool(notebook.own_cells) + bool(_answer_count(notebook))


def gather(
    path: Path, course: Course, warn: Callable[[str], None], work_folder: Path | None = None
) -> list[tuple[Lesson, Found | None]]:
    """The lessons at `path`, in course order. In a folder, a unit's absent notebooks come with None.

    Where a folder has no answered copy of a lesson, one that was moved elsewhere in `work_folder` stands in.
    """
    if not path.exists():
        raise CourseError(f"There is no file or folder at {path}.")
    if not path.is_dir():
        notebook = read_notebook(path, course)
        if notebook.lesson is None:
            raise CourseError(f"{path} holds none of the course's exercises.")
        return [(notebook.lesson, Found(path, notebook))]
    versions = _versions(path, course, warn)
    if not versions:
        raise CourseError(f"There are no course notebooks in {path}.")
    begun = [unit for unit in course.units.values() if any(lesson.path in versions for lesson in unit.lessons)]
    wanted = {*versions, *(lesson.path for unit in begun for lesson in unit.lessons)}
    unanswered = {name for name in wanted if all(effort(each.notebook) < 2 for each in versions.get(name, []))}
    if work_folder and unanswered:
        for name, copies in _versions(work_folder, course, lambda _: None).items():
            if name in unanswered and (moved := [each for each in copies if effort(each.notebook) == 2]):
                versions[name] = versions.get(name, []) + moved
    return [
        (lesson, _choose(versions.get(lesson.path, []), warn)) for lesson in course.lessons if lesson.path in wanted
    ]


def notebooks_in(folder: Path) -> list[Path]:
    """Those in it and one folder down, but for hidden ones."""
    return sorted([*folder.glob("[!.]*.ipynb"), *folder.glob("[!.]*/[!.]*.ipynb")])


def _versions(folder: Path, course: Course, warn: Callable[[str], None]) -> dict[str, list[Found]]:
    versions: dict[str, list[Found]] = {}
    for path in notebooks_in(folder):
        try:
            notebook = read_notebook(path, course)
        except (CourseError, OSError) as error:
            warn(str(error))
            continue
        if notebook.lesson:
            versions.setdefault(notebook.lesson.path, []).append(Found(path, notebook))
    return versions


def _choose(copies: list[Found], warn: Callable[[str], None]) -> Found | None:
    """Of the copies with the most effort, the one saved last."""
    if len(copies) < 2:
        return next(iter(copies), None)
    *_, runner_up, chosen = sorted(copies, key=lambda each: (effort(each.notebook), each.path.stat().st_mtime))
    assert chosen.notebook.lesson
    name = f"{chosen.path.parent.name}/{chosen.path.name}"
    if effort(runner_up.notebook) < effort(chosen.notebook):
        why = "which holds your work"
    else:
        count, most = _answer_count(chosen.notebook), max(_answer_count(each.notebook) for each in copies)
        why = "which was saved last"
        if count < most:
            why += f", though it has {count} of your answers and another has {most}"
    warn(f"There are {len(copies)} versions of {chosen.notebook.lesson.name}. Using {name}, {why}.")
    return chosen


def _answer_count(notebook: Notebook) -> int:
    assert notebook.lesson
    return sum(has_answer(notebook, exercise) for exercise in notebook.lesson.exercises)
