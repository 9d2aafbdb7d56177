"""A lesson taken up in mid-notebook on a new kernel, and answers whose values are older than their cells."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from helpers import save
from helpers.coming_back import assert_every_cell_works_or_gives_advice_that_does, come_back_to
from helpers.kernels import OpenNotebook
from helpers.tiny import COURSE, MATERIAL, UNIT_1, UNIT_2, learner_notebook, solution_text
from pcagrader.checking.exercise import Verdict
from pcagrader.learner.record import Record
from pcagrader.learner.workspace import hand_out

DERIVE, BUILD, BREAK = (f"{UNIT_1}/{step}" for step in ("2-derive", "3-build", "4-break"))
BORROWING = "def centred_axis(X):\n    return careless_axis(X - X.mean(axis=0))"


@pytest.mark.parametrize("named", [True, False], ids=["JupyterLab", "an editor that names no notebook"])
def test_passed_work_is_never_called_unpassed_and_advice_leads_to_it(work, named):
    with come_back_to(MATERIAL, work, BREAK, named, centred_axis=BORROWING) as lab:
        waiting = lab.run('if ready("off_centre")')
        assert "once you have passed" not in waiting
        assert lab.follow(waiting) == ["def off_centre():"]
        assert "Its mean:" in lab.run('if ready("off_centre")')

        lab.run("centred_axis")
        card = lab.run("centred_axis-check")
        assert ("NameError" in card, Record(work, COURSE).share("centred_axis")) == (False, 1)
        assert lab.follow(card) == ["def careless_axis(X):"]
        assert "Correct" in lab.run("centred_axis-check")


def test_hints_figures_and_hand_in_need_no_setup_even_where_the_setup_does_not_import_them(work):
    with OpenNotebook(work / f"{UNIT_1}/1-explain.ipynb") as lab:
        assert "A nudge" in lab.evaluate('hint("covariance")')
        assert "pcalab-still" in lab.run("widgets.turn_line()").html
        assert "function" in lab.evaluate("type(hand_in)")
        assert lab.evaluate("no_such_name").errors == ["NameError"]


@pytest.mark.parametrize("path", [BUILD, BREAK, f"{UNIT_2}/3-build"])
def test_every_cell_works_or_gives_advice_that_works_at_once(work, path):
    assert_every_cell_works_or_gives_advice_that_does(MATERIAL, work, path)


def test_progress_does_not_fall_for_any_cell_that_has_not_been_run(work):
    (work / UNIT_1 / "tools.py").write_text("def centre(X):\n    return X - X.mean(axis=0)\n")
    answers = {
        "covariance": "def covariance(X):\n    return centre(X).T @ centre(X) / (len(X) - 1)",
        "project": "def project(X, mean, axes):\n    return below(X - mean, axes)",
        "explained_ratio": "options = {}\ndef explained_ratio(v):\n    return v / v.sum() * options.get('scale', 9)",
        "standardize": next(cell.source for cell in learner_notebook(BUILD).cells if cell.id == "standardize"),
    }
    with come_back_to(MATERIAL, work, BUILD, **answers) as lab:
        lab.add("from tools import *", above="covariance")
        lab.add("def below(X, axes):\n    return X @ axes.T", above="scree_plot")
        lab.add("options['scale'] = 1", above="explained_ratio-check")
        lab.add(solution_text("standardize"), above="covariance")
        lab.save()
        for name in answers:
            lab.run(name)
            card = lab.run(f"{name}-check")
            assert ("progress is unchanged" in card, Record(work, COURSE).share(name)) == (True, 1), card
            lab.follow(card)
            assert "Correct" in lab.run(f"{name}-check")
        lab.run("from tools import *")
        assert "Correct" in lab.run("covariance-check")


def test_progress_does_not_fall_for_a_cell_that_only_has_side_effects_but_does_for_a_wrong_answer(work):
    (work / "tools.py").write_text("def shares(v):\n    return v / v.sum()\n")
    answer = "def explained_ratio(v):\n    import tools\n    return tools.shares(v)"
    notebook = learner_notebook(BUILD, solved=True, explained_ratio=answer)
    notebook.cells[3:3] = map(new_code_cell, ["import sys; sys.path.append('..')", "hint('project')"])
    save(notebook, work / f"{BUILD}.ipynb")
    for name in ("explained_ratio", "project"):
        Record(work, COURSE).save(Verdict(name, 1, 1, ""))
    with OpenNotebook(work / f"{BUILD}.ipynb") as lab:
        lab.run("project", "def project(X, mean, axes):\n    return X")
        assert "Not yet" in lab.run("project-check")
        lab.run("explained_ratio")
        card = lab.run("explained_ratio-check")
        assert (Record(work, COURSE).share("project"), Record(work, COURSE).share("explained_ratio")) == (0, 1)
        assert lab.follow(card) == ["import sys; sys.path.append('..')"]
        assert "Correct" in lab.run("explained_ratio-check")


@pytest.mark.parametrize("named", [True, False], ids=["JupyterLab", "an editor that names no notebook"])
def test_check_never_passes_the_value_from_before_a_cell_failed(work, named):
    name = "sixty_degrees_off"
    with come_back_to(MATERIAL, work, DERIVE, named) as lab:
        right = lab.cell(name).source
        for typed, said in (("0.5^2*6", "`**`"), ("[1.5", "SyntaxError"), ("2^2*6", "`**`")):
            lab.run(name, right)
            assert "Correct" in lab.run(f"{name}-check")
            lab.run(name, f"{name} = {typed}")
            card = lab.run(f"{name}-check")
            assert ("Not yet" in card, said.strip("`") in card, Record(work, COURSE).share(name)) == (True, True, 0), (
                card
            )
        lab.run(name, f"{right}\nprint({name} / 0)")
        assert "Correct" in lab.run(f"{name}-check")


def test_check_never_passes_with_a_helper_or_answer_that_the_notebook_no_longer_holds(work):
    with come_back_to(MATERIAL, work, BREAK, centred_axis=BORROWING) as lab:
        helper = lab.cell("def careless_axis")
        right = helper.source

        def check_after(source, run=True, saving=False):
            lab.run(helper.id, right), lab.run("centred_axis")
            assert "Correct" in lab.run("centred_axis-check")
            helper.source = source
            run and lab.run(helper.id)
            saving and lab.save()
            return lab.run("centred_axis-check")

        failed = check_after("def careless_axis(X):\n    return (")
        assert "def careless_axis(X): failed" in failed
        assert "careless_axis is left over" in check_after("print('something else')")
        assert "as it now stands" in check_after("def careless_axis(X):\n    return 0", run=False, saving=True)


def test_advice_does_not_offer_run_all_above_once_a_cell_above_has_failed(work):
    with come_back_to(MATERIAL, work, BREAK) as lab:
        lab.run("why_the_mean", "why_the_mean = b")
        advice = lab.run("centred_axis-check")
        assert "Run All Above" not in advice
        lab.follow(advice)
        assert "Correct" in lab.run("centred_axis-check")


def test_dots_put_back_clear_progress_but_a_fresh_copy_clears_nothing(work):
    with come_back_to(MATERIAL, work, DERIVE) as lab:
        lab.run("seedling_means", "seedling_means = ...")
        assert "Not started" in lab.run("seedling_means-check")
        assert Record(work, COURSE).share("seedling_means") is None
        # The kernel stays with its notebook when that is renamed, and a fresh copy takes its name.
        lab.run("sixty_degrees_off")
        lab.path.rename(lab.path.with_name("mine.ipynb"))
        hand_out(COURSE, work)
        assert "Correct" in lab.run("sixty_degrees_off-check")
    with OpenNotebook(work / f"{DERIVE}.ipynb") as lab:
        lab.run("sixty_degrees_off")
        assert "still counts your answer in mine.ipynb" in lab.run("sixty_degrees_off-check")
        assert Record(work, COURSE).share("sixty_degrees_off") == 1


def test_without_the_extension_the_setup_cell_brings_the_same_advice(work, tmp_path, monkeypatch):
    (profile := tmp_path / "ipython/profile_default").mkdir(parents=True)
    (profile / "ipython_kernel_config.py").write_text("c.InteractiveShellApp.extra_extensions = []")
    monkeypatch.setenv("IPYTHONDIR", str(profile.parent))
    with come_back_to(MATERIAL, work, BREAK, centred_axis=BORROWING) as lab:
        assert lab.run("centred_axis-check").errors == ["NameError"]
        lab.run("setup")
        assert lab.follow(lab.run("centred_axis-check")) == ["def careless_axis(X):", "def centred_axis(X):"]
        assert "Correct" in lab.run("centred_axis-check")


def test_other_notebooks_in_the_environment_are_left_alone(work):
    nbformat.write(new_notebook(cells=[new_code_cell("def covariance(X): pass")]), path := work / "other.ipynb")
    with OpenNotebook(path) as lab:
        assert lab.evaluate("np").errors == ["NameError"]
        assert lab.evaluate("import sys; print('numpy' in sys.modules, get_ipython().custom_exceptions)") == "False ()"


def test_under_nbgrader_no_setup_is_run_and_validate_is_told_the_verdict(work, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "validate")
    with OpenNotebook(work / f"{BREAK}.ipynb") as lab:
        assert lab.run("why_the_mean-check").errors == ["NameError"]
        for cell in ("setup", "why_the_mean", "why_the_mean-check"):
            lab.run(cell)
        assert lab.cell("why_the_mean-check").outputs[0].text.startswith("Not started")
        assert lab.run("hand_in()") == ""
    assert not list(work.rglob("*.zip"))
