"""`pcalab build`, and what it must and must not put in the learner's notebooks."""

import re
import shutil

import nbformat
import pytest

from helpers import pcalab, save
from helpers.real import COURSE, LESSONS, ROOT, UNIT_1, learner_notebook, solution_text
from pcagrader.building.build import outdated
from pcagrader.checking.solution import BEGIN, END
from pcagrader.errors import CourseError

EXPLAIN = f"{UNIT_1}/1-explain"


@pytest.fixture
def clone(tmp_path):
    for folder in ("solutions", "notebooks"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "course.toml", tmp_path)
    return tmp_path


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_committed_notebooks_are_up_to_date():
    assert list(outdated(ROOT)) == []


def test_drift_is_reported_and_then_mended(clone):
    edit(clone / f"solutions/{EXPLAIN}.py", "An estate agent", "A letting agent")
    learner = clone / f"notebooks/{EXPLAIN}.ipynb"
    done = pcalab("build", "--check", cwd=clone)
    assert (done.returncode, done.stdout.count("Outdated")) == (1, 2)
    assert b"letting" not in learner.read_bytes()
    assert pcalab("build", cwd=clone).returncode == 0
    assert b"letting" in learner.read_bytes()
    assert not outdated(clone)
    assert not (clone / "rescued").exists()


@pytest.mark.parametrize(
    ("old", "new", "is_drift"), [(";base64,", ";base64,AAAA", False), ("<b>2.22</b>", "<b>2.23</b>", True)]
)
def test_stills_drift_by_their_numbers_and_not_by_their_bytes(clone, old, new, is_drift):
    edit(clone / f"notebooks/{EXPLAIN}.ipynb", old, new)
    assert bool(outdated(clone)) == is_drift


def test_work_typed_into_a_generated_notebook_is_rescued(clone):
    typed = save(
        learner_notebook(EXPLAIN, used_cars='used_cars = "b"'), clone / f"notebooks/{EXPLAIN}.ipynb"
    ).read_bytes()
    assert "rescued" in pcalab("build", cwd=clone).stdout
    assert [path.read_bytes() for path in (clone / "rescued").rglob("*.ipynb")] == [typed]


def test_lesson_saved_on_windows_builds_the_same(clone):
    lesson = clone / f"solutions/{EXPLAIN}.py"
    lesson.write_bytes(b"\xef\xbb\xbf" + lesson.read_bytes().replace(b"\n", b"\r\n"))
    assert not outdated(clone)


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        (f"solutions/{EXPLAIN}.py", 'answer="used_cars"', 'answer="used_car"', "has the answer cell used_car,"),
        (f"solutions/{EXPLAIN}.py", 'used_cars = "d"', 'cars = "d"', "must define the name"),
        (f"solutions/{EXPLAIN}.py", 'used_cars = "d"', 'used_cars = "a"', "lists the options"),
        (f"solutions/{UNIT_1}/3-build.py", f"    {BEGIN}\n    constant", "    constant", "BEGIN SOLUTION"),
        (f"solutions/{EXPLAIN}.py", "widgets.turn_line", "widgets.turn_lime", "turn_lime, which does not exist"),
        ("course.toml", "show_answers = true", 'show_answers = "no"', "true or false"),
        ("course.toml", "show_answers = true", "show_answers = True", "line"),
        ("course.toml", "02-pca", "09-pca", "there is no"),
    ],
)
def test_authors_slip_is_explained(clone, file, old, new, said):
    edit(clone / file, old, new)
    with pytest.raises(CourseError, match=said):
        outdated(clone)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path)
def test_learner_notebook_holds_no_solution(lesson):
    notebook = learner_notebook(lesson.path)
    nbformat.validate(notebook)
    assert notebook.metadata.pcalab.version == COURSE.settings.version
    text = "\n".join(cell.source for cell in notebook.cells)
    assert "SOLUTION" not in text
    for cell in nbformat.read(ROOT / f"solutions/{lesson.path}.ipynb", 4).cells:
        assert not cell.get("outputs")
        if cell.metadata.get("nbgrader", {}).get("solution"):
            secret = cell.source.partition(BEGIN)[2].partition(END)[0] or solution_text(cell.id).partition("  #")[0]
            assert secret.strip() not in text
            if cell.cell_type == "markdown":
                assert not any(line in text for line in secret.splitlines() if line)


def test_exercise_ids_are_unique():
    ids = [exercise.id for lesson in LESSONS for exercise in lesson.exercises]
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path)
def test_links_between_notebooks_lead_somewhere(lesson):
    path = ROOT / f"notebooks/{lesson.path}.ipynb"
    links = re.findall(
        r"\]\(([^):]+)\)", " ".join(c.source for c in learner_notebook(lesson.path).cells if c.cell_type == "markdown")
    )
    assert [link for link in links if not (path.parent / link).is_file()] == []
