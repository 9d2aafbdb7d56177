"""What the lesson says of its interactive figures."""

import numpy as np
import pytest

from helpers.real import UNIT_1, says
from helpers.widgets import dragged, given, numbers
from pcalab import widgets

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_what_the_lesson_says_of_the_line():
    figure = widgets.turn_line()
    variances = [float(numbers(given(figure, ("Angle of the line", degrees)))[0]) for degrees in range(180)]
    says(
        f"{UNIT_1}/1-explain",
        f"larger eigenvalue is {max(variances):g}.",
        f"tie, at {np.argmax(variances)}°",
        f"at {np.argmin(variances)}°, the variance sinks to {min(variances):g} ",
    )


def test_what_the_lesson_says_of_the_houses():
    def angle_after_moving(row):
        figure = widgets.drag_points()
        scene = dragged(figure, f"House {'ABCDEFGH'[row]}", figure.points[row] + np.sqrt(2) * np.array([-1, 1]))
        return int(numbers(scene)[-1].rstrip("°"))

    says(f"{UNIT_1}/1-explain", f"from 45° to {angle_after_moving(7)}°", f"by just {angle_after_moving(4) - 45}°")
