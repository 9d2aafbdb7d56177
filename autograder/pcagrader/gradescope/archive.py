"""Writes the autograder zip: its scripts, this engine and this course, and the versions to install."""

from __future__ import annotations

import json
import re
import stat
import sys
import time
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from importlib import metadata
from pathlib import Path

import pcalab
from pcagrader import layout
from pcagrader.building import packaging
from pcagrader.course import Course
from pcagrader.errors import CourseError
from pcagrader.files import drafted
from pcagrader.gradescope.plan import PLAN_FILE, Plan
from pcagrader.gradescope.results import unfinished

_HERE = Path(__file__).resolve().parent
_NOT_FOR_GRADING = {"jupyterlab", "jupytext", "nbgrader"}


def write_autograder(path: Path, course: Course, plan: Plan, packages: Sequence[str]) -> None:
    """`packages` are installed there beside pcalab's own."""
    texts = {name: script.read_text(encoding="utf-8") for name, script in layout.files_below(_HERE / "scripts").items()}
    texts |= {
        PLAN_FILE: json.dumps(asdict(plan)),
        "unfinished.json": json.dumps(unfinished()),
        "requirements.txt": "".join(f"{pin}\n" for pin in _pins(packages)),
        "settings.sh": f"python_version={sys.version_info.major}.{sys.version_info.minor}\n"
        f"stop_after={plan.stop_after}\n",
    }
    files = {f"course/{each.relative_to(course.root).as_posix()}": each for each in _course_files(course)}
    for package in (_HERE.parent, Path(pcalab.__file__).parent):
        found = layout.files_below(package).items()
        files |= {f"engine/{package.name}/{name}": each for name, each in found if not name.startswith("bundled/")}
    with drafted(path) as draft:
        draft.touch(mode=0o600)  # It holds the seed.
        with zipfile.ZipFile(draft, "w") as archive:
            for name, text in texts.items():
                _add(archive, name, text.encode())
            for name, file in files.items():
                _add(archive, name, file.read_bytes())


def _add(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    """With the modes that Linux needs, whichever system writes it."""
    entry = zipfile.ZipInfo(name, time.localtime()[:6])
    mode = 0o755 if name in ("setup.sh", "run_autograder") else 0o644
    entry.create_system, entry.external_attr = 3, (stat.S_IFREG | mode) << 16
    archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def _course_files(course: Course) -> Iterator[Path]:
    """Of every unit, so that a student who uploads the wrong one can be told which it is."""
    solutions = course.root / "solutions"
    if layout.lesson_sources(solutions):
        packaging.course_files(course.root)  # Refuses a clone whose edits have not been built.
    yield course.root / "course.toml"
    yield from (solutions / unit / "unit.toml" for unit in course.units)
    for folder in (solutions, *(solutions / unit for unit in course.units)):
        yield from layout.files_below(folder / "checks").values()
    for lesson in course.lessons:
        yield from (lesson.solution_file, lesson.learner_file, *lesson.files.values())


def _pins(packages: Sequence[str]) -> Iterator[str]:
    """The versions that are installed here. SciPy comes only with scikit-learn, but it does much of the arithmetic."""
    ours = {re.split(r"[^\w.-]", each)[0] for each in metadata.requires("pcalab") or [] if ";" not in each}
    for name in sorted({*(ours - _NOT_FOR_GRADING), "scipy", *packages}):
        try:
            yield f"{name}=={metadata.version(name).partition('+')[0]}"
        except (metadata.PackageNotFoundError, ValueError):
            raise CourseError(f"{name!r} is not installed here. Install it, so that its version is known.") from None
