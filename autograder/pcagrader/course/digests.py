"""Tells whether work done earlier still stands."""

from __future__ import annotations

import hashlib
import site
import sys
from collections.abc import Iterable
from pathlib import Path

import pcalab


def digest_as_installed(paths: Iterable[Path]) -> str:
    """Changes with these files, the course's library and its data, Python, or any installed package."""
    library = (path for path in Path(pcalab.__file__).parent.rglob("*.*") if path.is_file() and path.suffix != ".pyc")
    folders = (*site.getsitepackages(), site.getusersitepackages())
    packages = sorted(path.name for folder in folders for path in Path(folder).glob("*.dist-info"))
    # pcalab's own version rises with every install, and its files speak for themselves.
    others = [name for name in packages if not name.startswith("pcalab-")]
    digest = hashlib.sha256(f"{sys.version} {others}".encode())
    for path in sorted((*paths, *library)):
        digest.update(path.read_bytes())
    return digest.hexdigest()
