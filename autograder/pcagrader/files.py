"""Writing a file so that a crash or a full disk leaves either the old one or the new one."""

import contextlib
import os
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path


@contextlib.contextmanager
def drafted(path: Path, writer: str = "draft") -> Iterator[Path]:
    """Gives a path to write at, and moves it to `path` if all goes well. Writers at the same time need two names."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{writer}.tmp")
    draft.unlink(missing_ok=True)
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        if error.filename and str(error.filename) != str(draft):
            raise
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    with drafted(path, str(os.getpid())) as draft:
        draft.write_bytes(content)


def copy_into(folder: Path, files: Mapping[str, Path]) -> None:
    """Fills a temporary folder. Each key is a path from it."""
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)
