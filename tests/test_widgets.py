"""The interactive figures without a browser: odd input, signs, cost in grading, and what the lessons say of them."""

import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from helpers.real import COURSE, LESSONS, UNIT_1, UNIT_2, learner_notebook, says
from pcagrader.reading.notebook import parse_notebook
from pcagrader.running.skip_demonstrations import statements_to_run
from pcalab import widgets
from pcalab.widgets.live import apply, frame
from pcalab.widgets.scene import Label
from pcalab.widgets.svg import STYLESHEET, Sheet

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
FIGURES = [name for name, value in vars(widgets).items() if getattr(value, "__module__", "") == widgets.__name__]


def given(figure, *inputs):
    """The scene after these inputs from the browser."""
    for label, value in inputs:
        apply(figure.scene(), label, value)
    return figure.scene()


def slid(figure, label, value):
    """The scene with a slider at this value, which must be one of its stops."""
    slider = next(control for control in figure.scene().controls if control.label == label)
    return given(figure, (label, slider.options.index(value)))


def numbers(scene):
    return [readout.text for readout in scene.readouts]


def dragged(figure, label, place):
    """The scene after a drag to this place, which must be within the axes."""
    scene = given(figure, (label, Sheet(figure.scene().panels[0]).pixels(place)))
    np.testing.assert_allclose(next(grip.at for grip in scene.panels[0].grips if grip.label == label), place, atol=1e-9)
    return scene


def extreme_inputs(shown):
    for control in shown["controls"]:
        values = [0, 1, len(control["texts"]) - 1] if "texts" in control else [True] * 7 + [False]
        yield from ((control["label"], value) for value in values)
    for place in ([0, 0], [160, 160], [160, 240], [320, 0], [-5000, 5000]):
        yield from ((grip["label"], place) for panel in shown["panels"] for grip in panel["grips"])


@pytest.mark.parametrize("name", FIGURES)
def test_extreme_input_always_gives_a_sound_picture(name):
    figure = getattr(widgets, name)()
    for each in extreme_inputs(frame(figure.scene())):
        scene = given(figure, each)
        json.dumps(frame(scene), allow_nan=False)
        assert not any("nan" in text or "inf" in text for text in numbers(scene))
        for panel in scene.panels:
            picture = ElementTree.fromstring(Sheet(panel).still(STYLESHEET))
            assert not any("n" in node.get("d", "") for node in picture.iter())  # As in nan and inf.
            if panel.x.low == -panel.x.high or panel.grips:
                assert np.isclose(*np.abs(Sheet(panel).scale))


@pytest.mark.parametrize("name", sorted(set(FIGURES) - {"slide_k", "part_rings"}))  # Those two are just a slider.
def test_start_again_restores_everything(name):
    figure = getattr(widgets, name)()
    opening = frame(figure.scene())
    moved = given(figure, *(each for each in extreme_inputs(opening) if each[0] != "Start again"))
    assert frame(moved) != opening
    assert frame(given(figure, ("Start again", None))) == opening


def in_one_request(figure, *inputs):
    scene = figure.scene()
    for label, value in inputs:
        apply(scene, label, value)
    return figure.scene()


def test_house_dragged_straight_after_starting_again_moves():
    drag = ("House A", [0, 0])
    after_both = in_one_request(widgets.drag_points(), ("Start again", None), drag)
    assert numbers(after_both) == numbers(given(widgets.drag_points(), drag))


@pytest.mark.parametrize("send", [given, in_one_request])
def test_best_view_of_the_teapot_is_one_that_the_learner_found(send):
    def bars(scene):
        return [mark.text for mark in scene.panels[1].marks if isinstance(mark, Label)]

    push, figure = ("Teapot", [-60, 0]), widgets.turn_teapot()
    opening, found = bars(figure.scene())[0], bars(given(widgets.turn_teapot(), push))[0]
    assert opening < found < "82.2%"
    assert bars(send(figure, push, ("Snap to PCA's view", None), ("Teapot", [1, 0]))) == ["82.2%", found, "82.2%"]
    assert bars(given(figure, ("Start again", None), push)) == [found, found, "?"]


def test_houses_on_one_line_leave_nothing_for_pc2():
    scene = given(
        widgets.drag_points(), *((f"House {name}", [20 * row, 40 * row]) for row, name in enumerate("ABCDEFGH"))
    )
    assert numbers(scene)[1:] == ["0.00", "100%", "117°"]
    assert "one line" in scene.note


def test_axes_keep_their_sign_while_a_house_circles_the_rest():
    figure, directions = widgets.drag_points(), []
    given(figure, *((f"House {name}", [160, 160]) for name in "ABCDEFG"))
    for turn in np.linspace(0, 4 * np.pi, 100):
        given(figure, ("House H", 160 + 100 * np.array([np.cos(turn), np.sin(turn)])))
        directions.append(figure.axes)
    assert np.sum(np.multiply(directions[1:], directions[:-1]), axis=2).min() > 0.99


def test_biplot_and_rings_keep_their_signs_along_the_slider():
    for figure, label, state in (
        (widgets.swing_biplot(), "Multiply it by", lambda figure: figure.axes),
        (widgets.part_rings(), "Kernel width", lambda figure: figure.scores.T),
    ):
        seen = []
        for stop in range(41):
            given(figure, (label, stop))
            seen.append(state(figure))
        assert np.sum(np.multiply(seen[1:], seen[:-1]), axis=2).min() >= 0


def test_importing_the_package_imports_nothing_else():
    program = "import sys; from pcalab import widgets; print({'anywidget', 'matplotlib', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_grading_skips_every_figure():
    skipped = []
    for lesson in LESSONS:
        cells = parse_notebook(json.dumps(learner_notebook(lesson.path, solved=True)).encode(), "notebook", COURSE).code
        if any("widgets." in cell.source for cell in cells):
            skipped.append("widgets." not in "".join(s.text for cell in statements_to_run(cells, lesson) for s in cell))
    assert skipped and all(skipped)


def test_what_unit_01_says_of_the_line():
    figure = widgets.turn_line()
    variances = [float(numbers(given(figure, ("Angle of the line", degrees)))[0]) for degrees in range(180)]
    says(
        f"{UNIT_1}/1-explain",
        f"larger eigenvalue is {max(variances):g}.",
        f"tie, at {np.argmax(variances)}°",
        f"at {np.argmin(variances)}°, the variance sinks to {min(variances):g} ",
    )


def test_what_unit_01_says_of_the_houses():
    def angle_after_moving(row):
        figure = widgets.drag_points()
        scene = dragged(figure, f"House {'ABCDEFGH'[row]}", figure.points[row] + np.sqrt(2) * np.array([-1, 1]))
        return int(numbers(scene)[-1].rstrip("°"))

    says(f"{UNIT_1}/1-explain", f"from 45° to {angle_after_moving(7)}°", f"by just {angle_after_moving(4) - 45}°")


def test_what_unit_02_says():
    kept, _, mark = numbers(given(widgets.turn_teapot(), ("Snap to PCA's view", None)))
    assert mark == "hidden"
    total = np.cumsum([0, *widgets.slide_k().pca.explained_variance_ratio_])
    says(
        f"{UNIT_2}/1-explain",
        f"keeps {kept} of",
        f"about 20, when {total[20]:.0%}",
        f"0 to 50 components gains {total[50]:.0%}",
        f"gain only {total[100] - total[50]:.0%} more",
    )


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


def test_what_unit_03_says():
    figure = widgets.swing_biplot()
    slid(figure, "Multiply it by", 20)
    assert abs(figure.axes[0, 0] - figure.axes[0, 1]) < 0.05
    name, weight = numbers(slid(figure, "Multiply it by", 100))[-1].split(", ")
    share = numbers(given(figure, ("Standardise", True)))[0]
    assert name == "Murder"
    says("03-reading-components/1-explain", f"its weight in PC1 is {weight}.", f"PC1 keeps {share} wherever")


def test_what_unit_04_says():
    figure = widgets.drag_outlier()

    def turn(*place):
        way, end = dragged(figure, "Outlier", place).panels[1].marks
        np.testing.assert_allclose(way.paths[-1], end.points, atol=1e-5)
        return end.points[1]

    near, middle, far = (turn(figure.outlier[0], distance) for distance in (3, 5, 7))
    says("04-pipelines/1-explain", f"by only {near:.0f}°. At 5 it has turned by {middle:.0f}°, and at 7 by {far:.0f}°")
    assert turn(7, 0) < 1 and turn(-7, 0) < 1


def test_what_unit_05_says():
    figure = widgets.step_power()
    given(figure, *[("Ten steps", None)] * 6)

    def steps(gap):
        return re.search(r"at step (\d+)", slid(figure, "Gap between eigenvalues", gap).note)[1]

    says(
        "05-at-scale/1-explain", f"PC1 in {steps(5)} steps", f"It takes {steps(1)},", f"gap of 9, it takes {steps(9)}."
    )
