"""Finds the table among the rows: titles above it, its header, units, footnotes and totals."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcalab.tables.grid import Grid, Row
from pcalab.tables.header import NOTE, Shape, find_header
from pcalab.tables.problems import Remarks, TableError

_TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt|totaal|totale):?", re.IGNORECASE)
_AVERAGE = re.compile(r"(mean|average|avg|median|sd|std|stdev|min|max)\.?:?", re.IGNORECASE)
_DASHES = frozenset(("-", "--", "---", "–", "—"))


@dataclass
class Layout:
    header: Row | None
    body: np.ndarray  # Indices into the grid.
    sample: list[Row]  # A few rows of the body.
    numeric: set[int]  # The columns that seem to hold numbers.


def find_layout(grid: Grid, header_line: int | None, remarks: Remarks) -> Layout:
    def leave_out(indices: Sequence[int], reason: str, said: list[str]) -> None:
        said += [f"Left out line {grid[index].line}, {reason}: {grid[index]}." for index in indices[:5]]
        if indices[5:]:
            said.append(f"Left out {len(indices) - 5} more {reason}, up to line {grid.lines[indices[-1]]}.")

    if not len(grid):
        raise TableError("It is empty.")
    if header_line and header_line not in grid.lines:
        raise TableError(f"header_line={header_line} points at a line that is blank, or is not there.")
    at = int(grid.lines.searchsorted(header_line)) if header_line else None
    shape, start = Shape(grid, at or 0), 0 if at is None else at + 1
    if header_line is None:
        at, start = find_header(grid, shape)
    header, above = None if at is None else grid[at], range(start if at is None else at)
    leave_out(above, "above the table", remarks.notes)
    while header and start + 1 < len(grid) and (_is_header(grid[start], shape) or _is_units(grid[start], shape)):
        leave_out([start], "as units or a second header", remarks.doubts)
        start += 1
    end = _end_of_data(grid, start, shape)
    leave_out(range(end, len(grid)), "below the table", remarks.notes)
    if header and header_line is None:
        _refuse_other_tables(grid, header, above, range(start + 1, end - 1), shape)
    while end > start + 2 and _ends_in(_TOTAL, grid, range(start, end)):
        end -= 1
        leave_out([end], "as a total", remarks.doubts)
    if end > start and _ends_in(_AVERAGE, grid, range(start, end)):
        last = grid[end - 1]
        remarks.doubts.append(f"Line {last.line} ({last.first!r}) was kept. If it is a summary, delete it.")
    body = np.arange(start, end)
    if extras := _interruptions(grid, at, slice(start, end), shape):
        leave_out(extras, "as a comment or a repeated header", remarks.notes)
        body = np.setdiff1d(body, extras)
    if not len(body):
        raise TableError("It has a header or a title, but no rows of data.")
    if header is None:
        remarks.notes.append(f"Found no header, so line {grid.lines[body[0]]} is data. If not, pass header_line=.")
    lines, left_out = range(grid.lines[start], grid.lines[end - 1] + 1), [grid[index] for index in extras]
    sample = [row for row in shape.rows if row.line in lines and row not in left_out]
    return Layout(header, body, [grid[body[0]], *sample], shape.numeric)


def _is_header(row: Row, shape: Shape) -> bool:
    return not shape.numbers(row) and shape.words(row) > max(1, len(shape.numeric) / 2)


def _is_units(row: Row, shape: Shape) -> bool:
    """A dash stands for "no unit". Beside a name and nothing else, as in "Aruba,-,-", it is a gap."""
    if shape.numbers(row) or _DASHES.isdisjoint(row.filled):
        return False
    return bool(shape.words(row)) or row.filled[0].lower() in {*_DASHES, "unit", "units"}


def _refuse_other_tables(grid: Grid, header: Row, above: range, body: range, shape: Shape) -> None:
    advice = "Give each table its own file, or pass header_line={} to read the lower."
    if len(data := [grid[index] for index in above if len(grid[index].numbers) > 1]) > 1:
        raise TableError(
            f"A table starts at line {header.line}, but line {data[0].line} ({data[0]}) looks like data too. "
            + advice.format(header.line)
        )
    for index in grid.after_blank[body.start : body.stop].nonzero()[0][:100]:
        row = grid[body[index]]
        if _is_header(row, shape) and row.filled != header.filled and len(set(row.filled)) == len(row.filled):
            raise TableError(
                f"Line {row.line} ({row}) looks like the start of a second table. {advice.format(row.line)}"
            )


def _end_of_data(grid: Grid, start: int, shape: Shape) -> int:
    """Where footnotes start. A row that could be data with gaps counts as data."""
    end = len(grid)
    while end > start and _may_be_note(grid[end - 1], grid.after_blank[end - 1], shape):
        end -= 1
    if end == len(grid):
        return end
    blanks_are_usual = grid.after_blank[start + 1 : end].any()
    longest = max((len(row.first.split()) for row in grid.sample(range(start, end))), default=0)
    for index in range(max(end, start + 1), len(grid)):
        row = grid[index]
        words = row.first.split()
        # "Saint Vincent and the Grenadines" is long, but it is a name.
        is_sentence = len(words) > longest + 2 and 2 * sum(map(str.islower, words)) > len(words)
        is_unpadded = row.fields < shape.fields and len(words) > 1
        is_misplaced = len(row.filled) == 1 and shape.words(row) and shape.filled > 1
        is_apart = grid.after_blank[index] and not blanks_are_usual
        if NOTE.match(row.first) or is_sentence or is_unpadded or is_misplaced or is_apart:
            return index
    return len(grid)


def _may_be_note(row: Row, is_apart: bool, shape: Shape) -> bool:
    is_thin = row.fields != shape.fields or len(row.filled) < shape.filled
    if NOTE.match(row.first) and (row.fields != shape.fields or (is_apart and is_thin)):
        return True
    if shape.numbers(row):
        return False
    if shape.words(row):
        return is_thin or is_apart or bool(NOTE.match(row.first))
    return is_thin and len(row.words | row.numbers) == len(row.filled) <= 2


def _ends_in(summary: re.Pattern[str], grid: Grid, body: range) -> bool:
    """Whether the last row has such a label, which is not just one of its column's categories."""
    last = grid[body[-1]]
    if not last.filled or not summary.fullmatch(label := last.filled[0]):
        return False
    return all(grid[index].cell(last.cells.index(label)) != label for index in body[-200:-1])


def _interruptions(grid: Grid, header: int | None, body: slice, shape: Shape) -> list[int]:
    """Comments, and repeats of the header."""

    def starting_with(opening: bytes) -> list[int]:
        return (body.start + np.strings.startswith(grid.openings[body], opening).nonzero()[0]).tolist()

    found = {at for at in starting_with(b"# ") if grid[at].fields != shape.fields or grid[at].reach == 1}
    if header is not None and shape.words(grid[header]):
        alike = starting_with(grid.openings[header].partition(b"\n")[0])
        found |= {at for at in alike if grid[at].filled == grid[header].filled}
    return sorted(found)
