"""Grades each student in a download. Their result is saved last, so a run that is killed resumes cleanly."""

from __future__ import annotations

import contextlib
import gc
import os
import sys
from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from pcagrader.course import CourseError
from pcagrader.exercises import UNITS
from pcagrader.exercises.unit import Lesson
from pcagrader.files import write_whole
from pcagrader.grading.course_folder import CourseFolder
from pcagrader.grading.intake.download import Download, Student
from pcagrader.grading.intake.submissions import Submission, sort_uploads
from pcagrader.grading.marking_copy import marking_copy
from pcagrader.grading.result import Result, Work, load_result
from pcagrader.running.examiner import Examiner, fingerprint

if TYPE_CHECKING:
    from pcagrader.grading.gradebook import Book

_AHEAD = 16  # Students read, and not yet saved.


def grade_class(
    download: Download, course: CourseFolder, sandboxed: bool, seconds: float, jobs: int | None
) -> Iterator[bool]:
    """Yields once for each student: whether anything of theirs was new."""
    gc.set_threshold(50_000)  # Importing nbgrader otherwise spends a good part of its time collecting nothing.
    # jsonschema would spend a second compiling this optional grammar for web addresses, which no notebook needs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    jobs = min(jobs or min(cores, 8), len(download.students))
    with contextlib.ExitStack() as stack:
        pool = stack.enter_context(ThreadPoolExecutor(jobs))
        examiner = Examiner(
            course.seed, sandboxed=sandboxed, seconds=seconds, jobs=jobs, hidden=[course.root, download.path]
        )
        stack.callback(examiner.close)
        yield from _Class(download, course, examiner, seconds, stack).grade(pool)


@dataclass
class _Class:
    _download: Download
    _course: CourseFolder
    _examiner: Examiner
    _seconds: float
    _cleanup: contextlib.ExitStack

    @cached_property
    def _book(self) -> Book:
        # Importing nbgrader and making a gradebook take seconds, so they wait until the workers are busy.
        from pcagrader.grading.gradebook import Book

        return self._cleanup.enter_context(contextlib.closing(Book(self._course)))

    def grade(self, pool: ThreadPoolExecutor) -> Iterator[bool]:
        """Only a few students are held at a time, so memory does not grow with the class."""
        waiting: deque[list[tuple[Submission, Result | None, Future[Result]]]] = deque()
        for student, submissions in self._submissions():
            earlier = [self._earlier(student, each.unit) for each in submissions]
            pairs = zip(submissions, earlier, strict=True)
            waiting.append([(each, old, pool.submit(self._judge, student, each, old)) for each, old in pairs])
            while len(waiting) > _AHEAD:
                yield sum(self._keep(*job) for job in waiting.popleft()) > 0
        while waiting:
            yield sum(self._keep(*job) for job in waiting.popleft()) > 0

    def _submissions(self) -> Iterator[tuple[Student, list[Submission]]]:
        known = {
            (each.lms, each.lms_id): each
            for each in (load_result(path).student for path in self._course.result_paths())
        }
        units, unplaced = Counter[str](), []
        for student, uploads in self._download.students.items():
            if student.lms:  # A student who has changed their name is still the same student.
                student = known.get((student.lms, student.lms_id), student)
            submissions = sort_uploads(uploads)
            if submissions[0].unit:
                units.update(each.unit for each in submissions)
                yield student, submissions
            else:
                unplaced.append((student, submissions[0]))
        # Unreadable files are taken to be for the unit that the rest of the class handed in.
        for student, submission in unplaced:
            yield student, [replace(submission, unit=units.most_common(1)[0][0] if units else "")]

    def _earlier(self, student: Student, unit: str) -> Result | None:
        path = self._course.result_path(student.id, unit)
        return load_result(path) if path.exists() else None

    def _judge(self, student: Student, submission: Submission, earlier: Result | None) -> Result:
        if earlier and not submission.copies and not submission.problems:
            return earlier
        timestamp = submission.timestamp.isoformat() if submission.timestamp else ""
        result = Result(student, submission.unit, {}, [each.text for each in submission.problems[:20]], timestamp)
        if not submission.unit or not (submission.copies or submission.problems):
            return result
        result.changed_since_marked = list(earlier.changed_since_marked) if earlier else []
        for lesson in UNITS[submission.unit].lessons:
            before = earlier.works.get(lesson.name) if earlier else None
            result.works[lesson.name] = self._run(lesson, _choose(lesson, submission, before), before)
        return result

    def _run(self, lesson: Lesson, work: Work, before: Work | None) -> Work:
        if work.state != "read":
            return work
        notebook = work.notebook(lesson)
        work.written = {exercise.id: notebook.written_answer(exercise) for exercise in lesson.written}
        work.fingerprint = fingerprint(notebook, self._course.seed, self._seconds)
        unchanged = before and before.state == "read" and before.fingerprint == work.fingerprint
        if before and unchanged and not any(verdict.doubt for verdict in before.verdicts):
            return replace(work, verdicts=before.verdicts)
        try:
            return replace(work, verdicts=self._examiner.judge(notebook))
        except Exception as error:  # A fault of ours must not become a student's zero, or stop the class.
            cause = error if isinstance(error, CourseError) else type(error).__name__
            return replace(work, state="error", concerns=[f"The grader failed on {lesson.name} ({cause})."])

    def _keep(self, submission: Submission, earlier: Result | None, judged: Future[Result]) -> bool:
        book, result, course = self._book, judged.result(), self._course
        student, unit = result.student.id, result.unit
        if result == earlier and (not result.works or book.has(result)):
            return False
        if result.works:
            self._keep_originals(submission, result)
            for lesson in UNITS[unit].lessons:
                write_whole(
                    course.place("autograded", student, unit) / f"{lesson.name}.ipynb",
                    marking_copy(result.works[lesson.name], lesson),
                )
            book.record(result, earlier)
            course.result_path(student, "").unlink(missing_ok=True)
        result.save(course.result_path(student, unit))
        return True

    def _keep_originals(self, submission: Submission, result: Result) -> None:
        folder, source = self._course.place("submitted", result.student.id, result.unit), self._download.path.resolve()
        if source == self._course.root or source.is_relative_to(self._course.root / "submitted"):
            return  # They are the originals.
        for name, copies in submission.copies.items():
            if copies[-1].upload.number == result.works[name].upload:
                write_whole(folder / f"{name}.ipynb", copies[-1].upload.file.read())


def _choose(lesson: Lesson, submission: Submission, before: Work | None) -> Work:
    """The notebook that counts for a lesson, not yet run."""
    copies = submission.copies.get(lesson.name, [])
    if before and before.cells and copies and 0 < copies[-1].upload.number < before.upload:
        return _kept(before, f"{lesson.name} is kept from a later download.")
    if copies:
        upload, notebook = copies[-1].upload, copies[-1].notebook
        doubled = (
            f"There were {len(copies)} versions of {lesson.name}; the latest, {'/'.join(upload.file.parts)}, counts."
        )
        concerns = [doubled] if copies[1:] else []
        return Work(
            "read",
            notebook.cells,
            notebook.version,
            copies[-1].notes,
            upload.number,
            upload.late,
            concerns,
            modules=notebook.modules,
        )
    if culprits := [each for each in submission.problems if each.may_replace(lesson.name, bool(submission.copies))]:
        return Work("unreadable", late=culprits[0].upload.late, written=before.written if before else {})
    if before and before.cells:
        return _kept(before, f"{lesson.name} is kept from an earlier download.")
    return Work("absent", concerns=[f"{lesson.name} is absent, and scores 0."], verdicts=lesson.absent())


def _kept(before: Work, note: str) -> Work:
    return Work("read", before.cells, before.version, [note], before.upload, before.late, modules=before.modules)
