"""Finds the learner's own .py files that a notebook uses, so that they can travel with it."""

from __future__ import annotations

import contextlib
import dataclasses
import importlib.util
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from pcagrader.errors import CourseError
from pcagrader.reading.notebook import MOST_TEXT, Notebook

MOST_MODULES = 100
_MAY_LOAD_A_FILE = re.compile(r"import|\.py\b|^\s*%?(run|load_ext)\b")

# Each file's path, with slashes, from the notebook's folder, and a way to read it.
Files = Mapping[str, Callable[[], bytes]]


def files_beside(notebook_path: Path) -> Files:
    """The .py files in a notebook's folder and below it. Those one folder up count as lying beside it."""
    folder = notebook_path.resolve().parent
    above = {path.name: path for path in folder.parent.glob("*.py")}
    for package in (path.parent for path in folder.parent.glob("*/__init__.py") if path.parent != folder):
        above |= {path.relative_to(folder.parent).as_posix(): path for path in package.rglob("*.py")}
    below = (path for pattern in ("*.py", "*/*.py", "*/*/*.py") for path in folder.glob(pattern))
    found = above | {path.relative_to(folder).as_posix(): path for path in below}
    return {name: path.read_bytes for name, path in found.items() if not re.search(r"(^|/)\.", name)}


def with_own_modules(notebook: Notebook, files: Files) -> Notebook:
    """The notebook with those of `files` that its code names, itself or through another of them."""
    modules: dict[str, str] = {}
    unread = {path: read for path, read in files.items() if "site-packages" not in path}
    room, tries = MOST_TEXT, MOST_MODULES
    sources = [cell.source for cell in notebook.own_cells if cell.is_code] if files else []
    while sources:
        lines = filter(_MAY_LOAD_A_FILE.search, sources.pop().splitlines())
        named = {word for line in lines for word in re.findall(r"[\w-]+", line)}
        for path in [path for path in unread if named.intersection(path.removesuffix(".py").split("/"))]:
            if room < 0 or (tries := tries - 1) < 0:
                break
            # One that cannot be read is left out. Importing it then fails, and that is put before a person.
            with contextlib.suppress(CourseError, OSError, SyntaxError, ValueError):
                content = unread.pop(path)()
                if (room := room - len(content)) >= 0:
                    modules[path] = importlib.util.decode_source(content)
                    sources.append(modules[path])
    return dataclasses.replace(notebook, modules=dict(sorted(modules.items()))) if modules else notebook
