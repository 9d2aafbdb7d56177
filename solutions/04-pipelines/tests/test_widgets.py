"""What the lesson says of its interactive figures."""

import numpy as np
import pytest

from helpers.real import says
from helpers.widgets import dragged
from pcalab import widgets

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_what_the_lesson_says():
    figure = widgets.drag_outlier()

    def turn(*place):
        way, end = dragged(figure, "Outlier", place).panels[1].marks
        np.testing.assert_allclose(way.paths[-1], end.points, atol=1e-5)
        return end.points[1]

    near, middle, far = (turn(figure.outlier[0], distance) for distance in (3, 5, 7))
    says("04-pipelines/1-explain", f"by only {near:.0f}°. At 5 it has turned by {middle:.0f}°, and at 7 by {far:.0f}°")
    assert turn(7, 0) < 1 and turn(-7, 0) < 1
