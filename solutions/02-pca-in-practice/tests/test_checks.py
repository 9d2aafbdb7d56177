"""Unit 02: what its checks do, beyond passing and failing the trial answers."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

from helpers.real import solution
from trials import assess, earns

from .answers.figures import grid


@pytest.mark.parametrize(
    ("originals", "rebuilds", "mistake"),
    [
        ("pcolormesh", "pcolormesh", "upside-down digits"),
        ("imshow", "pcolormesh", "upside-down digits"),
        ("pcolormesh", "imshow", "upside-down digits"),
        (None, "pcolormesh", "no originals"),
    ],
)
def test_upside_down_digits_cost_a_third_wherever_they_are(originals, rebuilds, mistake):
    def show(ax, image):
        if method := originals if ax.get_subplotspec().is_first_col() else rebuilds:
            getattr(ax, method)(image)

    verdict = assess("reconstruction_grid", grid(show=show))
    assert earns(verdict, 2 / 3)
    assert verdict.mistake == mistake


@pytest.mark.parametrize("whole", [np.trunc, np.round])
def test_pixels_that_wrap_round_cost_a_third_on_every_seed(whole):
    answer = grid(show=lambda ax, image: ax.imshow(whole(255 * image).astype(int).astype("uint8")))
    for seed in range(10):
        verdict = assess("reconstruction_grid", answer, seed)
        assert earns(verdict, 2 / 3)
        assert verdict.mistake == "pixels that wrap round"


def test_figure_check_gives_matplotlib_its_own_functions_back():
    before = plt.Axes.bar, plt.show, plt.close
    assert assess("scree_with_total", solution("scree_with_total")).passed
    assert (plt.Axes.bar, plt.show, plt.close) == before
