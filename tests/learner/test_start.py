"""`pcalab start` never overwrites a learner's work."""

import nbformat
import pytest
from nbconvert.preprocessors import ClearOutputPreprocessor

from helpers import pcalab, save
from helpers.tiny import COURSE, ROOT, UNIT_1, copy_course, learner_notebook
from pcagrader.course import load_course
from pcagrader.learner import workspace

BUILD = f"{UNIT_1}/3-build.ipynb"


@pytest.fixture
def course(tmp_path):
    """A copy that a test may update."""
    return load_course(copy_course(tmp_path / "course"))


def revise(path, text):
    save(nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)]), path)


def test_copies_every_notebook_to_my_work_without_outputs(tmp_path):
    assert pcalab("start", "--no-open", cwd=tmp_path).returncode == 0
    for path in (ROOT / "notebooks").rglob("*.ipynb"):
        expected, _ = ClearOutputPreprocessor().preprocess(nbformat.read(path, 4), {})
        copy = tmp_path / "my-work" / path.relative_to(ROOT / "notebooks")
        assert copy.read_bytes() == f"{nbformat.writes(expected)}\n".encode()


def test_update_refreshes_only_what_was_never_changed(course, tmp_path):
    work = tmp_path / "Mön travail"
    workspace.hand_out(course, work)
    (work / BUILD).write_text("mine")
    (work / "start-here.ipynb").unlink()
    for version in ("second", "third"):
        for name in (BUILD, "primer.ipynb"):
            revise(course.root / "notebooks" / name, version)
        workspace.hand_out(course, work)
        assert (work / BUILD).read_text() == "mine"
        assert nbformat.read(work / "primer.ipynb", 4).cells[0].source == version
    assert (work / "start-here.ipynb").is_file()


def test_notebook_that_was_only_opened_is_refreshed(course, tmp_path):
    workspace.hand_out(course, tmp_path / "work")
    opened = learner_notebook("primer")
    opened.metadata.language_info = {"name": "python"}
    save(opened, tmp_path / "work/primer.ipynb")
    save(learner_notebook("start-here", column_means="# my notes"), tmp_path / "work/start-here.ipynb")
    for name in ("primer.ipynb", "start-here.ipynb"):
        revise(course.root / "notebooks" / name, "second")
    actions = workspace.hand_out(course, tmp_path / "work")
    assert (actions["primer.ipynb"], actions["start-here.ipynb"]) == ("refreshed", "kept")


@pytest.mark.parametrize("ledger", [None, "", "[1]", "{broken"])
def test_without_a_ledger_every_difference_is_the_learners(ledger, tmp_path):
    (tmp_path / "primer.ipynb").write_text("mine")
    if ledger is not None:
        (tmp_path / ".pcalab").mkdir()
        (tmp_path / ".pcalab/handed-out.json").write_text(ledger)
    assert workspace.hand_out(COURSE, tmp_path)["primer.ipynb"] == "kept"
    assert (tmp_path / "primer.ipynb").read_text() == "mine"


def test_unusable_folder_gets_a_sentence(tmp_path):
    (tmp_path / "file").write_text("mine")
    for folder, said in ((tmp_path / "file", "Cannot use"), (ROOT / "notebooks", "course's own copies")):
        done = pcalab("start", folder, "--no-open")
        assert (done.returncode, said in done.stderr, "Traceback" in done.stderr) == (2, True, False)
    assert (tmp_path / "file").read_text() == "mine"
