"""Functions for which the route is the exercise: right numbers are not enough."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pcagrader.checking.exercise import Finding, Verdict
from pcagrader.checking.functions import Function
from pcagrader.checking.probe import Outcome, Request
from pcagrader.checking.wording import paragraphs

Call = tuple[tuple[Any, ...], Outcome]  # The arguments, and what happened.


@dataclass(frozen=True, kw_only=True)
class Routed(Function):
    # Takes every call, and gives a fault only if another route was seen. One that cannot be seen is trusted.
    wrong_route: Callable[[list[Call]], Finding | None]
    # Arguments that start with a table of `source.LONG_SIDE` rows or columns. Their results are not judged.
    long_calls: Callable[[], list[tuple[Any, ...]]] = list
    share_off_route: float = 0  # The share of the points that right numbers earn by themselves.

    def _request(self, seed: int) -> Request:
        return Request("call", [*super()._request(seed).calls, *self.long_calls()])

    def _judge(self, outcomes: Sequence[Outcome], seed: int) -> Verdict:
        verdict = super()._judge(outcomes[: len(super()._request(seed).calls)], seed)
        found = self.wrong_route(list(zip(self.request(seed).calls, outcomes, strict=True)))
        if found is None or not verdict.score:
            return verdict
        most = round(float(self.points * self.share_off_route), 2)
        if verdict.passed:
            verdict = self.wrong("Your numbers are right, but the route is part of the task.", mistake=found.mistake)
            return replace(verdict, score=most, message=paragraphs(verdict.message, found.text))
        return replace(verdict, score=min(verdict.score, most), message=paragraphs(verdict.message, found.text))
