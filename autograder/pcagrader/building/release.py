"""Makes the learner's notebook from the solution notebook, with nbgrader's preprocessors."""

from __future__ import annotations

import copy
import re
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

from pcagrader.checking.solution import BEGIN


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
            # A value keeps its name and the comment that says what form it takes.
            comment = re.search(r"  # .*$", cell.source)
            cell.source = f"{cell.metadata.nbgrader.grade_id} = ...{comment[0] if comment else ''}"
            return cell, resources
        return super().preprocess_cell(cell, resources, cell_index)


COURSE_ID = "pcalab"
STEPS = (LockCells, ClearAnswers, ClearOutput, CheckCellMetadata, ComputeChecksums)


def configure(c: Any) -> None:
    """What nbgrader must be told, wherever it is run on this course."""
    c.CourseDirectory.course_id = COURSE_ID
    # nbgrader copies every other file beside a notebook, and the .py lessons hold the solutions.
    c.CourseDirectory.ignore = [".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback", "*.py", ".pcalab"]
    c.CourseDirectory.ignore += ["checks", "tests", "unit.toml"]
    c.GenerateAssignment.preprocessors = [*STEPS, SaveCells]


def learner_notebook(solution: NotebookNode) -> NotebookNode:
    notebook = copy.deepcopy(solution)
    for step in STEPS:
        notebook, _ = step().preprocess(notebook, {})
    return notebook
