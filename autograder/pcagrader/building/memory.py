"""Remembers, in the user's cache, which lessons have been built and found sound, so that they need not be again."""

from __future__ import annotations

import contextlib
import hashlib
from collections.abc import Iterable
from pathlib import Path

from platformdirs import user_cache_path

from pcagrader.course.digests import digest_as_installed


class Memory:
    """An entry stands for all that went into a lesson and all that came out, and for the code that built it."""

    def __init__(self) -> None:
        self._engine = digest_as_installed(Path(__file__).parents[1].rglob("*.py"))

    def has(self, contents: Iterable[bytes]) -> bool:
        return self._entry(contents).exists()

    def add(self, contents: Iterable[bytes]) -> None:
        entry = self._entry(contents)
        with contextlib.suppress(OSError):  # The next build is then slower, and no more.
            entry.parent.mkdir(parents=True, exist_ok=True)
            entry.touch()

    def _entry(self, contents: Iterable[bytes]) -> Path:
        digest = hashlib.sha256(self._engine.encode())
        for content in contents:
            digest.update(hashlib.sha256(content).digest())
        return user_cache_path("pcalab") / "built" / digest.hexdigest()
