"""Leaving out demonstrations never changes a score."""

import contextlib
import json

import pytest
from nbformat.v4 import new_code_cell

from helpers.real import COURSE, LESSONS, UNIT_1, UNIT_2, learner_notebook
from pcagrader.reading.notebook import parse_notebook
from pcagrader.running.runner import Runner
from pcagrader.running.skip_demonstrations import statements_to_run
from pcagrader.running.worker import Workers

COUNTING = "calls = []\ndef off_centre():\n    calls.append(1)\n    return [[99, i] for i in range(-9, 9)]"
SAME_DRAW = """
fresh = np.random.default_rng(1)
fresh.normal(size=16060)
why_hoarded = "a" if rng.normal() == fresh.normal() else "b"
"""
LEANING = {  # Each is right only if the right demonstrations have run.
    "a value": (f"{UNIT_1}/2-derive", {"seedling_means": "seedling_means = seedlings.mean(axis=0)"}),
    "by name": (f"{UNIT_1}/2-derive", {"seedling_means": "seedling_means = globals()['seed' + 'lings'].mean(0)"}),
    "a magic": (f"{UNIT_1}/2-derive", {"seedling_means": "%time seedling_means = seedlings.mean(0)"}),
    "a function": (f"{UNIT_1}/4-break", {"centred_axis": "def centred_axis(X): return careless_axis(X - X.mean(0))"}),
    "a guarded cell": (f"{UNIT_1}/4-break", {"why_the_mean": "why_the_mean = 'b' if len(far_cloud) else 'a'"}),
    "a side effect": (
        f"{UNIT_1}/4-break",
        {"off_centre": COUNTING, "why_the_mean": "why_the_mean = 'aab'[len(calls)]"},
    ),
    "a chain": (f"{UNIT_2}/4-break", {"noise_hoard": "def noise_hoard(): return sensor_signal, 10 * sensor_noise"}),
    "a generator": (
        f"{UNIT_2}/4-break",
        {"why_hoarded": SAME_DRAW},
    ),
}


def parsed(notebook):
    return parse_notebook(json.dumps(notebook).encode(), "notebook", COURSE)


def source_run(notebook):
    read = parsed(notebook)
    return "\n".join(each.text for cell in statements_to_run(read.code_to_judge, read.lesson) for each in cell)


@pytest.fixture(scope="module")
def workers():
    with contextlib.closing(Workers()) as started:
        yield started


@pytest.mark.parametrize("case", LEANING)
def test_same_verdicts_as_a_run_of_every_cell(case, workers):
    lesson, answers = LEANING[case]
    notebook = parsed(learner_notebook(lesson, solved=True, **answers))
    verdicts = Runner(workers, 60, secret_seed=7).run(notebook)
    assert verdicts == Runner(workers, 60, secret_seed=7, every_cell=True).run(notebook)
    assert [verdict.message for verdict in verdicts if not verdict.passed] == []


@pytest.mark.parametrize("lesson", [lesson for lesson in LESSONS if lesson.checked], ids=lambda lesson: lesson.path)
def test_solved_notebook_gets_full_marks_without_its_demonstrations(lesson, workers):
    verdicts = Runner(workers, 60, secret_seed=2**127 + 7).run(parsed(learner_notebook(lesson.path, solved=True)))
    assert {verdict.exercise for verdict in verdicts if verdict.passed} == {each.id for each in lesson.checked}


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path)
def test_untouched_notebook_runs_to_its_end(lesson, workers, tmp_path):
    with workers.start(tmp_path) as worker:
        errors = [worker.ask(["run", cell.source], 120) for cell in parsed(learner_notebook(lesson.path)).code]
    assert list(filter(None, errors)) == []


@pytest.mark.parametrize("lesson", [lesson for lesson in LESSONS if lesson.checked], ids=lambda lesson: lesson.path)
def test_grading_a_solved_notebook_draws_no_illustration(lesson):
    source = source_run(learner_notebook(lesson.path, solved=True))
    assert "draw." not in source and "if ready(" not in source


def test_heavy_cells_are_left_out_unless_something_needs_them():
    def source(*added):
        notebook = learner_notebook(f"{UNIT_2}/3-build", solved=True)
        notebook.cells += map(new_code_cell, added)
        return source_run(notebook)

    assert not any(heavy in source() for heavy in ("mnist", "noisy", "sklearn"))
    assert "plots.use_style()" in source()
    assert ("mnist" in source("train_digits.shape"), "noisy" in source("train_digits.shape")) == (True, False)
    assert "noisy" in source("print(errors)")
