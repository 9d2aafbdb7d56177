"""The folders in which other people's code may write, and how much they may hold."""

from __future__ import annotations

import contextlib
import os
import re
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from pcagrader.running.sandbox import LARGEST_FILE

MOST_BYTES, MOST_FILES = 64 * 2**20, 2_000
_PREFIX = "pcalab-scratch-"

Contents = tuple[int, int]  # Bytes, and files.


@contextlib.contextmanager
def scratch_area(place: Path | None = None) -> Iterator[Path]:
    """A folder that nobody else can list, for as long as the block lasts. First clears any left by a killed run."""
    from filelock import FileLock  # Slow to import, and `pcalab check` needs no scratch folder.

    temporary = place or Path(tempfile.gettempdir()).resolve()
    for old in temporary.glob(f"{_PREFIX}*/"):
        if old.is_dir() and not old.is_symlink():
            with contextlib.suppress(OSError), FileLock(f"{old}.lock", timeout=0):  # Its owner holds this while alive.
                _remove_area(old)
    area = temporary / f"{_PREFIX}{secrets.token_hex(8)}"
    with FileLock(f"{area}.lock"):
        try:
            area.mkdir(mode=0o700)
            area.chmod(0o711)  # A jailed worker is another user, and must pass through.
            yield area
        finally:
            _remove_area(area)


def _remove_area(area: Path) -> None:
    with contextlib.suppress(OSError, RecursionError):
        shutil.rmtree(area, ignore_errors=True)
        Path(f"{area}.lock").unlink()


@contextlib.contextmanager
def scratch_folder(area: Path) -> Iterator[Path]:
    folder = tempfile.TemporaryDirectory(prefix=secrets.token_hex(8), dir=area, ignore_cleanup_errors=True)
    try:
        yield Path(folder.name)
    finally:
        with contextlib.suppress(RecursionError):  # Folders nested a thousand deep.
            folder.cleanup()


def contents(folder: Path) -> Contents:
    sizes = list(_sizes(folder, None))
    return sum(sizes), len(sizes)


def is_over_quota(folder: Path, given: Contents, pid: int | None = None) -> bool:
    """What the folder was `given` is free. With the process that works there, deleted files that it holds count too."""
    used, files = -given[0], -given[1]
    try:
        for size in _sizes(folder, pid):
            used, files = used + size, files + 1
            if used > MOST_BYTES or files > MOST_FILES:
                return True
    except OSError as error:  # A folder that cannot be listed could hide any amount.
        return not isinstance(error, FileNotFoundError)
    return False


def _sizes(folder: Path, pid: int | None) -> Iterator[int]:
    waiting = [str(folder)]
    while waiting:
        for entry in list(os.scandir(waiting.pop())):
            waiting += [entry.path] if entry.is_dir(follow_symlinks=False) else []
            yield entry.stat(follow_symlinks=False).st_size
    process = Path(f"/proc/{pid}")
    if pid and process.is_dir():
        with contextlib.suppress(PermissionError, ProcessLookupError):  # It has just ended.
            deleted = {
                facts.st_ino: facts.st_size for facts in map(os.stat, process.glob("fd/*")) if not facts.st_nlink
            }
            mapped = rb"(\d+) +%b/.* \(deleted\)" % re.escape(bytes(folder))
            inodes = map(int, re.findall(mapped, (process / "maps").read_bytes()))
            yield from (dict.fromkeys(inodes, LARGEST_FILE) | deleted).values()
