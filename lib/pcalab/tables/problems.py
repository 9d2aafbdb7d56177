"""What the reader refuses, and how it says so."""

from __future__ import annotations

from dataclasses import dataclass, field

from pcalab.errors import DataUnavailableError

MOST_BYTES = 200 * 10**6
MOST_LINES = 2_000_000
MOST_COLUMNS = 50_000
MOST_SHEET_CELLS = 5_000_000


class TableError(DataUnavailableError, ValueError):
    """A table could not be read or used. The message gives the cause and the fix."""


@dataclass
class Remarks:
    notes: list[str] = field(default_factory=list)  # Routine: titles, footnotes and the like.
    doubts: list[str] = field(default_factory=list)  # Worth a warning, since the data may be affected.


def require_within(count: int, most: int, what: str) -> None:
    if count > most:
        raise TableError(f"It has more than {most:,} {what}, which is the limit. Save a part of it as a new file.")


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:57]}...")
