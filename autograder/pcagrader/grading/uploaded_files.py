"""Lists the files in a zip or folder. Nothing is ever unpacked onto the disk."""

from __future__ import annotations

import contextlib
import io
import os
import stat
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from pcagrader.errors import CourseError
from pcagrader.reading.notebook import LARGEST_FILE

MOST_FILES = 100_000
_LITTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]
    size: int = 0
    saved: float = 0
    load: Callable[[], bytes] | None = None  # None for a folder.
    refusal: str = ""  # Finishes a sentence that starts with its name.

    @property
    def name(self) -> str:
        return self.parts[-1]

    def read(self) -> bytes:
        if self.refusal or self.size > LARGEST_FILE:
            raise CourseError(f"{self.name} {self.refusal or f'is over the limit of {LARGEST_FILE // 10**6} MB'}.")
        try:
            return self.load() if self.load else b""
        except _BAD_ZIP as error:
            cause = (
                "it needs a password"
                if "encrypted" in str(error)
                else getattr(error, "strerror", None) or "it is damaged"
            )
            raise CourseError(f"{self.name} could not be read: {cause}.") from None


@dataclass(frozen=True)
class Upload:
    file: File
    number: int = 0  # Higher for a later upload, if the LMS gives their order.
    late: bool | None = None
    attempted: datetime | None = None  # By the LMS's clock, which names no time zone.
    attachment: str = ""  # Its name in Canvas's download.


def attempt(file: File, when: datetime) -> Upload:
    return Upload(file, int(f"{when:%Y%m%d%H%M%S}"), attempted=when)


def _parts(name: str) -> tuple[str, ...]:
    # A Mac stores an accent apart from its letter.
    text = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    return tuple(part for part in text.replace("\\", "/").split("/") if part not in ("", "."))


def _is_litter(part: str) -> bool:
    return part in _LITTER or (part.startswith(".") and part != "..")


def in_folder(folder: Path, avoiding: Path) -> Iterator[File]:
    for place, folders, names in os.walk(folder):
        here = Path(place)
        folders[:] = sorted(name for name in folders if not _is_litter(name) and (here / name).resolve() != avoiding)
        for path in (here / name for name in (*folders, *sorted(names)) if not _is_litter(name)):
            parts, facts = _parts(str(path.relative_to(folder))), path.lstat()
            if stat.S_ISDIR(facts.st_mode):
                yield File(parts)
            else:
                refusal = "" if stat.S_ISREG(facts.st_mode) else "is a link or a device, not a file"
                yield File(parts, facts.st_size, facts.st_mtime, path.read_bytes, refusal)


def open_zip(source: Path | bytes, name: str) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except _BAD_ZIP:
        raise CourseError(f"{name} is not a zip file, or was cut short.") from None
    if len(archive.filelist) > MOST_FILES:
        raise CourseError(f"{name} holds more than {MOST_FILES:,} files.")
    return archive


def in_zip(archive: zipfile.ZipFile) -> Iterator[File]:
    for entry in archive.infolist():
        name = entry.filename
        if not entry.flag_bits & 0x800:
            with contextlib.suppress(UnicodeError):  # A Mac writes UTF-8 names without saying so.
                name = name.encode("cp437").decode()
        parts, refusal = _parts(name), ""
        if not parts or any(map(_is_litter, parts)):
            continue
        if ".." in parts or name.startswith(("/", "\\")) or name[1:3] in (":/", ":\\"):
            refusal = "has a path that leads out of its folder"
        elif stat.S_ISLNK(entry.external_attr >> 16):
            refusal = "is a link, not a file"
        elif entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            refusal = "is packed with an unusual method. Zip it again with the default settings"
        load = None if entry.is_dir() else partial(_unpack, archive, entry)
        yield File(parts, entry.file_size, time.mktime((*entry.date_time, 0, 0, -1)), load, refusal)


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as stream:
        return stream.read(entry.file_size + 1)  # Bounded, in case the stated size is a lie.
