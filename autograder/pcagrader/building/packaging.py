"""What a wheel carries of a course, and its version. A wheel is made without pcalab's dependencies."""

from __future__ import annotations

import time
from collections.abc import Collection
from pathlib import Path
from typing import Any

from pcagrader import layout
from pcagrader.errors import CourseError


def course_files(root: Path) -> list[Path]:
    """The settings, the opening pages and the units on offer, as built. Raises CourseError if a build is due."""
    units = layout.read_toml(root / "course.toml").get("units")
    units = [folder.name for folder in layout.unit_folders(root)] if units is None else units
    paths = [root / "course.toml", *(root / "solutions" / unit / "unit.toml" for unit in units)]
    for folder in (root / "solutions", *(root / "solutions" / unit for unit in units)):
        built = layout.built_notebooks(root / "solutions", folder)
        if changed := _changed_since_build(folder, built.values(), units):
            raise CourseError(f"The notebooks are older than {changed}. Run `pcalab build`, and try again.")
        paths += (root / top / f"{lesson}.ipynb" for lesson in built for top in ("solutions", "notebooks"))
        paths += layout.handed_out_copies(root, folder, built.values()).values()
        paths += layout.files_below(folder / "checks").values()
    return paths


def _changed_since_build(folder: Path, built: Collection[Any], units: list[str]) -> str:
    stamps = [notebook["metadata"]["pcalab"].get("source") for notebook in built]
    sources = [layout.source_digest(source, units) for source in layout.lesson_sources(folder)]
    if set(stamps) != set(sources):
        return f"the lessons in {folder.name}/ or the list of units"
    recorded = layout.recorded_files(built)
    for name in {*recorded, *(f"data/{name}" for name in layout.files_below(folder / "data"))}:
        if not (folder / name).is_file() or layout.text_digest((folder / name).read_bytes()) != recorded.get(name):
            return f"{folder.name}/{name}"
    return ""


def version(root: Path, release: str) -> str:
    """The release, and then the time of the last change to its files, so that pip takes a changed course as newer.

    It needs no git history. The time of building would not do, since an installer asks twice and compares.
    """
    folders = (root / name for name in ("autograder", "lib", "notebooks", "solutions"))
    paths = [root / "course.toml", root / "pyproject.toml"]
    paths += (path for folder in folders for path in layout.files_below(folder).values())
    # A file that is copied or moved in may keep an old st_mtime, or bring one from another machine's future.
    times = (moment for facts in map(Path.stat, paths) for moment in (facts.st_mtime, facts.st_ctime))
    now = time.time()
    latest = max((moment for moment in times if moment <= now), default=now)
    return f"{release}.post{time.strftime('%Y%m%d%H%M%S', time.gmtime(latest))}"
