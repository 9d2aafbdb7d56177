"""What a kernel has run, set beside the notebook as it was last saved."""

from __future__ import annotations

import re
import traceback
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

from pcagrader.checking.source import error_summary
from pcagrader.learner.saved import SavedNotebooks
from pcagrader.reading.copies import Found
from pcagrader.reading.notebook import Cell
from pcagrader.reading.statements import statements


@lru_cache(maxsize=1024)
def names_defined(source: str) -> frozenset[str]:
    """The names that a cell is meant to define. A function with a syntax error still defines only its own."""
    found: set[str] = set()
    for statement in statements(source):
        function = re.match(r"def\s+(\w+)", statement.text) if statement.kind == "unparsed" else None
        found |= {function[1]} if function else statement.binds
    return frozenset(found)


def may_define_anything(source: str) -> bool:
    return any(statement.may_bind_anything for statement in statements(source))


@dataclass(eq=False)
class Step:
    """A code cell, and how its latest run ended. One that was interrupted, or came too early, is still to run."""

    cell: Cell
    state: Literal["to run", "done", "failed"] = "to run"
    made: set[str] = field(default_factory=set)  # The names that have their values from that run.
    error: str = ""
    saved_at: int | None = None  # The notebook's stamp at that run.


@dataclass(frozen=True)
class Outline:
    """The notebook's code cells in order, and the place of the one that is running."""

    steps: list[Step]
    here: int


class History:
    def __init__(self, namespace: dict[str, Any], saved: SavedNotebooks) -> None:
        self.namespace, self.saved, self.course = namespace, saved, saved.course
        self.ever_made: set[str] = set()
        self.sources_at_start: set[str] = set()  # The notebook's code when this kernel first looked at it.
        self._runs: dict[str, Step] = {}  # The latest of each cell, with the latest of all last.
        self._running: Step | None = None
        self._before: dict[str, int] = {}

    @property
    def running_source(self) -> str:
        return self._running.cell.source if self._running else ""

    def begin(self, source: str, cell_id: str | None) -> None:
        cell = Cell(source.replace("\r\n", "\n").strip(), cell_id or "")
        earlier = self._runs.pop(key := cell.tag or cell.source, Step(cell))
        # Run again, `from tools import *` makes the same names, though neither its text nor their values show it.
        again = earlier.made if earlier.cell == cell or may_define_anything(cell.source) else set()
        made = again | names_defined(cell.source)
        self._runs[key] = self._running = Step(cell, "done", made, "", self.saved.saved_at())
        # Not the values themselves, which the cell may want to free.
        self._before = {name: id(value) for name, value in self.namespace.items()}

    def provide(self, values: dict[str, Any]) -> None:
        """Defines those of these names that are not defined, without crediting them to the running cell."""
        for name, value in values.items():
            self._before[name] = id(self.namespace.setdefault(name, value))

    def came_too_early(self) -> None:
        if self._running:
            self._running.state = "to run"

    def end(self, error: BaseException | None) -> set[str]:
        """Notes how the running cell ended, and returns the names that it made."""
        step, self._running = self._running, None
        if step is None:
            return set()
        source = step.cell.source
        rebound = {name for name, value in self.namespace.items() if self._before.get(name) != id(value)}
        reached = _defined_before(error, source) if error else step.made
        step.made = {name for name in rebound | reached if name in self.namespace and not name.startswith("_")}
        self.ever_made |= step.made
        if error:
            step.error = error_summary(error)
            if step.state == "done":
                step.state = "to run" if isinstance(error, KeyboardInterrupt) else "failed"
            # A new answer that failed must not leave the one from some other cell to stand for it.
            meant = (names_defined(source) - step.made) & self.course.exercises.keys()
            for other in self._runs.values():
                other.made -= {name for name in meant if step.cell.replaces(self.course.exercises[name])}
        return step.made

    def notebook(self) -> Found | None:
        found = self.saved.own({run.cell.source for run in self._runs.values()})
        if found and not self.sources_at_start:
            self.sources_at_start = {cell.source.strip() for cell in found.notebook.code}
        return found

    def outline(self) -> Outline:
        """The saved cells, each in the form in which it was last run. Cells not yet saved stand just above here."""
        found = self.notebook()
        steps = [self._step_for(cell) for cell in (found.notebook.code if found else [])]
        saved_at = self.saved.saved_at() if found else None
        # A cell that a later save does not hold has been deleted or changed.
        unsaved = [run for run in self._runs.values() if run not in steps and saved_at in (None, run.saved_at)]
        place = steps.index(self._running) if self._running in steps else len(steps)
        steps[place:place] = unsaved
        return Outline(steps, steps.index(self._running) if self._running in steps else len(steps))

    def has_unsaved_work(self) -> bool:
        """Whether a cell that defines something has been run, since the last save, in a form that was not saved."""
        found, saved_at = self.notebook(), self.saved.saved_at()
        sources = {cell.source.strip() for cell in found.notebook.code} if found else set()
        runs = (run for run in self._runs.values() if saved_at is not None and run.saved_at == saved_at)
        return bool(found) and any(run.cell.source not in sources and names_defined(run.cell.source) for run in runs)

    def _step_for(self, cell: Cell) -> Step:
        alike = [run for run in self._runs.values() if run.cell.source == cell.source.strip()]
        run = self._runs.get(cell.tag)
        if run and (run in alike or run.saved_at == self.saved.saved_at()):
            return run
        return alike[-1] if alike else Step(cell)


def _defined_before(error: BaseException, source: str) -> set[str]:
    """The names defined by the statements that had finished when a cell raised."""
    places = traceback.walk_tb(error.__traceback__)
    line = next((number for frame, number in places if frame.f_code.co_name == "<module>"), 1)
    above = "\n".join(source.splitlines()[: line - 1])
    return {name for statement in statements(source) if statement.text in above for name in statement.binds}
