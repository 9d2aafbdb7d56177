"""What is to be run of a notebook, statement by statement, and what has gone wrong in running it so far."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from pcagrader.checking.exercise import Checked
from pcagrader.reading.notebook import Cell, Notebook
from pcagrader.reading.statements import Statement, needed_for, statements, unparsed
from pcagrader.running.limits import Crashed, Lost
from pcagrader.running.skip_demonstrations import statements_to_run

# A statement, with the number of its cell. Or a name for something else that a worker is asked to do.
Step = tuple[int, Statement] | str


@dataclass
class Script:
    exercises: list[Checked]
    cells: list[Cell]
    statements: list[list[Statement]]  # For each cell.
    modules: dict[str, str]
    files: Mapping[str, Path]  # The unit's data.
    patience: float  # The seconds after which only what the answers need is run.
    seconds_used: float = 0
    lost: dict[Step, Lost] = field(default_factory=dict)
    skipped: set[Step] = field(default_factory=set)
    _crashed_once: set[Step] = field(default_factory=set)

    @classmethod
    def of(cls, notebook: Notebook, patience: float, every_cell: bool) -> Script:
        assert notebook.lesson
        cells = notebook.code_to_judge
        everything = [list(statements(cell.source)) for cell in cells]
        chosen = everything if every_cell else statements_to_run(cells, notebook.lesson)
        return cls(notebook.lesson.checked, cells, chosen, notebook.modules, notebook.lesson.files, patience)

    def last_cell(self, test: Callable[[Cell, Checked], bool], exercise: Checked, otherwise: int = -1) -> int:
        return max((index for index, cell in enumerate(self.cells) if test(cell, exercise)), default=otherwise)

    def needed_by(self, *exercises: Checked) -> set[Statement]:
        return needed_for({each.id for each in exercises}, [each for cell in self.statements for each in cell])

    def lose(self, step: Step, loss: Lost) -> None:
        """Leaves the step out of later attempts. A crash may have been the machine's doing, so it must repeat."""
        if isinstance(loss, Crashed) and step not in self._crashed_once:
            self._crashed_once.add(step)
        else:
            self.lost[step] = loss

    def has_time_for(self, index: int, statement: Statement, seconds_more: float) -> bool:
        """A step that has been skipped stays skipped, so that fresh inputs meet the same code."""
        used = (self.seconds_used + seconds_more) / self.patience
        if used > 1 and statement not in (self._needed if used <= 2 else self._essential):
            self.skipped.add((index, statement))
        return (index, statement) not in self.skipped

    @cached_property
    def _needed(self) -> set[Statement]:
        return self.needed_by(*self.exercises)

    @cached_property
    def _essential(self) -> set[Statement]:
        """The course's setup and each answer's last definition: few enough that the run is sure to end."""
        last = {name: each for cell in self.statements for each in cell for name in each.binds}
        return {*self.statements[0], *(last[each.id] for each in self.exercises if each.id in last)}

    def with_whole_cells(self, indexes: set[int]) -> Script:
        """A script in which an error stops the rest of these cells, as it does in a kernel."""
        merged = [
            [unparsed(self.cells[index].source)] if index in indexes else cell
            for index, cell in enumerate(self.statements)
        ]
        return dataclasses.replace(self, statements=merged, lost=dict(self.lost), skipped=set(self.skipped))
