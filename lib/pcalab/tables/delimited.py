"""CSV and TSV files. pandas parses the body, once its rows have been told from the lines around them."""

from __future__ import annotations

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain

import numpy as np
import pandas as pd

from pcalab.tables.cells import CODE, GAPS, GAPS_ANYWHERE, INITIALS, NUMBER, certain_marks
from pcalab.tables.grid import OPENING, Grid
from pcalab.tables.layout import Layout
from pcalab.tables.problems import MOST_COLUMNS, MOST_LINES, Remarks, TableError, quoted, require_within
from pcalab.tables.text import decode

_NEWLINE, _QUOTE, _ZERO = b'\n"0'
_NOTHING = "\x1f"  # As a separator or a decimal mark, it matches nothing.
_TRUTHS = ("true", "false")
_RAGGED_TABS = ' If several tabs in a row count as one, pass separator=" ".'
_NOT_A_TABLE = re.compile(rb'\s*(<[?!a-zA-Z][^,;\t\n]*[>\n]|<!DOCTYPE|<\?xml|\[\s*[{\[]|\{\s*"|%PDF)')
_EUROSTAT = re.compile(rb"[\w,]+\\(TIME_PERIOD|time)\t")
_EUROSTAT_FLAGS = re.compile(rb"(?<=[\d:]) [a-z@C]{1,4}(?=[\t\n]|$)")


class DelimitedFile:
    def __init__(self, content: bytes, encoding: str | None, separator: str | None, remarks: Remarks) -> None:
        text, stated = _plain_text(content, encoding, remarks)
        self.separator = separator or stated or _likely_separator(text)
        if self.separator == " ":  # Any run of spaces and tabs becomes one space, except inside quotes.
            text = re.sub(rb'("[^"\n]*")|(?<![^\n])[ \t]+|[ \t]+(?=\n)|( ) *', rb"\1\2", text.replace(b"\t", b" "))
        self._text, self._bytes = text, np.frombuffer(text + bytes(OPENING), np.uint8)
        self.grid = self._find_rows(remarks)

    def _records(self, lines: Iterable[str], strict: bool = False) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=strict)

    def _find_rows(self, remarks: Remarks) -> Grid:
        text, marks = self._text, f'{self.separator}"\n'.encode()
        # Separators, quotes and line ends alone shape a file. Without its quoted cells, they count each line's fields.
        shaping = text.translate(None, bytes(range(256)).translate(None, marks))
        outline = np.frombuffer(re.sub(rb'"[^"\n]*"', b"", shaping.replace(b'""', b"")), np.uint8)
        require_within(int(np.count_nonzero(outline == _NEWLINE)), MOST_LINES, "lines")
        (breaks,) = (outline == _NEWLINE).nonzero()
        fields = breaks - np.concatenate(([-1], breaks[:-1]))
        require_within(fields.max(), MOST_COLUMNS, "columns")
        ends = (self._bytes == _NEWLINE).nonzero()[0] + 1
        starts = np.concatenate(([0], ends[:-1]))

        padding = marks + " \t\u00a0".encode()
        inside = starts + (self._bytes[starts] == _QUOTE)
        is_blank = np.bincount(list(padding), minlength=256).astype(bool)[self._bytes[inside]]
        for index in is_blank.nonzero()[0].tolist():
            is_blank[index] = not text[starts[index] : ends[index]].strip(padding)
        is_row = ~is_blank
        # An unpaired quote is an inch mark, a slip, or the start of a cell of several lines.
        last = -1
        for index in breaks.searchsorted((outline == _QUOTE).nonzero()[0]).tolist():
            if index > last:
                lines = (text[starts[at] : ends[at]].decode() for at in range(index, len(ends)))
                fields[index], height = self._measure(lines, index + 1, remarks)
                last = index + height - 1
                is_row[index] |= height > 1
                ends[index], is_row[index + 1 : last + 1], is_blank[index : last + 1] = ends[last], False, False

        (rows,) = is_row.nonzero()
        self._starts, self._ends = starts[rows], ends[rows]
        openings = np.ndarray(len(text) + 1, f"S{OPENING}", self._bytes, strides=(1,))[inside[rows]]
        return Grid(rows + 1, fields[rows], is_blank[rows - 1] & (rows > 0), openings, self._split)

    def _measure(self, lines: Iterator[str], line: int, remarks: Remarks) -> tuple[int, int]:
        """How many cells and how many lines the row at the start of `lines` has."""
        first = next(lines)
        try:
            if len(alone := list(self._records([first, ""]))) == 2:  # An open quote would swallow the second line.
                return len(alone[0]), 1
            cells = next(self._records(chain([first], lines), strict=True))
        except csv.Error:
            raise TableError(
                f'Line {line} ({quoted(first.strip())}) has a quote that is not closed. Close or remove the ".'
            ) from None
        parts = self.separator.join(cells).split("\n")
        if len(cells) > 1 and all(part.count(self.separator) >= len(cells) - 1 for part in parts):
            remarks.doubts.append(
                f"Quotes join lines {line} to {line + len(parts) - 1} into one row. If they are separate rows, remove "
                "the quotes."
            )
        return len(cells), len(parts)

    def _written(self, index: int) -> str:
        return self._text[self._starts[index] : self._ends[index] - 1].decode()

    def _split(self, index: int) -> list[str]:
        try:
            return next(self._records([self._written(index)]))
        except csv.Error:
            raise TableError(
                f"Line {self.grid.lines[index]} has a cell of over {csv.field_size_limit():,} characters."
            ) from None

    def line_up(self, layout: Layout, is_guessed: bool, remarks: Remarks) -> list[str]:
        """The header's cells, each above its column. A row of another length may have values under the wrong names."""
        grid, header, body = self.grid, layout.header, layout.body
        top, sample, fields = header or grid[body[0]], layout.sample, grid.fields[body]
        names, fewest, by_comma = header.cells if header else [], fields.min(), self.separator == ","
        is_wider = fewest == fields.max() == len(names) + 1 and any(row.reach > len(names) for row in sample)
        if header and is_wider and (not by_comma or self._written(body[0]).startswith('"')):
            return ["", *names]  # R gives the column of row names no name.
        if names[:1] == ["#"] and self.separator == " " and len(names) == fields[0] + 1:
            names = names[1:]  # NumPy writes the names as a comment.
        may_be_halves = is_guessed and by_comma and not header and body[0] and not grid.after_blank[body[0]]
        if may_be_halves and all(NUMBER.fullmatch(",".join(row.cells)) for row in sample):
            raise TableError(
                f"Line {top.line} ({quoted(self._written(body[0]))}) could be one number or two. For one column with "
                'decimal commas, pass separator=";". For two columns, pass separator=",".'
            )
        if top.fields == 1 and any(top.first.count(mark) == sample[-1].first.count(mark) > 1 for mark in ",;"):
            remarks.doubts.append(f"Each line is one cell, like {top}. If that should be several, remove its quotes.")
        reach = top.reach - (len(header.cells) - len(names) if header else 0)
        width = reach if reach == fewest else len(names) or max(top.fields, fields[len(body) // 2])
        for index in body[fields > width]:
            if any(map(str.strip, self._split(index)[width:])):
                raise TableError(
                    f"Line {grid[index].line} ({quoted(self._written(index))}) has {grid[index].reach} cells, but line "
                    f"{top.line} has {reach}. Put quotes round any cell that holds {self.separator!r}, or name the "
                    "extra column. If the names are on another line, pass header_line=."
                    + (_RAGGED_TABS if "\t\t" in self._written(index) else "")
                )
        if short := [index for index in body[fields < reach] if len(self._split(index)) < reach]:
            row = grid[short[0]]
            remarks.doubts.append(
                f"Line {row.line} ({quoted(self._written(short[0]))}) has {row.fields} of {reach} cells. Short lines "
                f"({len(short)} in all) were read as ending in gaps. If a gap lies earlier, add its separator."
            )
        return names

    def parse(
        self, layout: Layout, names: list[str], as_text: Collection[str], decimal: str | None
    ) -> tuple[pd.DataFrame, set[str]]:
        """The body, with plain numbers parsed and the rest left as text, and the decimal marks seen for certain."""
        padded = (row.cells + [""] * (len(names) - row.fields) for row in layout.sample)
        samples = dict(zip(names, zip(*padded, strict=False), strict=False))
        numeric = {names[column] for column in layout.numeric if column < len(names)}
        among_numbers = set(chain.from_iterable(map(samples.__getitem__, numeric)))
        seen = certain_marks(among_numbers)
        likely = seen or ({"."} if self.separator == "," else set())
        gaps = {"", "NA", *(cell for cell in among_numbers if cell.lower() in GAPS)}

        # pandas would take 02134 for 2134, TRUE for True, and Namibia's NA or a category "none" for a gap.
        verbatim = {name for name, cells in samples.items() if all(cell.isdigit() or cell in gaps for cell in cells)}
        if verbatim and not self._has_leading_zeros():
            verbatim = {name for name in verbatim if any(map(CODE.fullmatch, samples[name]))}
        has_rare_gaps = not GAPS_ANYWHERE.issuperset(map(str.lower, gaps))
        for name in samples.keys() - numeric:
            if has_rare_gaps or any(INITIALS.fullmatch(cell) or cell.lower() in _TRUTHS for cell in samples[name]):
                verbatim.add(name)

        starts, ends = self._starts[layout.body], self._ends[layout.body]
        (jumps,) = (starts[1:] != ends[:-1]).nonzero()
        runs = zip([starts[0], *starts[jumps + 1]], [*ends[jumps], ends[-1]], strict=True)
        body = b"".join(memoryview(self._text)[start:end] for start, end in runs)
        # A column of numbers with a word far down it comes back mixed, and is dealt with like any other.
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            table = pd.read_csv(
                io.BytesIO(body),
                sep=self.separator,
                names=names,
                decimal=decimal or (min(likely) if len(likely) == 1 else _NOTHING),
                converters=dict.fromkeys(
                    [*verbatim, *as_text], " ".__add__
                ),  # After a space, no cell is taken for a gap.
                na_values=list(gaps),
                keep_default_na=False,
                skipinitialspace=b'"' in body and b' "' in body,  # It is slow, and only a quote needs it.
                skip_blank_lines=False,
            )
        return table, seen

    def mentions(self, text: str) -> bool:
        return self._text.rfind(text.encode()) >= 0  # Backwards is quicker, since few bytes are a minus sign.

    def _has_leading_zeros(self) -> bool:
        """Whether any cell starts like 012. One such cell makes its whole column a column of codes."""
        before = self._bytes[:-1]
        (at,) = (((before <= _QUOTE) | (before == ord(self.separator))) & (self._bytes[1:] == _ZERO)).nonzero()
        return bool(((self._bytes[at + 2] - _ZERO < 10) & (self._bytes[at + 3] - _ZERO < 10)).any())


def _plain_text(content: bytes, encoding: str | None, remarks: Remarks) -> tuple[bytes, str | None]:
    """In UTF-8, with each line ending in a newline. Also the separator, if the file states one."""
    advice = 'save it as CSV UTF-8, or name its encoding, as in encoding="cp1251".'
    try:
        decoded = decode(content.decode(encoding).encode() if encoding else content, "cp1252")
    except (LookupError, UnicodeError):
        raise TableError(f"It is not text in {encoding}. Please {advice}") from None
    if decoded.encoding != "utf-8":
        remarks.notes.append(f"Read as {decoded.encoding} text. If any letters look wrong, {advice}")
    text = decoded.body.encode().removesuffix(b"\x1a")  # DOS ended its files so.
    if b"\0" in text:
        raise TableError('It is a binary file, or else UTF-16 with no byte-order mark: pass encoding="utf-16-le".')
    if _NOT_A_TABLE.match(text[:200]):
        raise TableError("It looks like a web page, XML, JSON or PDF. Export the table itself as CSV or Excel.")
    if b"\r" in text:
        text = re.sub(rb"\r(?!\r?\n)", b"\n", text).replace(b"\r", b"")
    if _EUROSTAT.match(text) and (bare := _EUROSTAT_FLAGS.sub(b"", text)) != text:
        remarks.notes.append("Dropped Eurostat's flags, such as the p of a provisional value.")
        text = bare
    if decoded.separator:
        text = b"\n" + text  # In place of the line that states it, so that the others keep their numbers.
    return text if text.endswith(b"\n") else text + b"\n", decoded.separator


def _likely_separator(text: bytes) -> str:
    """The one that splits most lines evenly. `csv.Sniffer` is misled by titles and by decimal commas."""
    starts = {text.rfind(b"\n", 0, len(text) * step // 16) + 1 for step in range(17)}
    spread = b"\n".join(text[start : start + 2000].partition(b"\n")[0] for start in sorted(starts))
    sample = re.sub(r'"[^"\n]*"', "x", spread.decode(errors="ignore"))
    lines = list(filter(str.strip, sample.split("\n")))

    def merit(separator: str) -> tuple[int, int]:
        rows = [line.split(separator) for line in lines if separator in line]
        # A wrong separator leaves the right one inside the cells, where it spoils the numbers.
        numbers = sum(any(map(NUMBER.fullmatch, map(str.strip, cells[1:-1] or cells))) for cells in rows)
        spoiled = sum(bool(re.search(r"[\t;|]\s*[-\d]", "x".join(cells))) for cells in rows)
        return len(rows) + numbers - spoiled, max(Counter(map(len, rows)).values(), default=0)

    # The comma comes last: a file of semicolons and decimal commas splits evenly on both.
    merits = {separator: merit(separator) for separator in "\t;|," if separator in sample}
    best = max(merits, key=merits.__getitem__, default=_NOTHING)
    score, evenness = merits.get(best, (0, 0))
    if "  " in sample and 2 * sum(bool(re.search(r"\d {2,}[-.\d]+ {2,}[-.\d]", line)) for line in lines) > len(lines):
        return " "  # Columns lined up with spaces may have a tab among them.
    if 2 * score > len(lines):
        return best
    spaced = sum(sum(bool(NUMBER.fullmatch(cell)) for cell in line.split()) > 1 for line in lines)
    if 2 * spaced >= len(lines) and not all(NUMBER.fullmatch(line.strip()) for line in lines[1:]):
        return " "
    return best if evenness > 1 else _NOTHING
