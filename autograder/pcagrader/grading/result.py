"""What is kept of one student's unit between runs. Scores and marks are in the gradebook."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from pcagrader.checking.exercise import Verdict
from pcagrader.course import CourseError
from pcagrader.exercises.unit import Lesson
from pcagrader.files import write_whole
from pcagrader.grading.intake.download import Student
from pcagrader.running.notebook import Cell, Notebook

FORMAT = 1


@dataclass
class Work:
    """One notebook of the unit."""

    state: str  # "read", "absent", "unreadable" or "error"
    cells: list[Cell] = field(default_factory=list)
    version: str = ""
    notes: list[str] = field(default_factory=list)
    upload: int = 0  # Canvas's number for it.
    late: bool | None = None
    concerns: list[str] = field(default_factory=list)  # Notes that a person should read.
    fingerprint: str = ""  # Of everything that the verdicts depend on.
    verdicts: list[Verdict] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)
    modules: dict[str, str] = field(default_factory=dict)

    def notebook(self, lesson: Lesson) -> Notebook:
        return Notebook(lesson, self.cells, self.version, modules=self.modules)


@dataclass
class Result:
    student: Student
    unit: str  # "" if nothing said which.
    works: dict[str, Work] = field(default_factory=dict)  # Empty if no file was handed in.
    notes: list[str] = field(default_factory=list)
    timestamp: str = ""
    changed_since_marked: list[str] = field(default_factory=list)

    def save(self, path: Path) -> None:
        write_whole(path, json.dumps({"format": FORMAT, **asdict(self)}).encode())


def load_result(path: Path) -> Result:
    try:
        saved = json.loads(path.read_bytes())
        if saved.pop("format") > FORMAT:
            raise CourseError(f"{path} was written by a newer pcalab. Update this one.")
        for name, work in saved["works"].items():
            parts = {
                "cells": [Cell(**cell) for cell in work["cells"]],
                "verdicts": [Verdict(**each) for each in work["verdicts"]],
            }
            saved["works"][name] = Work(**{**work, **parts})
        return Result(**{**saved, "student": Student(**saved["student"])})
    except (ValueError, LookupError, TypeError, AttributeError):
        raise CourseError(f"{path} is damaged. Delete it and grade that download again; marks are kept.") from None
