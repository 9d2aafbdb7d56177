"""Leaves out the lesson's own demonstrations, where nothing that the learner wrote depends on them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from pcagrader.course import Lesson
from pcagrader.reading.notebook import Cell, as_shipped
from pcagrader.reading.statements import Statement, needed_for, statements

# With any of these, what a cell depends on cannot be read off its text.
_UNREADABLE = {"globals", "locals", "vars", "eval", "exec", "get_ipython", "__main__", "In", "Out", "_", "__"}


def statements_to_run(cells: Sequence[Cell], lesson: Lesson) -> list[list[Statement]]:
    """For each cell, all that the learner wrote, and the demonstrations that it depends on."""
    parsed = [list(statements(cell.source)) for cell in cells]
    optional = _demonstrations(lesson)
    everything = [statement for cell in parsed for statement in cell]
    own = {statement for statement in everything if statement.text not in optional}
    if any(statement.reads & _UNREADABLE for statement in own):
        return parsed
    stateful = _stateful_functions(everything)
    kept = own | {statement for statement in everything if statement.reads & stateful}
    while True:
        kept |= needed_for({name for statement in kept for name in statement.reads}, everything)
        # A demonstration may follow from the lines above it in unseen ways, as when they share a random generator.
        above = {each for cell in parsed for each in _up_to_last(cell, kept, own) if each.kind != "import"}
        if above <= kept:
            return [[each for each in cell if each in kept] for cell in parsed]
        kept |= above


def _up_to_last(cell: Sequence[Statement], kept: set[Statement], own: set[Statement]) -> Sequence[Statement]:
    return cell[: max((index for index, each in enumerate(cell) if each in kept and each not in own), default=0)]


def _stateful_functions(everything: list[Statement]) -> set[str]:
    """Functions that use the notebook's variables, so that calling one may change a later result."""
    state = {name for statement in everything if statement.kind == "other" for name in statement.binds}
    found: set[str] = set()
    while True:
        users = (each for each in everything if each.sets_globals or each.reads_when_called & (state | found))
        more = {name for statement in users for name in statement.binds}
        if more <= found:
            return found
        found |= more


@cache
def _demonstrations(lesson: Lesson) -> set[str]:
    found = set()
    for cell in as_shipped(lesson).code:
        for statement in statements(cell.source):
            is_answer, sets_style = cell.tag in statement.binds, cell.tag == "setup" and not statement.binds
            if not is_answer and not sets_style:
                found.add(statement.text)
    return found
