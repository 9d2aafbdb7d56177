"""nbgrader's formgrader as `pcalab review` serves it: a Jupyter server extension that takes the place of the original.

It saves marks, comments and flags. `pcalab grade` and `pcalab export` write the rest of the course folder, so whatever
else formgrader could do would be undone by them, or would undo them.
"""

from __future__ import annotations

from typing import Any

LAB_OPTIONS = [
    f"--ServerApp.jpserver_extensions={__name__}=True",
    "--ServerApp.jpserver_extensions=nbgrader.server_extensions.formgrader=False",
]


def _load_jupyter_server_extension(server: Any) -> None:
    from pcagrader.grading.formgrader.server import serve  # It imports nbgrader, which takes seconds.

    serve(server)
