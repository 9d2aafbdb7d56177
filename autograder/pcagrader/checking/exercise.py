"""What every kind of exercise has in common, and the verdict that its judge gives."""

from __future__ import annotations

import math
import warnings
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from pcagrader.checking.probe import Outcome, Request
from pcagrader.checking.solution import Solution, working_in
from pcagrader.checking.wording import block, code, paragraphs

# Notebooks and `pcalab check` use this seed, so they agree with nbgrader.
HOME_SEED = 0


@dataclass(frozen=True)
class Verdict:
    exercise: str
    score: float
    max: float
    message: str  # Markdown
    mistake: str = ""  # The name of the known mistake, if it is one.
    started: bool = True
    picture: str = ""  # Of a graded figure: a PNG, in base64.
    doubt: str = ""  # Says how the grader's conditions, and not the answer, may have cost a point.

    @property
    def passed(self) -> bool:
        return self.score == self.max


@dataclass(frozen=True, kw_only=True)
class Exercise:
    id: str
    hints: tuple[str, str, str]  # A nudge, the idea, nearly there.
    why: str  # The reasoning that `show_answer` gives with the solution.
    solution: Solution = field(init=False, default_factory=Solution, compare=False, repr=False)

    @property
    def reference(self) -> Any:
        """The function or value that its solution cell defines."""
        return self.solution.answer(self.id)


@dataclass(frozen=True, kw_only=True)
class Written(Exercise):
    """An answer in words, which a person marks: one point for each line of the rubric."""

    rubric: tuple[str, ...]

    @property
    def points(self) -> int:
        return len(self.rubric)

    @property
    def rubric_id(self) -> str:
        return f"{self.id}-rubric"


@dataclass(frozen=True)
class Finding:
    """Whether an answer has one of the properties asked for, and what to say about it."""

    holds: bool
    text: str = ""
    mistake: str = ""


def fault(mistake: str, text: str) -> Finding:
    return Finding(False, f"**{mistake[0].upper()}{mistake[1:]}.** {text}", mistake)


@dataclass(frozen=True, kw_only=True)
class Checked(Exercise, ABC):
    """An exercise that is graded automatically."""

    points: float = 1
    has_inputs: ClassVar[bool] = False  # Whether another seed gives other inputs.

    @property
    def check_id(self) -> str:
        """The `grade_id` of the cell that checks it. The answer cell's is the exercise's own id."""
        return f"{self.id}-check"

    def request(self, seed: int) -> Request:
        """What to do with an answer, to test it on this seed's inputs."""
        with working_in(self.solution.folder):
            return self._request(seed)

    def _request(self, seed: int) -> Request:
        return Request("read")

    def judge(self, outcomes: Sequence[Outcome], seed: int) -> Verdict:
        """The verdict on what the probe found for `request(seed)`."""
        if not any(outcome.started for outcome in outcomes):
            message = "Not started. Replace the `...` with your answer, run that cell, then run this check again."
            return Verdict(self.id, 0.0, float(self.points), message, started=False)
        # Odd results make NumPy warn, and nbgrader gives zero to a cell that writes to stderr.
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"), working_in(self.solution.folder):
            return self._judge(outcomes, seed)

    @abstractmethod
    def _judge(self, outcomes: Sequence[Outcome], seed: int) -> Verdict: ...

    def right(self, *text: str, summary: str = "") -> Verdict:
        headline = f"Correct ({summary})." if summary else "Correct."
        return Verdict(self.id, float(self.points), float(self.points), f"{headline} {paragraphs(*text)}".strip())

    def wrong(self, *text: str, mistake: str = "", met: int = 0, of: int = 1, counting: str = "") -> Verdict:
        """A verdict short of full marks, with credit for `met` out of `of` cases or properties."""
        headline = f"Not yet ({met} of {of} {counting})." if of > 1 else "Not yet."
        score = math.floor(100 * self.points * met / of) / 100
        return Verdict(self.id, score, float(self.points), f"{headline} {paragraphs(*text)}", mistake)

    def on_findings(self, findings: Sequence[Finding]) -> Verdict:
        """A share of the points for each property that holds. Without the first, the rest earn nothing."""
        failed = [finding for finding in findings if not finding.holds]
        if not failed:
            return self.right(" ".join(finding.text for finding in findings if finding.text))
        if not findings[0].holds:
            return self.wrong(failed[0].text, mistake=failed[0].mistake)
        text, met = (finding.text for finding in failed), len(findings) - len(failed)
        return self.wrong(*text, mistake=failed[0].mistake, met=met, of=len(findings), counting="requirements")


def at_line(outcome: Outcome, lead: str = "It returned at this line") -> str:
    return f"{lead}:\n\n{block(outcome.line)}" if outcome.line else ""


def error_text(outcome: Outcome) -> str:
    return paragraphs(f"Your code raised {code(outcome.error)}.", at_line(outcome, "It happened at this line"))


def no_return_text(outcome: Outcome) -> str:
    advice = "Your function **returned nothing**. End it with `return` and the result; printing is not returning."
    return paragraphs(advice, at_line(outcome, "It ended at this line"))
