"""Works out which cells must be run before a name can be trusted, and puts that into words."""

from __future__ import annotations

import ast
import builtins
import contextlib
import inspect
import re
import warnings
from collections.abc import Iterable

import pcagrader
from pcagrader.checking.wording import code, paragraphs
from pcagrader.course import Course
from pcagrader.learner.history import History, Step, may_define_anything, names_defined
from pcagrader.reading.statements import statements

_LONGEST_QUOTE = 70
_COMMAND = re.compile(rf"\s*(({'|'.join(pcagrader.__all__)})\(.*\)\s*)?")


class Needs:
    """What stands between some names and the values that the notebook, as it now reads, would give them.

    A name is lacking if it is undefined, or if the cell that made it has since failed, been changed or been deleted.
    A `thorough` search, made before a score is lowered, also asks for any other cell that may make the difference.
    """

    def __init__(self, history: History, names: Iterable[str], *, thorough: bool = False) -> None:
        outline = history.outline()
        self._history, self._steps, self._here, self._thorough = history, outline.steps, outline.here, thorough
        self._seen: set[tuple[str, int]] = set()
        self._wanted: set[Step] = set()
        self.stale: list[str] = []  # The lacking names that still hold an old value.
        self.sources: list[str] = []  # The statements that the other names have their values from.
        self._holders: set[Step] = set()
        for name in names:
            self._visit(name, self._here)
        used = {step.cell.source.strip() for step in self._holders | self._wanted}
        if thorough and used and used <= history.sources_at_start and (self.failure or not self._wanted):
            # The same code did better before, so it may rest on what no name shows, such as a file or `sys.path`.
            for step in self._steps[: self._here]:
                if (
                    step.state == "to run"
                    and _is_own(step, self._history.course)
                    and not _COMMAND.fullmatch(step.cell.source)
                ):
                    self._want(step)

    @property
    def cells(self) -> list[Step]:
        return [step for step in dict.fromkeys(self._steps) if step in self._wanted]

    @property
    def failure(self) -> Step | None:
        """The first needed cell that failed, if running others first would not help it."""
        return self.cells[0] if self.cells and self.cells[0].state == "failed" else None

    def advice(self) -> str:
        """What to do, in Markdown."""
        if failed := self.failure:
            return paragraphs(
                f"The cell that begins {self._name(failed)} **failed** on its last run, with {code(failed.error)}.",
                word_on_powers(failed.cell.source),
                "Mend it and run it, then run this cell again.",
            )
        if not self.cells:
            return (
                f"{code(self.stale[0])} is left over from code that is no longer in this notebook. "
                "Put that code back and run it, then run this cell again."
            )
        if len(self.cells) == 1:
            what = f"Run the cell that begins {self._name(self.cells[0])}, then run this cell again."
        else:
            what = "Run the cells that begin like this, in order, then run this cell again:\n\n"
            what += "\n".join(f"1. {self._name(step)}" for step in self.cells)
        above = self._steps[: self._here]
        # That command stops at the first error.
        if self._wanted.issubset(above) and all(step.state != "failed" for step in above):
            what += "\n\nOr click on this cell, choose **Run ▸ Run All Above Selected Cell**, and then run it."
        why = "has not been run as it now stands" if self.stale else "has not been run since Python was last started"
        return paragraphs(f"This needs code that {why}.", what)

    def _name(self, step: Step) -> str:
        alike = [each for each in self._steps if _opening(each) == _opening(step)]
        which = f" (number {alike.index(step) + 1} of the {len(alike)} that begin so)" if len(alike) > 1 else ""
        return _opening(step) + which

    def _visit(self, name: str, place: int) -> None:
        """Sees to `name`, as read by the cell at `place`."""
        if (name, place) in self._seen:
            return
        self._seen.add((name, place))
        namespace = self._history.namespace
        if inspect.ismodule(namespace.get(name)):
            return
        holder = next((step for step in reversed(self._steps) if name in step.made), None)
        if name in namespace and (holder or name not in self._history.ever_made):
            self._follow(name, holder, place)
            return
        if name in namespace:
            self.stale.append(name)
        maker = self._maker(name, place)
        # A cell that ran and never defined the name will do the same again, unless it was waiting for an answer.
        if maker and (maker.state != "done" or name in self._history.ever_made or "ready(" in maker.cell.source):
            self._want(maker)

    def _follow(self, name: str, holder: Step | None, place: int) -> None:
        """The name is sound, but what it was made from, or reads when it is called, may not be."""
        self._holders |= {holder} if holder else set()
        for statement in statements(holder.cell.source) if holder else ():
            if name in statement.binds and statement.kind != "import":
                self.sources.append(statement.text)
                for other in statement.reads:
                    self._visit(other, place)
        if self._thorough:
            for step in self._steps[self._steps.index(holder) + 1 if holder else 0 :]:
                if step.state == "to run" and self._is_in_reach(step, place) and _changes(step, name):
                    self._want(step)

    def _maker(self, name: str, place: int) -> Step | None:
        makers = [step for step in self._steps if name in names_defined(step.cell.source)]
        above = [step for step in makers if self._steps.index(step) < place]
        if above or hasattr(builtins, name):
            return above[-1] if above else None
        # A function may use a helper from further down, or one that `import *` brings in.
        below = (step for step in makers if self._steps.index(step) > place and self._is_in_reach(step, self._here))
        unrun = (step for step in self._steps[:place] if step.state == "to run")
        return next(below, None) or next((step for step in unrun if may_define_anything(step.cell.source)), None)

    def _is_in_reach(self, step: Step, place: int) -> bool:
        """Whether a cell is above `place`, or is the learner's own."""
        return step.cell.tag != "setup" and (self._steps.index(step) < place or _is_own(step, self._history.course))

    def _want(self, step: Step) -> None:
        if step not in self._wanted and (place := self._steps.index(step)) != self._here:
            self._wanted.add(step)
            for name in names_needed(step.cell.source, self._history.course):
                self._visit(name, place)


def names_needed(source: str, course: Course) -> list[str]:
    """The names that a cell takes from other cells. An exercise's id in quotes counts, since `ready` waits for it."""
    needed = {word for word in re.findall(r"""["'](\w+)["']""", source) if word in course.exercises}
    defined: set[str] = set()
    for statement in statements(source):
        # `X = X - mean` needs an X. A loop or a function that defines a name and then reads it does not.
        is_block = statement.text.partition("\n")[0].partition("#")[0].rstrip().endswith(":")
        needed |= statement.reads - defined - (statement.binds if is_block or statement.kind == "unparsed" else set())
        defined |= statement.binds
    return sorted(needed)


def word_on_powers(*sources: str) -> str:
    for source in sources:
        with contextlib.suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings(action="ignore"):
            if any(isinstance(node, ast.BitXor) for node in ast.walk(ast.parse(source))):
                return "In Python, `^` does not raise to a power. Write `**`, as in `0.5**2`."
    return ""


def _is_own(step: Step, course: Course) -> bool:
    """Whether the learner added this cell, or changed one that is not an answer."""
    return not step.cell.is_as_built and step.cell.tag not in course.exercises


def _changes(step: Step, name: str) -> bool:
    return any(name in each.binds | each.touches and each.kind != "import" for each in statements(step.cell.source))


def _opening(step: Step) -> str:
    line = step.cell.source.strip().partition("\n")[0].partition("  #")[0]
    return code(line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}…")
