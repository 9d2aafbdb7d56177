"""From a file to a DataFrame."""

from __future__ import annotations

import math
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from pcalab.tables import sheets
from pcalab.tables.cells import any_value
from pcalab.tables.columns import Column, is_plainly_text, tidy_text
from pcalab.tables.delimited import DelimitedFile
from pcalab.tables.layout import find_layout
from pcalab.tables.problems import MOST_BYTES, Remarks, TableError, require_within

_GAP_CODES = (-999, -9999, -999.9, -99.99)


def read_table(
    path: str | Path,
    *,
    sheet: str | None = None,
    header_line: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    missing: str | Sequence[str | float] = (),
    text: str | Sequence[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV or Excel file. The options are for when a message asks for one.

    sheet: the name of an Excel sheet.
    header_line: the line with the column names, counted from 1, or 0 if there is none.
    separator, decimal, encoding: how the file is written, such as ";", "," and "cp1251".
    missing: more values that stand for a gap, such as ["<LOD", -999].
    text: the names of columns to keep as text.

    Lines that were left out, such as titles and footnotes, are listed in the result's `attrs["notes"]`.
    """
    if decimal not in (None, ".", ","):
        raise TableError(f'decimal must be "." or ",", not {decimal!r}.')
    if separator is not None and (len(separator) != 1 or separator in '"\r\n' or not separator.isascii()):
        raise TableError(f'separator must be one character, such as ";" or "\\t", not {separator!r}.')
    file, remarks, gaps, as_text = Path(path).expanduser(), Remarks(), _listed(missing), _listed(text)
    try:
        content = _content(file)
        source = (
            sheets.read_sheet(content, sheet, remarks)
            if sheets.is_workbook(content)
            else DelimitedFile(content, encoding, separator, remarks)
        )
        layout = find_layout(source.grid, header_line, remarks)
        given, lines = layout.header.cells if layout.header else [], source.grid.lines[layout.body]
        if isinstance(source, DelimitedFile):
            is_guessed, separator = separator is None and header_line is None, source.separator
            given = source.line_up(layout, is_guessed, remarks)
            width = max(source.grid.fields[layout.body].max(), *(row.fields for row in layout.sample))
            names = _names(given, width, as_text)
            table, seen = source.parse(layout, names, as_text, decimal)
        else:
            names = _names(given, source.grid.fields[0], as_text)
            table, seen = source.parse(layout.body, names, as_text), set()
        kinds = zip(names, table.dtypes.tolist(), strict=True)
        rest = {name: np.asarray(table[name].array) for name, kind in kinds if kind.kind not in "iufb"}
        unsure = [name for name in rest if name not in as_text and not is_plainly_text(rest[name])]
        columns = [Column(name, rest[name], lines, gaps) for name in unsure]
        likely = {decimal} if decimal else seen.union(*(each.marks for each in columns if len(each.marks) == 1))
        numbers = {each.name: each.as_numbers(likely, separator == ",", remarks) for each in columns}
    except (TableError, pd.errors.ParserError) as error:
        raise TableError(f"Could not read {file.name}. {error}") from None
    for name, cells in rest.items():
        if (settled := numbers.get(name)) is not None or (settled := tidy_text(cells, gaps)) is not None:
            table[name] = settled
    if codes := [code for gap in gaps if (code := any_value(gap)) is not None]:
        table = table.mask(table.isin(codes))
    table = _without_margins(table, names, given)
    if source.mentions("-99"):
        remarks.doubts += _gap_codes(table.select_dtypes("number"))
    if _ends_in_sums(table, [names[at] for at in sorted(layout.numeric) if at < len(names)]):
        remarks.doubts.append(f"Line {lines[-1]} is the sum of the rows above it. If it is a total, delete it.")
    table.attrs["notes"] = remarks.notes + remarks.doubts
    for doubt in remarks.doubts[:10]:
        warnings.warn(f"{file.name}: {doubt}", stacklevel=3)
    return table


def _gap_codes(table: pd.DataFrame) -> list[str]:
    """Doubts about numbers that were read as they stand, but may not be measurements."""
    values, doubts = table.to_numpy(float), []
    for code in _GAP_CODES:
        columns = np.flatnonzero((values == code).any(axis=0)).tolist()
        if alone := [at for at in columns if not ((values[:, at] < code / 2) & (values[:, at] != code)).any()]:
            doubts.append(f"Column {table.columns[alone[0]]!r} holds {code}. If that is a gap, pass missing=[{code}].")
    return doubts


def _ends_in_sums(table: pd.DataFrame, numeric: Sequence[str]) -> bool:
    sums = 0
    for values in (table[name].to_numpy() for name in numeric if name in table):
        if values.dtype.kind in "iuf" and not math.isnan(last := values[-1]):
            above = values[:-1][np.isfinite(values[:-1])]
            if not math.isclose(above.sum(), last, rel_tol=1e-3) or np.count_nonzero(above) < 3:
                return False
            sums += last != 0
    return sums > 1


def _listed(option: str | float | Sequence[str | float]) -> list[str]:
    return [str(option)] if isinstance(option, str | int | float) else [str(item) for item in option]


def _content(file: Path) -> bytes:
    try:
        if not file.is_file():
            raise TableError(
                f"There is no file at {file.absolute()}. Check the spelling, and put the file in the notebook's "
                "folder or give its full path."
            )
        require_within(file.stat().st_size, MOST_BYTES, "bytes")
        return file.read_bytes()
    except OSError as error:
        raise TableError(f"{error.strerror}. If another program has it open, close it there.") from None


def _names(given: Sequence[str], width: int, wanted: Sequence[str]) -> list[str]:
    """A different name for every column."""
    given = [" ".join(name.split()) for name in given] + [""] * (width - len(given))
    names: dict[str, None] = {}
    taken = set(given)
    for position, name in enumerate(given, 1):
        unique = name or f"column {position}"
        while unique in names or (unique != name and unique in taken):
            unique = f"{unique} ({position})"
        names[unique] = None
    if unknown := [name for name in wanted if name not in names]:
        raise TableError(f"text= names {unknown}, but its columns are {list(names)[:30]}.")
    return list(names)


def _without_margins(table: pd.DataFrame, names: list[str], given: Sequence[str]) -> pd.DataFrame:
    """Drops the columns to the left and right that have no name and no values."""

    def is_used(at: int) -> bool:
        return any(given[at : at + 1]) or bool(table[names[at]].notna().any())

    left = next(filter(is_used, range(len(names))), 0)
    right = next(filter(is_used, reversed(range(len(names)))), 0) + 1
    return table if right - left == len(names) else table.iloc[:, left:right]
