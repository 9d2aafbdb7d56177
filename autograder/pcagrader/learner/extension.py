"""The IPython extension that every kernel in the environment loads. It imports nothing more for other notebooks."""

import contextlib
import os
from pathlib import Path

from pcagrader.learner import STATE_FOLDER


def load_ipython_extension(_shell: object) -> None:
    with contextlib.suppress(OSError):
        if _may_be_a_lesson():
            from pcagrader.learner.watching import watch_kernel

            watch_kernel()


def _may_be_a_lesson() -> bool:
    # Jupyter's server names the notebook. Other editors only start the kernel in its folder.
    if (notebook := Path(os.environ.get("JPY_SESSION_NAME", ""))).is_file():
        return b"pcagrader" in notebook.read_bytes()
    return any((folder / STATE_FOLDER).is_dir() for folder in (Path.cwd(), Path.cwd().parent))
