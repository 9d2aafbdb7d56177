"""What `course.toml` says."""

from __future__ import annotations

import difflib
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pcagrader.errors import CourseError

_KEYS = ("version", "units", "show_answers", "due", "extensions", "late", "points", "weights")


@dataclass(frozen=True)
class Settings:
    version: str
    units: list[str]
    show_answers: bool


def require_known(key: str, known: Collection[str], where: str) -> None:
    """A mistyped key would otherwise be a setting that silently does nothing."""
    if key in known:
        return
    if key in _KEYS:
        raise CourseError(f"{where} has `{key}` under it. Move that line above the first [heading].")
    nearest = difflib.get_close_matches(key.lower(), known, n=1, cutoff=0)
    raise CourseError(f"{where} has the unknown key `{key}`. Did you mean `{nearest[0]}`?")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise CourseError(f"Could not read {path}: {error}") from None


def read_settings(path: Path) -> dict[str, Any]:
    found = read_toml(path)
    for key in found:
        require_known(key, _KEYS, str(path))
    return found


def settings(root: Path) -> Settings:
    path = root / "course.toml"
    found = read_settings(path)
    wanted = {"version": (str, "text in quotes"), "units": (list, "a list"), "show_answers": (bool, "true or false")}
    for key, (kind, described) in wanted.items():
        if not isinstance(found.get(key), kind):
            raise CourseError(f"In {path}, `{key}` must be set to {described}.")
    for unit in found["units"]:
        if not (root / "solutions" / str(unit) / "unit.toml").is_file():
            raise CourseError(f"{path} lists the unit {unit!r}, but there is no solutions/{unit}/unit.toml.")
    return Settings(**{key: found[key] for key in wanted})
