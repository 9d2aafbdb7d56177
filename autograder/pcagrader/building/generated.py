"""The files that a build writes: finding them, comparing them, and replacing them without losing anyone's edits."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import re
from pathlib import Path
from typing import Any

from pcagrader import layout
from pcagrader.files import drafted, write_whole

# A drawing's last digits and its compression differ between machines. Its caption does not.
_DRAWING = re.compile(rb"(?<=;base64,)[\w+/=]+")


def cells_digest(notebook: Any) -> str:
    return hashlib.sha256(json.dumps(["".join(cell["source"]) for cell in notebook["cells"]]).encode()).hexdigest()[:12]


def holds(path: Path, content: bytes) -> bool:
    if not path.is_file():
        return False
    if path.suffix == ".ipynb":
        return _DRAWING.sub(b"", path.read_bytes()) == _DRAWING.sub(b"", content)
    return path.read_bytes() == content


def on_disk(root: Path) -> dict[Path, bool]:
    """Each file that an earlier build wrote, and whether it is still as that build left it."""
    found: dict[Path, bool] = {}
    for top in (root / "solutions", root / "notebooks"):
        for folder in (top, *sorted(top.glob("[!.]*/"))):
            built = layout.built_notebooks(top, folder)
            found |= {top / f"{name}.ipynb": _is_as_built(notebook) for name, notebook in built.items()}
            beside = root / "notebooks" / folder.relative_to(top)
            for name, digest in layout.recorded_files(built.values()).items():
                if (beside / name).is_file():
                    found[beside / name] = layout.text_digest((beside / name).read_bytes()) == digest
    return found


def _is_as_built(notebook: Any) -> bool:
    try:
        return bool(notebook["metadata"]["pcalab"]["digest"] == cells_digest(notebook))
    except (LookupError, TypeError):
        return False


def apply(root: Path, changes: dict[Path, bytes | None]) -> dict[Path, Path]:
    """Makes the changes once all are ready. Returns where, in rescued/, each file that had been edited is kept."""
    as_built, rescued = on_disk(root), {}
    for path in (path for path in changes if path.is_file() and not as_built.get(path)):
        old = path.read_bytes()
        name = f"{path.stem}-{hashlib.sha256(old).hexdigest()[:8]}"
        rescued[path] = (root / "rescued" / path.relative_to(root)).with_stem(name)
        write_whole(rescued[path], old)
    with contextlib.ExitStack() as drafts:
        for path, content in changes.items():
            if content is not None:
                drafts.enter_context(drafted(path)).write_bytes(content)
    for path in (path for path, content in changes.items() if content is None):
        path.unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            os.removedirs(path.parent)  # Only as far as they are empty.
    return rescued
