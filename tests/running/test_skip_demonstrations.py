"""Leaving out demonstrations never changes a score."""

import pytest
from nbformat.v4 import new_code_cell

from helpers.skipping import assert_passes_as_with_every_cell, source_run
from helpers.tiny import UNIT_1, UNIT_2, learner_notebook

COUNTING = "calls = []\ndef off_centre():\n    calls.append(1)\n    return [[99, i] for i in range(-9, 9)]"
SAME_DRAW = """
fresh = np.random.default_rng(1)
fresh.normal(size=412)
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
    "a chain": (f"{UNIT_2}/3-build", {"noise_hoard": "def noise_hoard(): return sensor_signal, 10 * sensor_noise"}),
    "a generator": (
        f"{UNIT_2}/3-build",
        {"why_hoarded": SAME_DRAW},
    ),
}


@pytest.mark.parametrize("case", LEANING)
def test_same_verdicts_as_a_run_of_every_cell(case, workers, tmp_path):
    lesson, answers = LEANING[case]
    assert_passes_as_with_every_cell(learner_notebook(lesson, solved=True, **answers), workers, tmp_path)


def test_heavy_cells_are_left_out_unless_something_needs_them():
    def source(*added):
        notebook = learner_notebook(f"{UNIT_2}/3-build", solved=True)
        notebook.cells += map(new_code_cell, added)
        return source_run(notebook)

    assert not any(heavy in source() for heavy in ("sensor_signal", "noisy", "scipy"))
    assert "np.set_printoptions(" in source()
    assert ("causes" in source("sensor_signal.shape"), "noisy" in source("sensor_signal.shape")) == (True, False)
    assert "noisy" in source("print(singular_values)")
