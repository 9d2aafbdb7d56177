"""From the bytes of a CSV file to its text. The grader reads rosters with this, so it must not import pandas."""

from __future__ import annotations

import re
from dataclasses import dataclass

from bs4.dammit import UnicodeDammit

_SEPARATOR_LINE = re.compile(r'"?sep=([\t -~])"?[,;\t ]*(?:\r?\n|\r)', re.IGNORECASE)


@dataclass(frozen=True)
class Text:
    body: str
    encoding: str
    preamble: str  # What came before the body: a byte-order mark, and Excel's "sep=" line.
    separator: str | None  # The one that such a line states.


def decode(content: bytes, *expected: str) -> Text:
    """The library goes by a byte-order mark, then tries UTF-8 and the `expected` encodings, and at last guesses."""
    # Given nothing, it would log that it failed.
    decoded = UnicodeDammit(content or b"\n", user_encodings=["utf-8", *expected])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    mark = "\ufeff" if decoded.detector.sniffed_encoding else ""
    if line := _SEPARATOR_LINE.match(text):
        return Text(text[line.end() :], encoding, mark + line[0], line[1])
    return Text(text, encoding, mark, None)
