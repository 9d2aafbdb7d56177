"""Expands a lesson's short tags into an nbgrader source notebook."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from pcagrader.checking.choices import Choice
from pcagrader.checking.exercise import Checked, Exercise, Written
from pcagrader.checking.solution import BEGIN, END
from pcagrader.errors import CourseError
from pcagrader.reading.notebook import content_id

_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def solution_notebook(source: Path, path: str, checks: dict[str, Exercise], version: str) -> NotebookNode:
    written = jupytext.reads(source.read_text(encoding="utf-8-sig"), fmt="py:percent").cells
    tagged = [cell.metadata["answer"] for cell in written if "answer" in cell.metadata]
    if unchecked := [name for name in tagged if name not in checks]:
        folder = source.parent / "checks"
        raise CourseError(
            f"{source} has the answer cell {unchecked[0]}, which no file in {folder} has in its EXERCISES."
        )
    cells: list[NotebookNode] = []
    for cell in written:
        if "answer" in cell.metadata:
            exercise = checks[cell.metadata["answer"]]
            _require_fit(source, cell, exercise, cells[-1].source if cells else "")
            cells += _exercise_cells(cell.source, exercise)
        elif cell.metadata.get("setup"):
            cells.append(_for_nbgrader(new_code_cell(cell.source), "setup", locked=True))
        else:
            cells.append((new_code_cell if cell.cell_type == "code" else new_markdown_cell)(cell.source))
    _give_stable_ids(cells)
    metadata = {"kernelspec": _KERNEL, "pcalab": {"lesson": path, "version": version}}
    return new_notebook(cells=cells, metadata=metadata)


def _require_fit(source: Path, cell: NotebookNode, exercise: Exercise, question: str) -> None:
    where = f"In {source}, the answer cell of {exercise.id}"
    if isinstance(exercise, Written) != (cell.cell_type == "markdown"):
        raise CourseError(f"{where} is of the wrong type: a written answer is Markdown, and any other is code.")
    if isinstance(exercise, Checked) and not re.search(rf"^(def {exercise.id}\(|{exercise.id} =)", cell.source, re.M):
        raise CourseError(f"{where} must define the name {exercise.id}.")
    if re.search(r"^def ", cell.source, re.M) and not 0 < cell.source.count(BEGIN) == cell.source.count(END):
        raise CourseError(f"{where} must have the function's body between `{BEGIN}` and `{END}`.")
    if isinstance(exercise, Choice):
        letters = sorted([*exercise.wrong_options, *re.findall(r'= "(\w)"', cell.source)])
        if re.findall(r"^- \*\*(\w)\.\*\*", question, re.M) != letters:
            raise CourseError(f"{where} must follow a cell that lists the options {letters}, each as `- **a.** …`.")


def _exercise_cells(source: str, exercise: Exercise) -> Iterator[NotebookNode]:
    if isinstance(exercise, Written):
        lines = [
            f'**What a full answer does** (one point each). Afterwards, `show_answer("{exercise.id}")` gives a model.\n'
        ]
        lines += [f"- {line}" for line in exercise.rubric]
        yield _for_nbgrader(new_markdown_cell("\n".join(lines)), exercise.rubric_id, locked=True)
        yield _for_nbgrader(new_markdown_cell(source), exercise.id, solution=True, grade=True, points=exercise.points)
    elif isinstance(exercise, Checked):
        yield _for_nbgrader(new_code_cell(source), exercise.id, solution=True)
        call = new_code_cell(f'check("{exercise.id}", {exercise.id})')
        yield _for_nbgrader(call, exercise.check_id, locked=True, grade=True, points=exercise.points)


def _for_nbgrader(cell: NotebookNode, grade_id: str, **role: Any) -> NotebookNode:
    blank = {"grade": False, "locked": False, "solution": False, "task": False, "schema_version": 3}
    cell.metadata["nbgrader"] = {**blank, "grade_id": grade_id, **role}
    return cell


def _give_stable_ids(cells: list[NotebookNode]) -> None:
    """Ids come from content, so that a build is repeatable and an edit changes no other cell."""
    seen: Counter[str] = Counter()
    for cell in cells:
        seen[cell.source] += 1
        digest = content_id(cell.source, seen[cell.source])
        cell.id = cell.metadata.get("nbgrader", {}).get("grade_id", digest)
