"""Unit 04: one outlier takes PC1."""

from __future__ import annotations

import numpy as np

from pcalab.measures import angle, degrees_from, spectrum
from pcalab.widgets.figure import Figure
from pcalab.widgets.geometry import aligned, cloud, endless
from pcalab.widgets.scene import Axis, Dots, Handle, Label, Lines, Panel, Readout, Scene


class DragOutlier(Figure):
    others = cloud(29, [1, 0.16], 0, seed=3)
    honest_axis = spectrum(others).axes[0]

    def reset(self) -> None:
        self.outlier = np.array([0.5, 2.0])
        self.axes = np.eye(2)

    def scene(self) -> Scene:
        points = np.vstack([self.others, self.outlier])
        mean = points.mean(axis=0)
        self.axes = aligned(spectrum(points).axes, self.axes)
        squares = ((points - mean) @ self.axes[0]) ** 2
        share, turn = squares[-1] / squares.sum(), angle(self.axes[0], self.honest_axis)
        distance = float(np.linalg.norm(self.outlier))
        scatter = Panel(
            "29 points, and one to drag",
            f"A flat cloud and one outlier, which has turned PC1 by {turn:.0f} degrees.",
            Axis("First feature", -8, 8),
            Axis("Second feature", -6, 10),
            [
                endless(self.honest_axis, "grey", dashed=True),
                endless(self.axes[0], "orange", mean),
                Dots(self.others, "blue", 5.5),
                Label((5.3, -0.2), "PC1 without it", "grey", (0, -1)),
                Label(mean + 6 * self.axes[0], "PC1", "orange", self.axes[1]),
            ],
            [Handle("Outlier", self.outlier, self.setter("outlier"), "pink")],
        )
        readouts = [
            Readout("Distance from the cloud's centre", f"{distance:.1f}"),
            Readout("PC1 has turned by", f"{turn:.0f}°", "orange"),
            Readout("Its part of PC1's variance", f"{share:.0%}", "pink"),
        ]
        note = "Drag the pink point away from the cloud, or select it and use the arrow keys."
        if share > 0.5:
            note = "This one point now supplies more of PC1's variance than the other 29 together."
        return Scene([scatter, self._curve(points, distance, turn)], readouts, [self.reset_button()], note)

    def _curve(self, points: np.ndarray, distance: float, turn: float) -> Panel:
        parts = np.linspace(0, 1, 40)
        tables = np.tile(points, (len(parts), 1, 1))
        tables[:, -1] *= parts[:, None]
        way = np.column_stack([parts * distance, degrees_from(np.abs(spectrum(tables).axes[:, 0] @ self.honest_axis))])
        return Panel(
            "How PC1 turns on the way out",
            "How far PC1 turns, against the outlier's distance from the centre of the cloud.",
            Axis("Distance from the cloud's centre", 0, 13),
            Axis("Turn of PC1", -3, 93, text="{:g}°"),
            [Lines(way, "orange"), Dots((distance, turn), "pink", 12)],
        )
