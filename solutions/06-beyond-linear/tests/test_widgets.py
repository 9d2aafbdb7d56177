"""What the lesson says of its interactive figures."""

import pytest

from helpers.real import says
from helpers.widgets import given, numbers
from pcalab import widgets

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_rings_part_only_at_middling_widths():
    figure = widgets.part_rings()
    widths = figure.scene().controls[0].options
    parted = [
        width for stop, width in enumerate(widths) if numbers(given(figure, ("Kernel width", stop)))[-1] == "100%"
    ]
    assert parted == [width for width in widths if parted[0] <= width <= parted[-1]]
    says(
        "06-beyond-linear/1-explain",
        f"about {parted[-1] / parted[0]:.0f}. One",
        f"{parted[-1]:.2f} down to {parted[0]},",
    )
