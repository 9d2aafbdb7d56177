"""`pcalab grade` and `export` against plain nbgrader on each unit, and against themselves on ten times the class.

Usage: python benchmarks/grading.py [STUDENTS] [UNIT…]

On unit 02 it also grades a class whose answers are all right. To run only that, give "all-right" as the unit.
"""

import csv
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from classroom import COURSE, plain_course, write_class
from timing import command, program, race, race_heading, timed

IN_FULL = "02-pca-in-practice"
ALL_RIGHT = "all-right"  # The slowest class for pcalab, which tries each passing answer on fresh inputs too.
SAMPLE = 4  # Plain nbgrader takes about ten minutes a class. On the other units it grades this many, scaled up.


def grade(download: Path) -> tuple[float, float]:
    """Seconds, and the peak memory in MB of the command's own process, which alone outlives a student."""
    start, peak = time.perf_counter(), 0
    arguments = program("pcalab", "grade", download, "--course", download.with_suffix(""))
    process = psutil.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.1)
    if process.returncode:
        raise SystemExit(f"{arguments} failed.")
    return time.perf_counter() - start, peak / 1e6


def scores(path: Path, student: str, score: str) -> dict[str, float]:
    with path.open(encoding="utf-8") as file:
        return {row[student]: round(float(row[score]), 2) for row in csv.DictReader(file)}


def compare(here: Path, name: str, students: int) -> bool:
    """Prints the ratios, and returns whether the scores are equal."""
    all_right = name == ALL_RIGHT
    unit, label = (IN_FULL, f"{IN_FULL}, all right") if all_right else (name, name)
    download = write_class(here / "class.zip", unit, students, all_right)
    ours, memory = grade(download)
    export = timed(command("pcalab", "export", "--course", here / "class"))
    tried = students if unit == IN_FULL else min(SAMPLE, students)
    shutil.unpack_archive(
        write_class(here / "sample.zip", unit, tried, all_right), plain := plain_course(here / "plain")
    )
    command("nbgrader", "generate_assignment", unit, cwd=plain)()
    steps = (("autograde", unit), ("generate_feedback", unit), ("export",))
    start_up = timed(command("nbgrader", "db", "student", "list", cwd=plain))
    theirs = [timed(command("nbgrader", *step, cwd=plain)) for step in steps]
    theirs = [seconds + max(seconds - start_up, 0) * (students / tried - 1) for seconds in theirs]
    race(f"grade, {label}", ours, "nbgrader autograde, generate_feedback, export", sum(theirs))
    race(f"export, {label}", export, "the last two", sum(theirs[1:]))
    if name == IN_FULL:
        race("grade again, nothing changed", grade(download)[0], "the first time", ours)
        larger, its_memory = grade(write_class(here / "larger.zip", unit, 10 * students))
        race(f"grade, {10 * students} students, {its_memory:.0f} MB", larger, f"{students}, {memory:.0f} MB", ours)
        race(
            f"export, {10 * students} students",
            timed(command("pcalab", "export", "--course", here / "larger")),
            str(students),
            export,
        )
    expected = scores(plain / "grades.csv", "student_id", "score")
    return (
        len(expected) == tried
        and expected.items() <= scores(here / "class/grades.csv", "student", "auto_score").items()
    )


def main(students: str = "20", *units: str) -> bool:
    race_heading()
    different = []
    for unit in units or (*COURSE.units, ALL_RIGHT):
        with tempfile.TemporaryDirectory() as scratch:
            different += [] if compare(Path(scratch), unit, int(students)) else [unit]
    print(f"\nScores DIFFER on {', '.join(different)}." if different else "\nEvery score equals nbgrader's.")
    return bool(different)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
