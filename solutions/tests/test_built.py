"""The notebooks in the repository are up to date, and give no solution away."""

import nbformat
import pytest

from helpers.real import COURSE, LESSONS, ROOT, learner_notebook, solution_text
from pcagrader.building.build import plan
from pcagrader.checking.solution import BEGIN, END


def test_committed_notebooks_are_up_to_date():
    assert list(plan(ROOT).changes) == []


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path)
def test_learner_notebook_holds_no_solution(lesson):
    notebook = learner_notebook(lesson.path)
    nbformat.validate(notebook)
    assert notebook.metadata.pcalab.version == COURSE.settings.version
    text = "\n".join(cell.source for cell in notebook.cells)
    assert "SOLUTION" not in text
    for cell in nbformat.read(lesson.solution_file, 4).cells:
        assert not cell.get("outputs")
        if cell.metadata.get("nbgrader", {}).get("solution"):
            secret = cell.source.partition(BEGIN)[2].partition(END)[0] or solution_text(cell.id).partition("  #")[0]
            assert secret.strip() not in text
            if cell.cell_type == "markdown":
                assert not any(line in text for line in secret.splitlines() if line)
