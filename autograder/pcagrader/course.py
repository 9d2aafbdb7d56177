"""Where the course's files are, and what `course.toml` says."""

from __future__ import annotations

import difflib
import json
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the course inside the package; an editable install reads it from the clone.
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]
_KEYS = ("version", "units", "show_answers", "due", "extensions", "late", "points", "weights")


class CourseError(Exception):
    """Something that the user can mend, told in a sentence with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


@dataclass(frozen=True)
class Settings:
    version: str
    units: list[str]
    show_answers: bool


def fresh_notebook(lesson_path: str) -> bytes:
    """A learner's notebook as it is handed out. The stored stills go, or Jupyter would not trust the copy."""
    notebook = json.loads((ROOT / "notebooks" / f"{lesson_path}.ipynb").read_bytes())
    for cell in notebook["cells"]:
        cell.get("outputs", []).clear()
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode()


def require_known(key: str, known: Collection[str], where: str) -> None:
    """A mistyped key would otherwise be a setting that silently does nothing."""
    if key in known:
        return
    if key in _KEYS:
        raise CourseError(f"{where} has `{key}` under it. Move that line above the first [heading].")
    nearest = difflib.get_close_matches(key.lower(), known, n=1, cutoff=0)
    raise CourseError(f"{where} has the unknown key `{key}`. Did you mean `{nearest[0]}`?")


def read_settings(path: Path) -> dict[str, Any]:
    try:
        found = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise CourseError(f"Could not read {path}: {error}") from None
    for key in found:
        require_known(key, _KEYS, str(path))
    return found


def settings(root: Path = ROOT) -> Settings:
    path = root / "course.toml"
    found = read_settings(path)
    wanted = {"version": (str, "text in quotes"), "units": (list, "a list"), "show_answers": (bool, "true or false")}
    for key, (kind, described) in wanted.items():
        if not isinstance(found.get(key), kind):
            raise CourseError(f"In {path}, `{key}` must be set to {described}.")
    for unit in found["units"]:
        if not (root / "solutions" / str(unit)).is_dir():
            raise CourseError(f"{path} lists the unit {unit!r}, which is not a folder in solutions/.")
    return Settings(**{key: found[key] for key in wanted})
