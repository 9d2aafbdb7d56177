"""Takes one submission through the steps of `pcalab grade`, in a ledger that is thrown away afterwards."""

from __future__ import annotations

import contextlib
import resource
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from pcagrader.course import Course
from pcagrader.errors import CourseError
from pcagrader.gradescope.plan import Plan
from pcagrader.gradescope.results import Results, nothing_to_grade, results
from pcagrader.grading.hand_ins import what_counts
from pcagrader.grading.intake.download import Download
from pcagrader.grading.ledger import Key, Ledger
from pcagrader.grading.pipeline import Pipeline, set_units
from pcagrader.grading.receiving import receive
from pcagrader.grading.scoring import Terms, mark_sheet, without_work
from pcagrader.grading.students import student
from pcagrader.grading.uploaded_files import Upload, in_folder
from pcagrader.running import sandbox
from pcagrader.running.examiner import Examiner
from pcagrader.running.limits import Rations

# Megabytes set aside: for the judge while it reads the upload, and for the judge and the fork server after that.
_FOR_THE_JUDGE, _FOR_THE_GRADER = 280, 450
_UNHURRIED = 0.25  # The share of the time in which a step has its full limit.


def mark(course: Course, plan: Plan, submission: Path) -> Iterator[tuple[Results, list[str]]]:
    """Yields the results so far, with the instructor's notes, after each notebook. The last are the final ones."""
    megabytes = plan.megabytes - _FOR_THE_GRADER
    rations = Rations(min(megabytes * 2**20, sandbox.MEMORY), time.monotonic() + _UNHURRIED * plan.stop_after)
    sender = student("submission")
    key = Key(sender.id, plan.unit)
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        ledger = stack.enter_context(contextlib.closing(Ledger(folder / "ledger.db", create=True)))
        uploads = [Upload(file) for file in in_folder(submission, folder) if file.load]
        with _growing_by_at_most(plan.megabytes - _FOR_THE_JUDGE):
            receive(Download(submission, {sender: uploads}), course, ledger, [plan.unit])
        counted = what_counts(ledger.hand_ins(unit=plan.unit)[key])
        if not counted.copies:
            standing = without_work(key, counted)
            yield nothing_to_grade(standing), standing.notes
            return
        if reason := sandbox.unavailable():
            raise CourseError(f"Students' code cannot be sandboxed here: {reason}.")
        examiner = Examiner(course, plan.seed, sandboxed=True, seconds=plan.seconds, rations=rations)
        stack.enter_context(contextlib.closing(examiner))
        jobs = set_units(ledger, course, [plan.unit], [sender.id])
        assignment = ledger.assignments()[plan.unit]
        for _ in Pipeline(course, ledger, examiner, plan.seed, plan.seconds, threads=1).run(jobs):
            sheet = mark_sheet(ledger, key, assignment, counted, Terms(sender.name, plan.points))
            yield results(sheet, counted, rations.memory // 2**20), sheet.standing.notes


@contextlib.contextmanager
def _growing_by_at_most(megabytes: int) -> Iterator[None]:
    """A file that is too large to read then raises MemoryError, and does not get the container killed."""
    before = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + megabytes * 2**20, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)
