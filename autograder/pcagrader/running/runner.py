"""Runs a notebook from top to bottom and judges each of its exercises."""

from __future__ import annotations

import base64
import dataclasses
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pcagrader.checking.exercise import HOME_SEED, Checked, Verdict, error_text
from pcagrader.checking.probe import Outcome
from pcagrader.running.needed import cells_to_run
from pcagrader.running.notebook import Cell, Notebook
from pcagrader.running.worker import Lost, Worker, Workers

SECONDS = 20.0
# After this many times the limit for one step, cells that the learner added are no longer run.
_PATIENCE = 10
_LARGEST_PICTURE = 2 * 10**6


@dataclass(frozen=True)
class Runner:
    workers: Workers
    seconds: float = SECONDS
    secret_seed: int | None = None  # Given when grading, which also keeps a picture of each figure.
    every_cell: bool = False

    def run(self, notebook: Notebook, folder: Path = Path()) -> list[Verdict]:
        if not notebook.lesson or not notebook.lesson.checked:
            return []
        cells = notebook.code_to_judge
        sources = [cell.source for cell in cells] if self.every_cell else cells_to_run(cells, notebook.lesson)
        script = _Script(
            notebook.lesson.checked, cells, sources, time.monotonic() + _PATIENCE * self.seconds, notebook.modules
        )
        home = self._play(script, folder, HOME_SEED, {})
        settled = {each.id: home[each.id] for each in script.exercises if not (each.has_inputs and home[each.id].score)}
        if self.secret_seed is None or len(settled) == len(home):
            return list(home.values())
        # In another worker, so that no message or picture that the student sees can carry the secret inputs.
        # It has time to spare for the cells that ran at home, since an answer may need a helper from any of them.
        again = dataclasses.replace(script, deadline=time.monotonic() + 2 * _PATIENCE * self.seconds)
        fresh = self._play(again, folder, self.secret_seed, settled)
        return [_combined(home[name], fresh[name]) for name in home]

    def _play(self, script: _Script, folder: Path, seed: int, settled: dict[str, Verdict]) -> dict[str, Verdict]:
        while True:
            with self.workers.start(folder) as worker:
                attempt = _Attempt(self, script, worker, seed)
                try:
                    return attempt.judge(settled)
                except Lost as loss:
                    script.lost[attempt.step] = str(loss)  # Replay without this step.


def _combined(home: Verdict, fresh: Verdict) -> Verdict:
    # Partial credit shifts a little with the inputs. That luck must not lower the score seen at home.
    if fresh.score >= home.score or (not home.passed and 2 * fresh.score >= home.score):
        return home
    named = f" On those, it matches **{fresh.mistake}**." if fresh.mistake else ""
    message = f"Not yet. Your answer did worse on fresh inputs, of the same kinds as the notebook's own.{named}"
    return dataclasses.replace(home, score=fresh.score, mistake=fresh.mistake, message=message)


@dataclass(frozen=True)
class _Script:
    exercises: list[Checked]
    cells: list[Cell]
    sources: list[str]  # What to run of each cell.
    deadline: float
    modules: dict[str, str]
    lost: dict[str, str] = field(default_factory=dict)  # The steps that have cost a worker, and how.
    too_late: set[int] = field(default_factory=set)  # The cells that the deadline has cut off.


class _Attempt:
    """One pass through a notebook, leaving out the steps that have already cost a worker."""

    def __init__(self, runner: Runner, script: _Script, worker: Worker, seed: int) -> None:
        self._runner, self._script, self._worker, self._seed = runner, script, worker, seed
        self._cells, self._lost = script.cells, script.lost
        self._cell_problems: dict[int, str] = {}
        self.step = ""

    def judge(self, settled: dict[str, Verdict]) -> dict[str, Verdict]:
        """Each exercise's verdict. Those in `settled` are not probed again."""
        exercises = self._script.exercises
        answers = {each.id: self._last(Cell.answers, each, -1) for each in exercises}
        # A deleted check counts as standing straight after its answer.
        checks = {each.id: self._last(Cell.checks, each, answers[each.id]) for each in exercises}
        verdicts: dict[str, Verdict] = {}
        if self._script.modules:
            self._ask("modules", "write_files", self._script.modules)
        for index, source in enumerate(self._script.sources):
            essential = index in answers.values() or self._cells[index].tag == "setup"
            if not essential and time.monotonic() > self._script.deadline:
                self._script.too_late.add(index)
            if source.strip() and index not in self._script.too_late:
                self._run_cell(index, source)
            for exercise in (each for each in exercises if checks[each.id] == index):
                verdicts[exercise.id] = settled.get(exercise.id) or self._probe(exercise, "check")
                if verdicts[exercise.id].passed:
                    self._ask(f"passed {exercise.id}", "mark_passed", exercise.id)
        for exercise in (each for each in exercises if each.id not in settled):
            early = verdicts.get(exercise.id)
            if early and early.passed and self._last(Cell.replaces, exercise, -1) <= checks[exercise.id]:
                continue  # Any later use of its name was for something else.
            if early is None or self._ask(f"later {exercise.id}", "defined_later", exercise.id, early.passed):
                verdicts[exercise.id] = self._probe(exercise, "end")
        return {each.id: settled.get(each.id) or verdicts[each.id] for each in exercises}

    def _last(self, test: Callable[[Cell, Checked], bool], exercise: Checked, otherwise: int) -> int:
        return max((index for index, cell in enumerate(self._cells) if test(cell, exercise)), default=otherwise)

    def _ask(self, step: str, *order: Any) -> Any:
        self.step = step
        return None if step in self._lost else self._worker.ask(list(order), self._runner.seconds)

    def _run_cell(self, index: int, source: str) -> None:
        if failure := self._ask(f"cell {index}", "run", source):
            self._cell_problems[index] = error_text(_outcome(failure))
        elif self.step in self._lost:
            self._cell_problems[index] = f"Your answer's cell {self._lost[self.step]}."

    def _probe(self, exercise: Checked, place: str) -> Verdict:
        seed = self._seed
        request, picture = exercise.request(seed), self._runner.secret_seed is not None and seed == HOME_SEED
        fields = {**vars(request), "picture": picture}
        reply = self._ask(f"probe {exercise.id} at {place} with {seed}", "probe", exercise.id, fields)
        if loss := self._lost.get(self.step):
            self._ask(f"lost {exercise.id}", "note_lost_probe", exercise.id)
            return exercise.wrong(f"Your code {loss}.")
        if reply is None:
            problems = [text for index, text in self._cell_problems.items() if self._cells[index].answers(exercise)]
            return exercise.wrong(problems[-1] if problems else f"The notebook never defines `{exercise.id}`.")
        if not isinstance(reply, list) or len(reply) != len(request.calls):
            raise Lost(_TAMPERED)
        outcomes = [_outcome(item) for item in reply]
        return dataclasses.replace(exercise.judge(outcomes, seed), picture=outcomes[0].picture)


_TAMPERED = "**interfered with the check**"


def _outcome(fields: Any) -> Outcome:
    """What a worker sent, once it is seen to have the right form. The learner's code may have written it."""
    try:
        outcome, blank = Outcome(**fields), vars(Outcome())
        if all(name == "value" or type(value) is type(blank[name]) for name, value in vars(outcome).items()):
            texts: dict[str, Any] = {
                name: value[:1000]
                for name, value in vars(outcome).items()
                if name != "value" and isinstance(value, str)
            }
            picture = base64.b64decode(outcome.picture, validate=True)
            texts["picture"] = (
                outcome.picture if picture.startswith(b"\x89PNG") and len(picture) < _LARGEST_PICTURE else ""
            )
            return dataclasses.replace(
                outcome, outside_names=[str(name)[:80] for name in outcome.outside_names[:10]], **texts
            )
    except (TypeError, ValueError):
        pass
    raise Lost(_TAMPERED)
