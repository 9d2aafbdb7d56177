"""Stores a still picture under each interactive figure, for readers of the repository, who have no kernel."""

from __future__ import annotations

import re
from functools import cache

from nbformat import NotebookNode
from nbformat.v4 import new_output

from pcagrader.errors import CourseError
from pcalab import widgets
from pcalab.widgets.figure import still


def add_stills(notebook: NotebookNode) -> None:
    for cell in notebook.cells:
        if cell.cell_type == "code" and (call := re.search(r"^widgets\.(\w+)\(", cell.source, re.M)):
            if not callable(getattr(widgets, call[1], None)):
                raise CourseError(f"{notebook.metadata.pcalab.lesson} calls widgets.{call[1]}, which does not exist.")
            cell.outputs = [new_output("display_data", _still(call[1]))]


@cache
def _still(name: str) -> dict[str, str]:
    return still(getattr(widgets, name)().scene())
