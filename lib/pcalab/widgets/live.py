"""The kernel's end of the conversation with `figure.js`: a list of inputs comes in, and one frame goes back."""

from __future__ import annotations

import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import numpy as np
import traitlets
from threadpoolctl import ThreadpoolController

from pcalab.widgets.scene import Button, Choice, Control, Handle, Scene, Surface, Switch
from pcalab.widgets.svg import STYLESHEET, Sheet


class LiveFigure(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("figure.js").read_text("utf-8")
    _css = STYLESHEET
    still_class = traitlets.Unicode().tag(sync=True)
    channel_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, make_scene: Callable[[], Scene], scene: Scene) -> None:
        # If the browser takes over 2 seconds to load the script, anywidget still runs it, but drops every message to
        # this widget from then on. So the messages go through a plain widget, which has no such limit.
        self._channel = ipywidgets.Widget()
        super().__init__(still_class=f"pcalab-still-{uuid.uuid4().hex}", channel_id=self._channel.model_id)
        self._make_scene, self.scene = make_scene, scene
        self._threads = ThreadpoolController()
        self._channel.on_msg(self._answer)

    def __repr__(self) -> str:
        return ""  # Where the widget cannot run, the still picture speaks for it.

    def _answer(self, _: object, request: dict[str, Any], buffers: object) -> None:
        # Frames are messages, not widget state, so a saved or exported widget never poses as a live one.
        for label, value in request["inputs"]:
            apply(self.scene, label, value)
        # The sums are tiny, and NumPy's threads would go on spinning afterwards, on the cores that the browser needs.
        with self._threads.limit(limits=1):
            self.scene = self._make_scene()
        self._channel.send({"view": request["view"], **frame(self.scene)})


def apply(scene: Scene, label: str, value: Any) -> None:
    """Act on what the browser reported for the grip or control with this label."""
    for sheet in map(Sheet, scene.panels):
        for grip in sheet.panel.grips:
            if grip.label == label:
                grip.act(sheet.place(value) if isinstance(grip, Handle) else np.divide(value, sheet.scale))
    match next((control for control in scene.controls if control.label == label), None):
        case Choice(options=options, act=choose):
            choose(options[value])
        case Switch(act=switch):
            switch(value)
        case Button(act=press):
            press()


def frame(scene: Scene) -> dict[str, Any]:
    return {
        "panels": [
            {
                "svg": sheet.live(),
                "box": sheet.box,
                "size": sheet.panel.size,
                "grips": [_grip(grip, sheet) for grip in sheet.panel.grips],
            }
            for sheet in map(Sheet, scene.panels)
        ],
        "readouts": [vars(readout) for readout in scene.readouts],
        "controls": [_control(control) for control in scene.controls],
        "note": scene.note,
    }


def _grip(grip: Handle | Surface, sheet: Sheet) -> dict[str, Any]:
    if isinstance(grip, Surface):
        return {"kind": "surface", "label": grip.label}
    return {
        "kind": "handle",
        "label": grip.label,
        "at": sheet.pixels(grip.at).tolist(),
        "text": "at {:z.2f}, {:z.2f}".format(*grip.at),
        "colour": grip.colour,
        "letter": grip.letter,
    }


def _control(control: Control) -> dict[str, Any]:
    match control:
        case Choice():
            texts = [control.text.format(option) for option in control.options]
            index = control.options.index(control.value)
            return {"kind": control.kind, "label": control.label, "texts": texts, "value": index}
        case Switch():
            return {"kind": "switch", "label": control.label, "value": control.value}
        case Button():
            return {"kind": "button", "label": control.label}
