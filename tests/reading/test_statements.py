"""Splitting a cell into statements."""

from hypothesis import given, settings
from hypothesis import strategies as st

from pcagrader.reading.statements import statements

LINES = [
    "x = 1",
    "def f(x):",
    "    return x",
    "%time y = x",
    "z = !ls",
    "(",
    ")",
    "'''",
    "@f",
    "else:",
    "if x:",
    "",
    "x?",
]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(LINES), max_size=12))
def test_splitting_a_cell_loses_no_line_and_keeps_their_order(lines):
    split = "\n".join(each.text for each in statements("\n".join(lines)))
    assert list(filter(None, split.split("\n"))) == list(filter(None, lines))
