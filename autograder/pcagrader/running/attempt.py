"""One pass through a notebook in one worker, leaving out the steps that have already cost a worker."""

from __future__ import annotations

import dataclasses
from typing import Any

from pcagrader.checking.exercise import Checked, Verdict, at_line
from pcagrader.checking.probe import Outcome
from pcagrader.checking.wording import code, paragraphs
from pcagrader.reading.notebook import Cell
from pcagrader.reading.statements import Statement
from pcagrader.running.replies import Reply, read_replies, read_reply
from pcagrader.running.script import Script, Step
from pcagrader.running.worker import Worker


@dataclasses.dataclass(frozen=True)
class Trouble:
    failure: str = ""  # Finishes the sentence "Your code …". Empty if the step got to its end all the same.
    line: str = ""
    obstacle: str = ""  # A key of OBSTACLES.
    error: str = ""  # What the obstacle gave rise to.


class Attempt:
    def __init__(self, script: Script, worker: Worker, seed: int, seconds: float, pictures: bool) -> None:
        self.script, self._worker, self._seed, self._seconds, self._pictures = script, worker, seed, seconds, pictures
        self.step: Step = ""
        self.verdicts: dict[str, Verdict] = {}
        self._troubles: dict[tuple[int, Statement], Trouble] = {}
        self._probe_troubles: dict[str, Trouble] = {}

    def judge(self, settled: dict[str, Verdict]) -> None:
        """Fills in `verdicts`. The exercises in `settled` are not probed again."""
        script, verdicts = self.script, self.verdicts
        # A deleted check counts as standing straight after its answer.
        checks = {
            each.id: script.last_cell(Cell.checks, each, script.last_cell(Cell.answers, each))
            for each in script.exercises
        }
        if script.modules:
            self._ask("modules", "write_files", script.modules)
        for index, cell in enumerate(script.statements):
            for statement in cell:
                self._run(index, statement, ends_cell=statement is cell[-1])
            for exercise in (each for each in script.exercises if checks[each.id] == index):
                verdicts[exercise.id] = settled.get(exercise.id) or self._probe(exercise, "check")
                if verdicts[exercise.id].passed:
                    self._ask(f"passed {exercise.id}", "mark_passed", exercise.id)
        for exercise in (each for each in script.exercises if each.id not in settled):
            early = verdicts.get(exercise.id)
            if early and early.passed and script.last_cell(Cell.replaces, exercise) <= checks[exercise.id]:
                continue  # Any later use of its name was for something else.
            if early is None or self._ask(f"later {exercise.id}", "defined_later", exercise.id, early.passed):
                verdicts[exercise.id] = self._probe(exercise, "end")
        verdicts.update(settled)

    def obstacle_to(self, exercise: Checked) -> Trouble | None:
        """The first obstacle that this answer, or a statement that it needs, has met."""
        troubles = [*self._troubles_of(exercise).values(), self._probe_troubles.get(exercise.id, Trouble())]
        return next((trouble for trouble in troubles if trouble.obstacle), None)

    def overrun_cells(self) -> dict[str, set[int]]:
        """For each answer that fell short, the cells that it needs and that a kernel would have left at an error."""
        stopped = {
            index
            for (index, statement), trouble in self._troubles.items()
            if trouble.failure and (index, statement) not in self.script.lost and len(self.script.statements[index]) > 1
            if statement.kind == "unparsed" or statement is not self.script.statements[index][-1]
        }
        short = (each for each in self.script.exercises if stopped and not self.verdicts[each.id].passed)
        needs = {each.id: self.script.needed_by(each) for each in short}
        cells = {
            name: {index for index in stopped if needed.intersection(self.script.statements[index])}
            for name, needed in needs.items()
        }
        return {name: indexes for name, indexes in cells.items() if indexes}

    def _troubles_of(self, exercise: Checked) -> dict[Statement, Trouble]:
        needed = self.script.needed_by(exercise) if self._troubles else set()
        return {
            statement: trouble
            for (index, statement), trouble in self._troubles.items()
            # A slip in the answer's cell may be a part of the answer that has come loose.
            if statement in needed or (_is_slip(trouble) and self.script.cells[index].answers(exercise))
        }

    def _ask(self, step: Step, *order: Any) -> Any:
        self.step = step
        return None if step in self.script.lost else self._worker.ask(list(order), self._seconds)

    def _run(self, index: int, statement: Statement, ends_cell: bool) -> None:
        step = index, statement
        if not self.script.has_time_for(index, statement, self._worker.seconds_used):
            self._troubles[step] = Trouble(obstacle="time")
        elif reply := self._ask(step, "run", statement.text, ends_cell):
            self._troubles[step] = _trouble(read_reply(reply, self._worker.without_paths))
        elif loss := self.script.lost.get(step):
            self._troubles[step] = Trouble(str(loss), statement.text.partition("\n")[0][:200], loss.obstacle)

    def _probe(self, exercise: Checked, place: str) -> Verdict:
        request = dataclasses.replace(exercise.request(self._seed), picture=self._pictures)
        reply = self._ask(f"probe {exercise.id} at {place} with {self._seed}", "probe", exercise.id, vars(request))
        if loss := self.script.lost.get(self.step):
            self._ask(f"lost {exercise.id}", "note_lost_probe", exercise.id)
            self._probe_troubles[exercise.id] = Trouble(obstacle=loss.obstacle)
            return exercise.wrong(f"Your code {loss}.")
        if reply is None:
            cells = self.script.cells
            in_its_cell = [trouble for (index, _), trouble in self._troubles.items() if cells[index].answers(exercise)]
            failure = _first_failure("Your code", [*self._setbacks(exercise), *in_its_cell])
            return exercise.wrong(failure or f"The notebook never defines `{exercise.id}`.")
        outcomes = read_replies(reply, len(request.calls), self._worker.without_paths)
        self._probe_troubles[exercise.id] = _trouble(next((each for each in outcomes if each.obstacle), Reply()))
        verdict = dataclasses.replace(exercise.judge(outcomes, self._seed), picture=outcomes[0].picture)
        if verdict.passed:
            return verdict
        earlier = _first_failure("Before that, a line that your answer needs", self._setbacks(exercise))
        return dataclasses.replace(verdict, message=paragraphs(verdict.message, earlier))

    def _setbacks(self, exercise: Checked) -> list[Trouble]:
        """The troubles of the statements that should have set something for this answer."""
        troubles = self._troubles_of(exercise).items()
        return [trouble for each, trouble in troubles if each.binds or each.may_bind_anything or _is_slip(trouble)]


def _first_failure(subject: str, troubles: list[Trouble]) -> str:
    first = next((trouble for trouble in troubles if trouble.failure), None)
    if first is None:
        return ""
    return paragraphs(f"{subject} {first.failure}.", at_line(Outcome(line=first.line), "It happened at this line"))


def _trouble(outcome: Reply) -> Trouble:
    failure = f"raised {code(outcome.error)}" if outcome.error else ""
    return Trouble(failure, outcome.line, outcome.obstacle, outcome.obstacle_error or outcome.error)


def _is_slip(trouble: Trouble) -> bool:
    return trouble.error.startswith(("SyntaxError", "IndentationError", "TabError"))
