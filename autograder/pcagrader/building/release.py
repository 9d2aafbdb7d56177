"""Makes the learner's notebook from the solution notebook, with nbgrader's preprocessors."""

from __future__ import annotations

import copy
import glob
import os
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader.preprocessors import (
    CheckCellMetadata,
    ClearOutput,
    ClearSolutions,
    ComputeChecksums,
    LockCells,
    SaveCells,
)
from nbgrader.utils import is_solution
from traitlets import default

from pcagrader import layout
from pcagrader.checking.solution import BEGIN, blank_value


class ClearAnswers(ClearSolutions):  # type: ignore[misc]
    """Leaves `...` where an answer goes. nbgrader's own stub raises, which would stop Run All."""

    @default("code_stub")
    def _code_stub(self) -> dict[str, str]:
        return {"python": "# Your code here.\nreturn ..."}

    @default("text_stub")
    def _text_stub(self) -> str:
        return "*Double-click here, replace this line with your answer, and press Shift+Enter.*"

    def preprocess_cell(self, cell: NotebookNode, resources: Any, cell_index: int) -> Any:
        if is_solution(cell) and cell.cell_type == "code" and BEGIN not in cell.source:
            cell.source = blank_value(cell.metadata.nbgrader.grade_id, cell.source)
            return cell, resources
        return super().preprocess_cell(cell, resources, cell_index)


COURSE_ID = "pcalab"
STEPS = (LockCells, ClearAnswers, ClearOutput, CheckCellMetadata, ComputeChecksums)


def configure(c: Any, root: Path = Path()) -> None:
    """What nbgrader must be told, wherever it is run on this course. `root` is the folder that it is run on."""
    c.CourseDirectory.course_id = COURSE_ID
    c.CourseDirectory.ignore = [".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback", ".pcalab"]
    c.CourseDirectory.ignore += _not_handed_out(root.resolve())
    c.GenerateAssignment.preprocessors = [*STEPS, SaveCells]


def _not_handed_out(root: Path) -> list[str]:
    """nbgrader copies every file that lies beside a notebook. It must hand out only what `pcalab build` does."""
    top, needed = root / "solutions", set[Path]()
    for folder in layout.unit_folders(root):
        for name in layout.recorded_files(layout.built_notebooks(top, folder).values()):
            needed |= {folder / part for part in (Path(name), *Path(name).parents)}
    names = {path.name for path in needed}
    others = {path for place in (*top.glob("*"), *needed) for path in place.glob("*") if path.suffix != ".ipynb"}
    # A pattern is a bare name, or else a whole path as nbgrader spells it, with "." in place of a student.
    patterns = {
        os.path.join(top, ".", path.relative_to(top)) if path.name in names else path.name for path in others - needed
    }
    return [glob.escape(pattern) for pattern in sorted(patterns)]


def learner_notebook(solution: NotebookNode) -> NotebookNode:
    notebook = copy.deepcopy(solution)
    for step in STEPS:
        notebook, _ = step().preprocess(notebook, {})
    return notebook
