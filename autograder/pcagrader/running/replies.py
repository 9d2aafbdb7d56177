"""Reads what a worker has sent. The learner's code may have written it, so its form is checked first."""

from __future__ import annotations

import base64
import dataclasses
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import gettempdir
from typing import Any

from platformdirs import user_cache_path

from pcagrader.checking.obstacles import OBSTACLES
from pcagrader.checking.probe import Outcome
from pcagrader.course.loading import installed_root
from pcagrader.running.limits import Lost

_LARGEST_PICTURE, _LONGEST_TEXT = 2 * 10**6, 1000


class Tampered(Lost):
    def __init__(self) -> None:
        super().__init__("**interfered with the check**")


@dataclasses.dataclass
class Reply(Outcome):
    """The outcome of a statement or of a probe's call."""

    obstacle_error: str = ""  # What the obstacle gave rise to, which the notebook may have caught.


def read_replies(items: Any, count: int, hide: Callable[[str], str]) -> list[Reply]:
    if not isinstance(items, list) or len(items) != count:
        raise Tampered
    return [read_reply(fields, hide) for fields in items]


def read_reply(fields: Any, hide: Callable[[str], str]) -> Reply:
    """`hide` takes out of a text whatever the notebook's author should not see."""
    try:
        reply, blank = Reply(**fields), vars(Reply())
        picture = base64.b64decode(reply.picture, validate=True)
    except (TypeError, ValueError):
        raise Tampered from None
    described = {name: value for name, value in vars(reply).items() if name != "value"}
    if any(type(value) is not type(blank[name]) for name, value in described.items()):
        raise Tampered
    tidy: dict[str, Any] = {name: value[:_LONGEST_TEXT] for name, value in described.items() if isinstance(value, str)}
    tidy |= {name: hide(tidy[name]) for name in ("error", "printed", "obstacle_error") if tidy[name]}
    tidy |= {
        "obstacle": reply.obstacle if reply.obstacle in OBSTACLES else "",
        "picture": reply.picture if picture.startswith(b"\x89PNG") and len(picture) < _LARGEST_PICTURE else "",
        "outside_names": [str(name)[:80] for name in reply.outside_names[:10]],
    }
    return dataclasses.replace(reply, **tidy)


def without_paths(text: str, scratch: Path) -> str:
    """Shortens to "…" the folders of this machine that an error or a print can name."""
    text = text.replace(str(scratch / "unit"), ".").replace(str(scratch), "..")
    return _own_folders().sub("…", text)


@cache
def _own_folders() -> re.Pattern[str]:
    places = [
        *map(Path, (*sys.path, sys.prefix, sys.base_prefix, gettempdir())),
        installed_root(),
        user_cache_path("pcalab"),
    ]
    paths = {way for place in places for way in (place.absolute(), place.resolve())}
    folders = {str(folder) for path in paths for folder in (path, *path.parents) if folder.name}
    return re.compile(rf"(?<![\w)\]])(?:{'|'.join(map(re.escape, sorted(folders, key=len, reverse=True)))})(?!\w)")
