"""The class report: how a unit went, and what to teach again."""

from __future__ import annotations

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, TypedDict

from pcagrader.grading.assignment import Assignment
from pcagrader.grading.mark_sheet import MarkSheet, Standing
from pcagrader.grading.pages import render

_SHOWN, _BANDS = 8, 10


class Outcomes(TypedDict):
    """What the report needs of one student's unit. It is stored, so that the report reads no notebook."""

    shares: dict[str, float]  # Of each checked exercise's points.
    untouched: list[str]
    mistakes: dict[str, str]


def outcomes(sheet: MarkSheet) -> Outcomes:
    judged = [(answer, answer.verdict) for answer in sheet.answers if answer.verdict and answer.max]
    return Outcomes(
        shares={verdict.exercise: round((answer.score or 0) / answer.max, 4) for answer, verdict in judged},
        untouched=[verdict.exercise for _, verdict in judged if not verdict.started],
        mistakes={verdict.exercise: verdict.mistake.replace("`", "") for _, verdict in judged if verdict.mistake},
    )


class _Tally:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.scored: list[tuple[float, float]] = []  # Each automatic score, and its maximum.
        self.shares: dict[str, list[float]] = defaultdict(list)
        self.mistakes: Counter[tuple[str, str]] = Counter()
        self.untouched: Counter[str] = Counter()

    def add(self, standing: Standing, found: Outcomes) -> None:
        if standing.auto_score is not None and standing.auto_max:
            self.scored.append((standing.auto_score, standing.auto_max))
        for exercise, share in found["shares"].items():
            self.shares[exercise].append(share)
        self.untouched.update(found["untouched"])
        self.mistakes.update(found["mistakes"].items())

    def section(self) -> dict[str, Any]:
        means = {name: statistics.fmean(shares) for name, shares in self.shares.items()}
        hardest = sorted((name for name in means if means[name] < 1), key=means.__getitem__)[:_SHOWN]
        bands = Counter(min(max(int(_BANDS * score / most), 0), _BANDS - 1) for score, most in self.scored)
        return {
            "assignment": self.assignment,
            "students": len(self.scored),
            "median": statistics.median(score for score, _ in self.scored),
            "most": max(most for _, most in self.scored),
            "again": [self._advice(name) for name in hardest[:3]],
            "spread": [
                (f"{100 * n // _BANDS} to {100 * (n + 1) // _BANDS}%", bands[n]) for n in reversed(range(_BANDS))
            ],
            "hardest": [(name, round(100 * means[name])) for name in hardest],
            "commonest": [(f"{name}: {mistake}", n) for (name, mistake), n in self.mistakes.most_common(_SHOWN)],
        }

    def _advice(self, name: str) -> dict[str, Any]:
        papers = self.assignment.papers
        paper, question = next((paper, each) for paper in papers for each in paper.questions if each.id == name)
        mistakes = [(mistake, n) for (exercise, mistake), n in self.mistakes.most_common() if exercise == name]
        return {
            "exercise": name,
            "notebook": paper.name,
            "short": sum(share < 1 for share in self.shares[name]),
            "of": len(self.shares[name]),
            "untouched": self.untouched[name],
            "mistakes": mistakes[:3],
            "why": question.why,
        }


def report_page(assignments: Iterable[Assignment], results: Iterable[tuple[Standing, Outcomes]]) -> bytes:
    tallies = {assignment.unit: _Tally(assignment) for assignment in assignments}
    for standing, found in results:
        tallies[standing.unit].add(standing, found)
    return render("report.html", sections=[tally.section() for tally in tallies.values() if tally.scored])
