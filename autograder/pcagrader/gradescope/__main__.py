"""What the zip's scripts run: `python -m pcagrader.gradescope rehearse|grade ROOT`, where ROOT is /autograder."""

from __future__ import annotations

import json
import shutil
import sys
import tempfile
from pathlib import Path

from pcagrader.course import Course, load_course
from pcagrader.files import write_whole
from pcagrader.gradescope.marking import mark
from pcagrader.gradescope.plan import PLAN_FILE, Plan
from pcagrader.running.examiner import prepare_jail
from pcagrader.terminal import printable


def grade(course: Course, plan: Plan, root: Path) -> None:
    """Writes the results after each notebook, so that a run that is stopped keeps what it had found."""
    for results, notes in mark(course, plan, root / "submission"):
        write_whole(root / "results/results.json", json.dumps(results).encode())
        latest = notes
    print(printable("\n".join(latest)))  # Only instructors see this.


def rehearse(course: Course, plan: Plan) -> None:
    """Fails the build, where the instructor sees it, unless the solutions earn full marks."""
    prepare_jail(course)
    with tempfile.TemporaryDirectory() as folder:
        for lesson in course.units[plan.unit].lessons:
            shutil.copy(lesson.solution_file, folder)
        *_, (results, notes) = mark(course, plan, Path(folder))
    short = [test["name"] for test in results["tests"] if test.get("score") != test.get("max_score")]
    if short or "score" not in results:
        sys.exit("\n".join(["The course's own solutions do not earn full marks here.", *short, *notes]))
    print(f"The solutions of {plan.unit} earn all {results['score']:g} points.")


if __name__ == "__main__":
    action, root = sys.argv[1], Path(sys.argv[2])
    course = load_course(root / "source/course")
    plan = Plan(**json.loads((root / "source" / PLAN_FILE).read_bytes()))
    if action == "rehearse":
        rehearse(course, plan)
    else:
        grade(course, plan, root)
