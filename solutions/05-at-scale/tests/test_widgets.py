"""What the lesson says of its interactive figures."""

import re

import pytest

from helpers.real import says
from helpers.widgets import given, slid
from pcalab import widgets

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_what_the_lesson_says():
    figure = widgets.step_power()
    given(figure, *[("Ten steps", None)] * 6)

    def steps(gap):
        return re.search(r"at step (\d+)", slid(figure, "Gap between eigenvalues", gap).note)[1]

    says(
        "05-at-scale/1-explain", f"PC1 in {steps(5)} steps", f"It takes {steps(1)},", f"gap of 9, it takes {steps(9)}."
    )
