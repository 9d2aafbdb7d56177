"""An honest notebook earns under `pcalab grade` what it earns in a real kernel, or else goes to a person."""

import json
import os

import pytest
from nbclient import NotebookClient

from habits import HABITS
from helpers import graded, needs, table, zipped
from helpers.real import COURSE
from pcagrader.reading.notebook import parse_notebook
from pcagrader.running import sandbox


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Handed in with no outputs, so that nothing but running them can tell the grader what they earn."""
    needs(not sandbox.unavailable(), f"No sandbox: {sandbox.unavailable()}.")
    folder, files = tmp_path_factory.mktemp("habits"), {}
    for name, habit in HABITS.items():
        files[f"{name}/{habit.lesson.name}.ipynb"] = json.dumps(habit.notebook())
        files |= {f"{name}/{path}": text for path, text in habit.files.items() if path.endswith(".py")}
    graded(zipped(files, folder / "class.zip"), folder / "fall")
    return folder / "fall"


def in_a_kernel(habit, home):
    """The score on each check's card, on a machine that has a package which the grader lacks."""
    files = {f"unit/{path}": text for path, text in habit.files.items()}
    for path, text in {**files, "unit/.keep": "", "packages/only_at_home.py": "one, drive = 1, print"}.items():
        (home / path).parent.mkdir(parents=True, exist_ok=True)
        (home / path).write_text(text, encoding="utf-8")
    client = NotebookClient(habit.notebook(), allow_errors=True, resources={"metadata": {"path": home / "unit"}})
    own = {"PYTHONPATH": str(home / "packages"), "IPYTHONDIR": str(home / "ipython")}
    ran = parse_notebook(json.dumps(client.execute(env=os.environ | own)).encode(), "", COURSE)
    return {each.id: score for each in habit.lesson.checked if (score := ran.shown_score(each)) is not None}


@pytest.mark.xdist_group("differential")
@pytest.mark.parametrize("name", HABITS)
def test_grade_gives_what_the_kernel_gave_or_names_the_cause(name, course, tmp_path):
    habit = HABITS[name]
    at_home = in_a_kernel(habit, tmp_path)
    rows = {row["exercise"]: row for row in table(course / "exercises.csv") if row["student"] == name}
    (standing,) = (
        row for row in table(course / "grades.csv") if (row["student"], row["unit"]) == (name, habit.lesson.unit)
    )
    assert at_home[habit.exercise] == float(rows[habit.exercise]["max"])
    if habit.cause:
        assert (standing["status"], habit.cause in standing["notes"]) == ("needs-review", True), standing["notes"]
    else:
        assert {each: float(rows[each]["score"]) for each in at_home} == at_home, rows[habit.exercise]["message"]
        assert standing["status"] == "graded", standing["notes"]
