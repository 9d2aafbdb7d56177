"""Small jobs late in a large term, against the same jobs in a folder of 20 students and one unit.

Usage: python benchmarks/term.py [STUDENTS] [canvas|moodle]

To build the large folder quickly, its students share four versions of the code, and so their verdicts. Each has their
own written answers, all marked, and the class has its roster. The late students' code is their own.
"""

import contextlib
import csv
import itertools
import json
import sqlite3
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from classroom import COURSE, answered
from timing import command, in_turn, race, race_heading

from pcagrader.course import Lesson

UNIT, SMALL, VERSIONS, REPEATS = "02-pca-in-practice", 20, 4, 5


@cache
def notebook(lesson: Lesson, version: int) -> str:
    return json.dumps(answered(lesson, version))


class Term:
    def __init__(self, folder: Path, lms: str, students: int, units: Iterable[str]) -> None:
        self.folder, self.lms, self.students = folder, lms, students
        self.marks = itertools.cycle([0, 1])
        for unit in units:
            download = self.download(unit, {number: number % VERSIONS for number in range(students)})
            self.run("grade", download, "--roster", self.roster(unit))
        self.mark("SELECT id FROM grade WHERE needs_manual_grade")
        self.run("export")
        late = range(students, students + REPEATS)
        self.late = [self.download(UNIT, {number: number - students + VERSIONS}) for number in late]

    def run(self, *arguments: object) -> None:
        command("pcalab", *arguments, "--course", self.folder)()

    def lms_id(self, unit: str, number: int) -> int:
        return 10_000 * (int(unit[:2]) if self.lms == "moodle" else 1) + number

    def download(self, unit: str, versions: dict[int, int]) -> Path:
        path = self.folder.with_name(f"{self.folder.name}-{min(versions)}.zip")
        with zipfile.ZipFile(path, "w") as archive:
            for (number, version), lesson in itertools.product(versions.items(), COURSE.units[unit].lessons):
                who = self.lms_id(unit, number)
                canvas, moodle = (
                    f"n{number}student_{who}_{unit[:2]}{who}_",
                    f"Student N{number}_{who}_assignsubmission_file/",
                )
                own_words = notebook(lesson, version).replace(f' ({version})"', f' (student {number})"')
                archive.writestr(f"{canvas if self.lms == 'canvas' else moodle}{lesson.name}.ipynb", own_words)
        return path

    def roster(self, unit: str) -> Path:
        people = [(number, self.lms_id(unit, number)) for number in range(self.students + REPEATS)]
        if self.lms == "canvas":
            titles = [f"{each.title} ({number})" for number, each in enumerate(COURSE.units.values())]
            rows = [["Student", "ID", "SIS Login ID", "Section", *titles]]
            rows += [[f"N{n}, Student", who, f"s{n}", "One", *[""] * len(titles)] for n, who in people]
        else:
            rows = [["Identifier", "Full name", "Email", "Status", "Grade", "Maximum Grade", "Last modified (grade)"]]
            rows += [[f"Participant {who}", f"Student N{n}", f"{n}@example.org", "", "", 100, "-"] for n, who in people]
        with (path := self.folder.with_suffix(".csv")).open("w", newline="") as file:
            csv.writer(file).writerows(rows)
        return path

    def mark(self, grades: str) -> None:
        with contextlib.closing(sqlite3.connect(self.folder / "gradebook.db")) as gradebook, gradebook:
            change = f"UPDATE grade SET manual_score = ?, needs_manual_grade = 0 WHERE id IN ({grades})"
            gradebook.execute(change, [next(self.marks)])

    def grade_one_late_student(self) -> None:
        self.run("grade", self.late.pop())

    def export_one_mark(self) -> None:
        self.mark("SELECT id FROM grade LIMIT 1")
        self.run("export")


def main(students: str = "600", *systems: str) -> None:
    race_heading()
    for lms in systems or ("canvas", "moodle"):
        with tempfile.TemporaryDirectory() as scratch:
            large = Term(Path(scratch, "large"), lms, int(students), COURSE.units)
            small = Term(Path(scratch, "small"), lms, SMALL, [UNIT])
            for what, job in (("one late student", "grade_one_late_student"), ("export, one mark", "export_one_mark")):
                times = in_turn(getattr(large, job), getattr(small, job), repeats=REPEATS)
                race(f"{what}, {students} x {len(COURSE.units)} units, {lms}", times[0], f"{SMALL} x 1 unit", times[1])


if __name__ == "__main__":
    main(*sys.argv[1:])
