"""`pcalab submit` and `hand_in()`: what goes into the zip, and what the learner is told."""

import os
import zipfile

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from helpers import graded, pcalab, save
from helpers.kernels import OpenNotebook
from helpers.tiny import COURSE, UNIT_1, UNITS, learner_notebook
from pcagrader import check
from pcagrader.errors import CourseError
from pcagrader.handing_in.receipt import hand_in_unit
from pcagrader.learner import session, workspace
from pcagrader.reading.copies import gather

EXPLAIN, DERIVE, BUILD, BREAK = (lesson.path for lesson in UNITS[UNIT_1].lessons)


@pytest.fixture
def work(tmp_path):
    """A work folder in which unit 01 is finished."""
    workspace.hand_out(COURSE, work := tmp_path / "my-work")
    for path in (EXPLAIN, DERIVE, BUILD, BREAK):
        save(learner_notebook(path, solved=True), work / f"{path}.ipynb")
    return work


@pytest.fixture
def untried(monkeypatch):
    """For tests of the zip alone, which take no time once it cannot be tried."""

    def refuse(*_, **__):
        raise CourseError("no room")

    monkeypatch.setattr("pcagrader.handing_in.receipt.Examiner", refuse)


def handed_in(work, name="Ann"):
    return hand_in_unit(COURSE, work / UNIT_1, name, into=work)


def with_card(notebook, exercise, answer, tmp_path, monkeypatch):
    """The notebook, saved with the card that this answer gets."""
    monkeypatch.setattr(session, "folder", tmp_path / "elsewhere")
    card = check(exercise, answer)
    cell = next(cell for cell in notebook.cells if cell.id == f"{exercise}-check")
    cell.outputs = [new_output("execute_result", {"text/html": card._repr_html_(), "text/plain": repr(card)})]
    return notebook


@pytest.mark.parametrize("typed", [None, new_markdown_cell("To do"), new_code_cell('hand_in("Ann")')])
@pytest.mark.parametrize("moved_to", [f"{UNIT_1}/mine.ipynb", f"{UNIT_1}/old/3-build.ipynb", "3-build.ipynb"])
def test_fresh_copy_never_wins_over_the_work(work, untried, moved_to, typed):
    (work / moved_to).parent.mkdir(exist_ok=True)
    worked = (work / f"{BUILD}.ipynb").rename(work / moved_to)
    os.utime(worked, (10**9, 10**9))
    workspace.hand_out(COURSE, work)
    if typed:
        (fresh := learner_notebook(BUILD)).cells.append(typed)
        save(fresh, work / f"{BUILD}.ipynb")
    receipt = handed_in(work)
    assert zipfile.ZipFile(receipt.zip).read(f"{BUILD}.ipynb") == worked.read_bytes()
    assert f"{worked.name}, which holds your work" in receipt.warnings[0]


def test_folder_with_no_readable_notebook_is_told_why(tmp_path):
    (tmp_path / "3-build.ipynb").write_text('{"cells": [')
    with pytest.raises(CourseError, match="cut short"):
        hand_in_unit(COURSE, tmp_path, "Ann", into=tmp_path)


def test_of_two_worked_copies_the_later_counts_and_a_fuller_one_is_pointed_out(work):
    os.utime(work / f"{DERIVE}.ipynb", (10**9, 10**9))
    later = save(learner_notebook(DERIVE, seedling_means="seedling_means = [4, 3]"), work / UNIT_1 / "again.ipynb")
    said = []
    assert later in [found.path for _, found in gather(work / UNIT_1, COURSE, said.append)]
    assert "it has 1 of your answers and another has 4" in said[0]


@pytest.mark.parametrize("place", ["top", "under the answer", "end"])
@pytest.mark.parametrize("has_ids", [True, False])
def test_note_does_not_hide_a_blank_written_answer(work, untried, place, has_ids):
    prompt = next(cell.source for cell in learner_notebook(EXPLAIN).cells if cell.id == "window_card")
    notebook = learner_notebook(EXPLAIN, solved=True, window_card=prompt)
    under = [cell.id for cell in notebook.cells].index("window_card") + 1
    notebook.cells.insert({"top": 0, "end": len(notebook.cells)}.get(place, under), new_markdown_cell("Ask about this"))
    for number, cell in enumerate([] if has_ids else notebook.cells):
        cell.id, cell.metadata = f"cell-{number}", {}
    save(notebook, work / f"{EXPLAIN}.ipynb")
    assert "`window_card`, in `1-explain.ipynb`, is still blank" in handed_in(work).warnings[-1]


@pytest.mark.parametrize(
    ("name", "start"), [("Ana María", "Ana-María"), ("../a\x00b: #1?", "a-b-1"), ("名" * 200, "名" * 50), ("", "ann7")]
)
def test_zip_is_written_under_any_name_even_if_it_cannot_be_tried(work, untried, name, start, monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_USER", "ann7")
    receipt = handed_in(work, name)
    assert receipt.zip == work / f"{start}-{UNIT_1}.zip"
    names = [f"{path}.ipynb" for path in (EXPLAIN, DERIVE, BUILD, BREAK)]
    assert zipfile.ZipFile(receipt.zip).namelist() == [*names, f"{UNIT_1}/timestamp.txt"]
    assert receipt.warnings == ["**The zip is complete, but could not be tried here:** `no room`."]


def test_submit_through_a_windows_pipe_agrees_with_grading_and_says_where_the_cards_do_not(work, tmp_path, monkeypatch):
    (work / UNIT_1 / "mytools.py").write_text("import numpy\ncov = lambda X: numpy.cov(X.T)\n")
    (work / UNIT_1 / "unused.py").write_text("secret = 1\n")
    (work / UNIT_1 / "means.txt").write_text("4 3")
    own_module = "from mytools import cov\ndef covariance(X):\n    return cov(X)"
    greek = "def explained_ratio(v):\n    raise ValueError('λ → 0')"
    save(learner_notebook(BUILD, solved=True, covariance=own_module, explained_ratio=greek), work / f"{BUILD}.ipynb")
    from_a_file = learner_notebook(DERIVE, solved=True, seedling_means="seedling_means = np.loadtxt('means.txt')")
    save(with_card(from_a_file, "seedling_means", [4, 3], tmp_path, monkeypatch), work / f"{DERIVE}.ipynb")

    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    done = pcalab("submit", f"my-work/{UNIT_1}", "--name", "Ann", cwd=work / UNIT_1)
    monkeypatch.delenv("PYTHONIOENCODING")
    assert done.returncode == 0, done.stderr
    assert "11 of 13 exercises passed" in done.stdout
    said = " ".join(done.stderr.split())
    assert "seedling_means earns 0 / 1, though its check showed 1" in said
    assert "means.txt" in said
    (download := tmp_path / "download").mkdir()
    path = (work / f"Ann-{UNIT_1}.zip").rename(download / "ann.zip")
    assert [name for name in zipfile.ZipFile(path).namelist() if name.endswith(".py")] == [f"{UNIT_1}/mytools.py"]
    row = graded(download, tmp_path / "course")["ann"]
    assert f"{row['auto_score']} of {row['auto_max']} points" in done.stdout


@pytest.mark.parametrize("inside", ["", "my-work", f"my-work/{UNIT_1}"])
def test_paths_in_the_docs_work_wherever_a_terminal_opens(work, inside, monkeypatch):
    monkeypatch.chdir(work.parent / inside)
    for typed in (UNIT_1, f"my-work/{UNIT_1}"):
        assert workspace.locate(type(work)(typed)).resolve() == work / UNIT_1
    assert workspace.default_folder().resolve() == work


def test_hand_in_warns_of_unsaved_answers_here_and_in_other_notebooks(work):
    save(learner_notebook(DERIVE, solved=True, seedling_means="seedling_means = ..."), work / f"{DERIVE}.ipynb")
    with OpenNotebook(work / f"{DERIVE}.ipynb") as derive, OpenNotebook(work / f"{BREAK}.ipynb") as last:
        derive.run("seedling_means", "seedling_means = [4, 3]")
        derive.run("seedling_means-check")
        last.run("why_the_mean", 'why_the_mean = "B"')
        card = last.run("hand_in()")
        assert "2-derive.ipynb has changes that were not saved" in card
        assert "4-break.ipynb has changes that were not saved" in card
        assert "you have not begun seedling_means" in card
        derive.save(), last.save()
        card = last.run("hand_in()", 'hand_in("Ann Lee")')
    assert "Ready to hand in" in card
    assert f'href="../Ann-Lee-{UNIT_1}.zip" download=' in card.html
    assert (work / f"Ann-Lee-{UNIT_1}.zip").is_file()
