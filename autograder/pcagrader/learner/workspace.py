"""The learner's work folder: finding it, and copying the notebooks and data files into it."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
from pathlib import Path
from typing import Literal

from pcagrader.course import Course
from pcagrader.errors import CourseError
from pcagrader.files import write_whole
from pcagrader.learner import STATE_FOLDER
from pcagrader.learner.editions import Editions

Action = Literal["copied", "refreshed", "current", "kept"]
_LEDGER = Path(STATE_FOLDER, "handed-out.json")


def work_folder_above(path: Path) -> Path | None:
    """The folder that `hand_out` filled, if `path` is one of the folders in it."""
    return above if ((above := path.resolve().parent) / _LEDGER).is_file() else None


def default_folder() -> Path:
    """JupyterLab's terminal starts inside the work folder, which must not get another inside it."""
    here = Path.cwd()
    return here if (here / _LEDGER).is_file() else work_folder_above(here) or Path("my-work")


def locate(path: Path) -> Path:
    """A path as typed or, if nothing is there, from the work folder or the folder that holds it."""
    work = default_folder()
    return next((place for place in (path, work / path, work.parent / path) if place.exists()), path)


def existing_work_folder(course: Course, path: Path) -> Path:
    """The work folder that `path` is, or is one of the folders of."""
    if (path / _LEDGER).is_file() or any((path / f"{lesson.path}.ipynb").is_file() for lesson in course.lessons):
        return path
    if path.is_dir() and (above := work_folder_above(path)):
        return above
    raise CourseError(f"{path} is not a work folder. Name the one that `pcalab start` made, such as my-work.")


def hand_out(course: Course, folder: Path) -> dict[str, Action]:
    """Copy each notebook and data file into `folder`, unless what is there differs from the copy last put there."""
    if any(folder.resolve().is_relative_to(course.root / name) for name in ("notebooks", "solutions")):
        raise CourseError(f"{folder} holds the course's own copies. Choose another folder for your work.")
    ledger = folder / _LEDGER
    digests = _read_ledger(ledger)
    actions: dict[str, Action] = {}

    def put(name: str, fresh: bytes) -> None:
        actions[name] = action = _action(folder / name, fresh, digests.get(name))
        if action in ("copied", "refreshed"):
            write_whole(folder / name, fresh)
        if action != "kept":
            digests[name] = _digest(name, fresh)

    for lesson in (*course.opening, *(lesson for unit in course.offered_units for lesson in unit.lessons)):
        name, fresh = f"{lesson.path}.ipynb", lesson.fresh_notebook()
        follows_another = digests[name] != _digest(name, fresh) if name in digests else (folder / name).exists()
        Editions(folder / STATE_FOLDER, lesson).remember(fresh, follows_another=follows_another)
        put(name, fresh)
    for name, source in course.offered_files.items():
        put(name, source.read_bytes())
    write_whole(ledger, json.dumps(digests, indent=1).encode())
    return actions


def withheld_data(course: Course, folder: Path) -> list[str]:
    """After `hand_out`, the data files that the course has changed, and the learner has too."""
    digests = _read_ledger(folder / _LEDGER)
    return [
        name for name, source in course.offered_files.items() if digests.get(name) != _digest(name, source.read_bytes())
    ]


def _action(path: Path, fresh: bytes, handed_out: str | None) -> Action:
    if not os.path.lexists(path):
        return "copied"
    if path.is_symlink() or not path.is_file():
        return "kept"
    present = _digest(path.name, path.read_bytes())
    return "current" if present == _digest(path.name, fresh) else "refreshed" if present == handed_out else "kept"


def _digest(name: str, content: bytes) -> str:
    """Of what a learner can see. Merely opening a notebook makes JupyterLab save new metadata into it."""
    if not name.endswith(".ipynb"):
        return hashlib.sha256(content).hexdigest()
    with contextlib.suppress(ValueError, LookupError, TypeError):
        seen = [
            (c["cell_type"], "".join(c["source"]), c.get("outputs"), c.get("attachments"))
            for c in json.loads(content)["cells"]
        ]
        content = json.dumps(seen).encode()
    return hashlib.sha256(content).hexdigest()


def _read_ledger(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}  # With no ledger, every notebook that differs counts as the learner's.
