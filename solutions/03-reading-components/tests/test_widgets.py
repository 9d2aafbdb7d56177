"""What the lesson says of its interactive figures."""

import pytest

from helpers.real import says
from helpers.widgets import given, numbers, slid
from pcalab import widgets

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_what_the_lesson_says():
    figure = widgets.swing_biplot()
    slid(figure, "Multiply it by", 20)
    assert abs(figure.axes[0, 0] - figure.axes[0, 1]) < 0.05
    name, weight = numbers(slid(figure, "Multiply it by", 100))[-1].split(", ")
    share = numbers(given(figure, ("Standardise", True)))[0]
    assert name == "Murder"
    says("03-reading-components/1-explain", f"its weight in PC1 is {weight}.", f"PC1 keeps {share} wherever")
