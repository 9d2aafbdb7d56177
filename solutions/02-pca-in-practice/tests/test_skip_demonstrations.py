"""Grading leaves out the unit's heavy demonstrations, unless an answer leans on them."""

import pytest
from nbformat.v4 import new_code_cell

from helpers.real import UNIT_2, learner_notebook
from helpers.skipping import assert_passes_as_with_every_cell, source_run

SAME_DRAW = """
fresh = np.random.default_rng(1)
fresh.normal(size=16060)
why_hoarded = "a" if rng.normal() == fresh.normal() else "b"
"""


@pytest.mark.parametrize(
    "answer",
    [{"noise_hoard": "def noise_hoard(): return sensor_signal, 10 * sensor_noise"}, {"why_hoarded": SAME_DRAW}],
    ids=["a chain", "a generator"],
)
def test_same_verdicts_as_a_run_of_every_cell(answer, workers, work):
    assert_passes_as_with_every_cell(
        learner_notebook(f"{UNIT_2}/4-break", solved=True, **answer), workers, work / UNIT_2
    )


def test_heavy_cells_are_left_out_unless_something_needs_them():
    def source(*added):
        notebook = learner_notebook(f"{UNIT_2}/3-build", solved=True)
        notebook.cells += map(new_code_cell, added)
        return source_run(notebook)

    assert not any(heavy in source() for heavy in ("mnist", "noisy", "sklearn"))
    assert "plots.use_style()" in source()
    assert ("mnist" in source("train_digits.shape"), "noisy" in source("train_digits.shape")) == (True, False)
    assert "noisy" in source("print(errors)")
