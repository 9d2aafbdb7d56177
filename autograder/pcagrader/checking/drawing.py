"""The probe for figures: what a drawing shows, as plain data, whichever artists drew it."""

from __future__ import annotations

import base64
import contextlib
import io
from collections.abc import Iterator
from typing import Any, Self

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import LineCollection, PathCollection, PolyCollection, PolyQuadMesh, QuadMesh
from matplotlib.colors import to_rgba
from matplotlib.container import BarContainer
from matplotlib.figure import Figure, FigureBase
from matplotlib.lines import Line2D
from matplotlib.patches import Arrow, FancyArrow, FancyArrowPatch, Rectangle, StepPatch
from matplotlib.quiver import Quiver
from matplotlib.text import Annotation, Text
from matplotlib.ticker import PercentFormatter, ScalarFormatter

from pcagrader.checking.plain import DOTS, Plain
from pcagrader.checking.quick_bars import QuickBars, draw_quick_bars


class Easel:
    """Collects the figures made inside it, keeps them from being shown, and leaves all others alone."""

    def __init__(self, quick_bars: bool) -> None:
        self._quick_bars, self.drew_quick_bars = quick_bars, False

    def __enter__(self) -> Self:
        self._drawn: list[Figure] = []
        self._earlier = plt.get_fignums()
        self._current = plt.gcf() if self._earlier else None
        self._patches = contextlib.ExitStack()
        for owner, name in ((plt, "show"), (plt, "close"), (plt, "tight_layout"), (Figure, "tight_layout")):
            self._replace(owner, name, lambda *_, **__: None)
        if self._quick_bars:
            self._quicken_bars()
        plt.figure()  # A bare `plt.bar` must not land on a figure that is already open.
        return self

    def __exit__(self, *_: object) -> None:
        self._patches.close()
        for figure in self._figures():
            plt.close(figure)
        if self._current:
            plt.figure(self._current)

    def _replace(self, owner: Any, name: str, stand_in: Any) -> None:
        self._patches.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, stand_in)

    def _quicken_bars(self) -> None:
        one_by_one = Axes.bar

        def bar(ax: Axes, *arguments: Any, **options: Any) -> Any:
            if not draw_quick_bars(ax, *arguments, **options):
                return one_by_one(ax, *arguments, **options)
            # With nothing to index or loop over, an answer that needs its bars raises, and is drawn again in full.
            self.drew_quick_bars = True
            return None

        self._replace(Axes, "bar", bar)

    def _figures(self) -> list[Figure]:
        return [plt.figure(number) for number in plt.get_fignums() if number not in self._earlier]

    def read(self, returned: Any) -> Plain:
        """One record for each plot that was drawn or returned."""
        figures = self._figures()
        for item in np.ravel(returned) if isinstance(returned, np.ndarray) else _as_tuple(returned):
            if isinstance(figure := getattr(item, "figure", None), Figure) and figure not in figures:
                figures.append(figure)
        self._drawn = [figure for figure in figures if figure.axes]
        every = [ax for figure in figures for outer in figure.axes for ax in (outer, *outer.child_axes)]
        plots = [_read_plot(ax) for ax in every if isinstance(ax, Axes) and ax.get_label() != "<colorbar>"]
        return DOTS if returned is ... and not plots else plots

    def picture(self) -> str:
        """The last figure that `read` found, as a PNG in base64."""
        if not self._drawn:
            return ""
        figure, buffer = self._drawn[-1], io.BytesIO()
        # Fixed margins, since a layout engine would take twice as long as the drawing itself.
        with plt.rc_context({"figure.constrained_layout.use": False}):
            figure.set_layout_engine(None)
        width, height = figure.get_size_inches()
        left, bottom = min(0.8 / width, 0.2), min(0.6 / height, 0.2)
        figure.subplots_adjust(left=left, right=1 - left, bottom=bottom, top=1 - bottom, wspace=0.3, hspace=0.3)
        figure.savefig(buffer, format="png", dpi=min(80, 900 / max(width, height)))
        return base64.b64encode(buffer.getvalue()).decode()


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, tuple | list) else (value,)


def _read_plot(ax: Axes) -> dict[str, Plain]:
    owners: list[Any] = [ax.figure, ax.figure.figure]
    keyed = ax.get_legend() or any(owner.legends for owner in owners)
    formatter = ax.yaxis.get_major_formatter()
    unit = formatter.xmax if isinstance(formatter, PercentFormatter) else 1  # The axis then reads as shares of this.
    return {
        "marks": [
            {"xy": _floats(xy).reshape(-1, 2) / [1, unit], "looks": _floats(looks), "sideways": sideways}
            for xy, looks, sideways in _marks(ax)
        ],
        "strokes": np.vstack([np.empty((0, 2, 2)), *(_floats(ends).reshape(-1, 2, 2) for ends in _strokes(ax))]),
        "heads": _floats(list(_heads(ax))).reshape(-1, 2),
        "captions": [{"text": text.get_text(), "xy": _floats(_place(ax, text))} for text in ax.texts],
        "aspect": _aspect(ax),
        "limits": np.sort(ax.viewLim.get_points(), axis=0) / [1, unit],  # The lower left corner, and the upper right.
        "limits_chosen": not ax.get_autoscale_on(),
        "plain_ticks": [type(axis.get_major_formatter()) is ScalarFormatter for axis in (ax.xaxis, ax.yaxis)],
        "figure": id(owners[1]),
        "frame": np.array(ax.bbox.get_points()),
        "arrows_autoscaled": any(isinstance(item, Quiver) and item.scale_units != "xy" for item in ax.collections),
        "images": list(_images(ax)),
        "xlabel": _label(ax, "x", owners),
        "ylabel": _label(ax, "y", owners),
        "own_labels": [_shown_label(ax, axis) for axis in (ax.xaxis, ax.yaxis)],
        "title": " ".join(ax.get_title(place) for place in ("left", "center", "right")).strip(),
        "legend": list(_legend_entries(ax, owners)),
        "texts": [
            *(ax.get_title(place) for place in ("left", "center", "right")),
            ax.get_xlabel(),
            ax.get_ylabel(),
            *(text.get_text() for text in ax.texts),
            *_typed_tick_labels(ax),
        ],
        "figure_texts": [text.get_text() for owner in owners for text in owner.texts],
        "has_key": bool(keyed or ax.texts or any(other.get_label() == "<colorbar>" for other in ax.figure.axes)),
    }


def _floats(values: Any) -> np.ndarray:
    return np.asarray(np.ma.filled(np.ma.asarray(values, float), np.nan))


def _label(ax: Axes, which: str, owners: list[FigureBase]) -> str:
    """An axis's label, which may stand on a twin, on a plot that shares the axis, or on the figure."""
    sharing = getattr(ax, f"get_shared_{which}_axes")().get_siblings(ax)
    labels = [_shown_label(other, getattr(other, f"{which}axis")) for other in (ax, *sharing)]
    labels += [getattr(owner, f"get_sup{which}label")() for owner in owners]
    placed = (text for owner in owners for text in owner.texts if text.get_text() != owner.get_suptitle())
    labels += [text.get_text() for text in placed if (text.get_rotation() == 90) == (which == "y")]
    return next((label for label in labels if label.strip()), "")


def _shown_label(ax: Axes, axis: Axis) -> str:
    # A twin hides its copy of the shared axis, and pandas hides inner labels, so only `axis("off")` counts as hiding.
    return axis.get_label_text().strip() if ax.axison else ""


def _legend_entries(ax: Axes, owners: list[Any]) -> Iterator[dict[str, Plain]]:
    for legend in filter(None, [ax.get_legend(), *owners[1].legends]):
        for text, handle in zip(legend.get_texts(), legend.legend_handles, strict=False):
            if isinstance(handle, PathCollection):
                handle.update_scalarmappable()
            colour = _line_colour(handle) if isinstance(handle, Line2D) else getattr(handle, "get_facecolor", list)()
            yield {"text": text.get_text(), "colour": _floats(colour).ravel()[:3]}


def _line_colour(line: Line2D) -> Any:
    face = line.get_markerfacecolor()
    return to_rgba(line.get_color() if str(face) == "none" else face)


def _typed_tick_labels(ax: Axes) -> Iterator[str]:
    for axis in (ax.xaxis, ax.yaxis):
        if type(axis.get_major_formatter()).__name__ in ("FixedFormatter", "FuncFormatter"):
            yield from (label.get_text() for label in axis.get_ticklabels())


def _marks(ax: Axes) -> Iterator[tuple[Any, Any, bool]]:
    """Each group of marks: its positions, one colour for the group or one for each mark, and whether it lay sideways.

    Only points have colours. Sideways bars and stems are stood upright.
    """
    for line in ax.lines:
        dotted = str(line.get_marker()).strip().lower() not in ("none", "")
        yield line.get_xydata(), [_line_colour(line)] if dotted else [], False
    bars = [bar for bar in ax.containers if isinstance(bar, BarContainer)]
    for group in bars:
        sideways = group.orientation == "horizontal"
        yield [_bar_end(bar, sideways) for bar in group], [], sideways
    grouped = {bar for group in bars for bar in group}
    yield [_bar_end(bar, False) for bar in ax.patches if isinstance(bar, Rectangle) and bar not in grouped], [], False
    for patch in ax.patches:
        if isinstance(patch, StepPatch):
            heights, edges, _ = patch.get_data()
            yield np.column_stack([(edges[:-1] + edges[1:]) / 2, heights]), [], patch.orientation == "horizontal"
    for collection in ax.collections:
        if isinstance(collection, QuickBars):
            yield collection.ends, [], False
        elif isinstance(collection, PathCollection):
            collection.update_scalarmappable()
            faces: Any = collection.get_facecolor()
            edges_too: Any = collection.get_edgecolor()
            yield collection.get_offsets(), faces if len(faces) else edges_too, False
        elif isinstance(collection, LineCollection):
            stems = [(end, bool(start[1] == end[1])) for start, *_, end in collection.get_segments()]
            yield [end[::-1] if level else end for end, level in stems], [], all(level for _, level in stems)
        elif isinstance(collection, PolyCollection) and not isinstance(collection, PolyQuadMesh | Quiver):
            yield from ((_upper_edge(np.asarray(path.vertices)), [], False) for path in collection.get_paths())
    yield [text.get_position() for text in ax.texts], [to_rgba(text.get_color()) for text in ax.texts], False


def _bar_end(bar: Rectangle, horizontal: bool) -> tuple[float, float]:
    box = bar.get_bbox()
    return ((box.y0 + box.y1) / 2, box.x1) if horizontal else ((box.x0 + box.x1) / 2, box.y1)


def _upper_edge(outline: np.ndarray) -> list[tuple[float, float]]:
    return [(x, outline[outline[:, 0] == x, 1].max()) for x in np.unique(outline[:, 0])]


def _strokes(ax: Axes) -> Iterator[Any]:
    """The two ends of each arrow and each straight piece of line, in no promised order: a head can be at either."""
    for line in ax.lines:
        if line.get_transform() == ax.transData and line.get_linestyle() != "None":
            yield _pieces(line.get_xydata())
    for text in ax.texts:
        if isinstance(text, Annotation) and text.arrow_patch:
            yield _place(ax, text), _in_data(ax, text.xy, text.xycoords)
    for patch in ax.patches:
        yield _arrow_ends(patch)
    for collection in ax.collections:
        if isinstance(collection, Quiver):
            yield _quiver_ends(ax, collection)
        elif isinstance(collection, LineCollection):
            yield from map(_pieces, collection.get_segments())


def _heads(ax: Axes) -> Iterator[Any]:
    """Where each arrow points, if it plainly has just one head."""
    for text in ax.texts:
        if isinstance(text, Annotation) and text.arrow_patch:
            style = getattr(text.arrow_patch.get_arrowstyle(), "arrow", "->")
            if (">" in style) != ("<" in style):
                yield _in_data(ax, text.xy, text.xycoords) if ">" in style else _place(ax, text)
    yield from (_arrow_ends(patch)[1] for patch in ax.patches if isinstance(patch, FancyArrow))


def _pieces(path: Any) -> np.ndarray:
    return np.stack([path[:-1], path[1:]], axis=1)


def _arrow_ends(patch: Any) -> Any:
    # Matplotlib has no getter for the ends that were asked for, and the outline overshoots them by a head.
    if isinstance(patch, FancyArrow):
        given = vars(patch)
        return np.cumsum([(given["_x"], given["_y"]), (given["_dx"], given["_dy"])], axis=0)
    if isinstance(patch, FancyArrowPatch):
        return vars(patch)["_posA_posB"] or []
    return patch.get_patch_transform().transform([(0, 0), (1, 0)]) if isinstance(patch, Arrow) else []


def _quiver_ends(ax: Axes, quiver: Quiver) -> list[np.ndarray]:
    """A quiver settles its lengths and angles only when it is drawn, so it is drawn, on a single pixel."""
    ax.apply_aspect()
    quiver.draw(RendererAgg(1, 1, ax.figure.dpi))
    anchors = quiver.get_offset_transform().transform(quiver.get_offsets())
    outlines = (quiver.get_transform().transform(path.vertices) for path in quiver.get_paths())
    # Corners 0 and 6 of an outline flank the tail, and corner 3 is the tip.
    ends = np.array([[(outline[0] + outline[6]) / 2, outline[3]] for outline in outlines]).reshape(-1, 2, 2)
    return [ax.transData.inverted().transform(pair) for pair in ends + anchors[:, None]]


def _place(ax: Axes, text: Text) -> tuple[Any, Any]:
    """Where a text stands. One that is offset from a point by a few pixels counts as standing on it."""
    if not isinstance(text, Annotation):
        return _in_data(ax, text.get_position(), text.get_transform())
    if str(text.anncoords).startswith("offset"):
        return _in_data(ax, text.xy, text.xycoords)
    return _in_data(ax, text.xyann, text.anncoords)


def _in_data(ax: Axes, xy: Any, system: Any) -> tuple[Any, Any]:
    """A position that follows the data, or `nan` for one that is pinned to the frame."""
    if system in ("data", ("data", "data"), ax.transData):
        return np.ravel(ax.convert_xunits(xy[0]))[0], np.ravel(ax.convert_yunits(xy[1]))[0]
    return np.nan, np.nan


def _aspect(ax: Axes) -> float:
    """How many times as long a unit looks upwards as across."""
    if (chosen := ax.get_aspect()) != "auto":
        return float(chosen)
    frame = ax.get_box_aspect() or ax.bbox.height / ax.bbox.width
    return float(frame * abs(ax.viewLim.width / ax.viewLim.height))


def _starts_at_top(ax: Axes, artist: Any) -> bool:
    """Whether the first row of an image or a mesh is the one seen highest."""
    if isinstance(artist, QuadMesh | PolyQuadMesh):
        first, last = _floats(artist.get_coordinates())[[0, -1], 0, 1]
    else:
        first, last = artist.get_extent()[2:][:: 1 if artist.origin == "lower" else -1]
    return bool(first > last) != ax.yaxis_inverted()


def _images(ax: Axes) -> Iterator[np.ndarray]:
    # An image drawn in the same place as an earlier one hides it.
    on_top = {tuple(image.get_extent()): image for image in ax.images}
    for artist in (*on_top.values(), *(mesh for mesh in ax.collections if isinstance(mesh, QuadMesh | PolyQuadMesh))):
        image = _floats(artist.get_array())[:: 1 if _starts_at_top(ax, artist) else -1]
        if image.ndim == 3:
            yield image[..., :3].mean(axis=-1)
        else:
            visible = np.ptp(np.clip(artist.norm(image), 0, 1)) > 0.05
            yield image if visible else np.zeros_like(image)
