"""Rows of cells, before anything is known about titles, headers or columns."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import compress, count

import numpy as np

from pcalab.tables.cells import GAPS, NUMBER
from pcalab.tables.problems import quoted

OPENING = 16


class Row:
    """A line of a text file, or a row of a sheet."""

    def __init__(self, line: int, cells: Sequence[str]) -> None:
        self.line = line  # Counted from 1, as an editor shows it.
        self.cells = list(map(str.strip, cells))
        self.filled = list(filter(None, self.cells))
        self.fields = self.reach = len(cells)  # The reach ends at the last cell that is not empty.
        while self.reach and not self.cells[self.reach - 1]:
            self.reach -= 1
        self.first = self.cell(0)
        self.numbers = set(compress(count(), map(NUMBER.fullmatch, self.cells)))
        others = set(compress(count(), self.cells)) - self.numbers
        self.words = {column for column in others if self.cells[column].lower() not in GAPS}

    def cell(self, column: int) -> str:
        return self.cells[column] if column < self.reach else ""

    def __str__(self) -> str:
        return quoted(" ".join(self.filled))


@dataclass
class Grid:
    """The rows that are not blank. Arrays describe them all, so that only a few need to be read cell by cell."""

    lines: np.ndarray
    fields: np.ndarray
    after_blank: np.ndarray
    openings: np.ndarray  # The first bytes of each, by which a comment or a repeated header is found.
    split: Callable[[int], Sequence[str]]
    _read: dict[int, Row] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, index: int) -> Row:
        if (index := int(index)) not in self._read:
            self._read[index] = Row(int(self.lines[index]), self.split(index))
        return self._read[index]

    def sample(self, indices: np.ndarray | range) -> list[Row]:
        """A few of these rows, evenly spread, or all of a short and narrow table."""
        is_tiny = len(indices) < 20 and self.fields[indices[:1]].sum() < 20
        return [self[index] for index in indices[:: 1 if is_tiny else len(indices) // 8 + 1]]
