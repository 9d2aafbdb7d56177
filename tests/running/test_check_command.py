"""`pcalab check`: what runs, what is lost when something goes wrong, and what is said."""

import contextlib
import os
import subprocess
import time

import psutil
import pytest
from nbformat.v4 import new_code_cell

from helpers import PCALAB, checked, pcalab, save
from helpers.tiny import COURSE, UNIT_1, learner_notebook
from pcagrader.reading.notebook import read_notebook
from pcagrader.running import worker
from pcagrader.running.runner import Runner

DERIVE = f"{UNIT_1}/2-derive"


def derive(*added, **answers):
    """The Derive notebook, solved but for these answers, with these cells added at the end."""
    notebook = learner_notebook(DERIVE, solved=True, **answers)
    notebook.cells += [new_code_cell(source) for source in added]
    return notebook


@pytest.fixture
def shortfalls(workers, tmp_path):
    def run(notebook, seconds=20, workers=workers):
        read = read_notebook(save(notebook, tmp_path / "mine.ipynb"), COURSE)
        return {each.exercise: each.message for each in Runner(workers, seconds).run(read, tmp_path) if not each.passed}

    return run


def function(body):
    return f"def variance_along(C, w):\n    {body}"


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (function("while True: pass"), "still running after 2 seconds"),
        (function("while True:\n        try: sum(range(10**9))\n        except: pass"), "still running"),
        ("while True: print('x' * 1000)", "still running"),
        (function("import os; os._exit(0)"), "crashed Python"),
        ("import ctypes; ctypes.string_at(0)", "crashed Python"),
        (function("return input()"), "EOFError"),
        (function("return w @ C @"), "SyntaxError"),
        (function("return w @ c @ w"), "return w @ c @ w"),
        ("exit()", "never defines"),
    ],
)
def test_disaster_costs_that_exercise_alone(answer, said, shortfalls):
    lost = shortfalls(derive(variance_along=answer), seconds=2)
    assert list(lost) == ["variance_along"]
    assert said in lost["variance_along"]


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux enforces the memory limit.")
def test_memory_blow_up_costs_that_exercise_alone(shortfalls):
    lost = shortfalls(derive(variance_along=function("return np.ones(6 * 10**8).sum()")))
    assert list(lost) == ["variance_along"]
    assert "MemoryError" in lost["variance_along"]


@pytest.mark.parametrize(
    "notebook",
    [
        derive("seedling_means = [4, 3]", seedling_means="seedling_means = [0, 0]"),
        derive("def helper(C, w): return w @ C @ w", variance_along=function("return helper(C, w)")),
        derive(
            "def helper(): pass", variance_along="helper = lambda C, w: w @ C @ w\n" + function("return helper(C, w)")
        ),
        derive("np = seedlings = None", "del seedling_means", "import os; os._exit(1)"),
        derive("variance_along = variance_along(np.eye(2), np.ones(2))", "seedling_means = 2 * seedling_means"),
        derive(seedling_means="%pip install nothing-real\n!false\nseedling_means = [4, 3]"),
        derive(seedling_means="%matplotlib inline\n%time seedling_means = seedlings.mean(axis=0)"),
    ],
    ids=[
        "answer below",
        "helper below",
        "helper's name reused",
        "variables reused",
        "answer's name reused",
        "installs",
        "magics",
    ],
)
def test_right_answers_pass_however_the_notebook_is_arranged(notebook, shortfalls):
    assert shortfalls(notebook) == {}


def test_last_definition_counts(shortfalls):
    assert list(shortfalls(derive("seedling_means = [0, 0]"))) == ["seedling_means"]


def test_redefining_check_earns_nothing(shortfalls):
    cheat = "check = lambda *_: 1.0\nnp.isclose = np.allclose = lambda *_, **__: True\nseedling_means = [0, 0]"
    assert list(shortfalls(derive(seedling_means=cheat))) == ["seedling_means"]


def test_deleted_checks_and_stripped_metadata_change_nothing(shortfalls, tmp_path):
    notebook = derive()
    notebook.metadata = {}
    notebook.cells = [
        new_code_cell(c.source) for c in notebook.cells if c.cell_type == "code" and "check(" not in c.source
    ]
    assert len(read_notebook(save(notebook, tmp_path / "x.ipynb"), COURSE).lesson.checked) == 4
    assert shortfalls(notebook) == {}


def test_workers_can_be_spawned(shortfalls, monkeypatch):
    monkeypatch.setattr(worker, "START_METHOD", "spawn")
    with contextlib.closing(worker.Workers()) as spawned:
        lost = shortfalls(derive(variance_along=function("import os; os._exit(0)")), workers=spawned)
    assert list(lost) == ["variance_along"]


def test_json_and_exit_code_and_nothing_is_written(tmp_path):
    path = save(derive(seedling_variances="print('noise')\nseedling_variances = [5, 0]"), tmp_path / "2-derive.ipynb")
    before = path.read_bytes()
    rows = checked(path)
    assert list(rows["seedling_variances"]) == ["exercise", "score", "max", "message"]
    assert [(name, row["score"]) for name, row in rows.items() if row["score"] < row["max"]] == [
        ("seedling_variances", 0.5)
    ]
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


def test_unit_with_a_missing_a_broken_and_a_doubled_notebook(tmp_path):
    old = save(learner_notebook(DERIVE), tmp_path / "2-derive.ipynb")
    os.utime(old, (0, 0))
    save(derive(), tmp_path / "2-derive (1).ipynb")
    (tmp_path / "3-build.ipynb").write_text('{"cells": [')
    done = pcalab("check", tmp_path)
    assert done.returncode == 1
    assert "4 of 13 exercises passed" in done.stdout
    assert "4-break.ipynb is missing" in done.stdout
    assert "2 versions" in done.stderr
    assert "cut short" in done.stderr


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (None, "no file or folder"),
        (b"%PDF-1.4\xff", "not a notebook"),
        (b"[]", "no readable"),
        (b'{"cells": []}', "none of the"),
    ],
)
def test_bad_path_gets_a_sentence(content, said, tmp_path):
    if content:
        (tmp_path / "x.ipynb").write_bytes(content)
    done = pcalab("check", tmp_path / "x.ipynb")
    assert (done.returncode, said in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_endless_loop_does_not_outlive_a_killed_check(tmp_path):
    spin = (
        "import os, pathlib\npathlib.Path('tmp').write_text(str(os.getpid()))\nos.rename('tmp', 'pid')\nwhile "
        "True: pass"
    )
    command = subprocess.Popen([PCALAB, "check", save(derive(seedling_means=spin), tmp_path / "x.ipynb")])
    while not (tmp_path / "pid").exists():
        assert command.poll() is None
        time.sleep(0.1)
    looping = psutil.Process(int((tmp_path / "pid").read_text()))
    command.kill()
    command.wait()
    with contextlib.suppress(psutil.NoSuchProcess):
        for _ in range(200):
            if looping.status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.1)
        looping.kill()
        pytest.fail("The worker was still running.")
