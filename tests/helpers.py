"""Ways to use the course as a learner does."""

import csv
import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest

from pcagrader.course import installed_course
from pcagrader.running import sandbox

COURSE = installed_course()
ROOT, UNITS, LESSONS = COURSE.root, COURSE.units, COURSE.lessons
EXERCISES = COURSE.exercises
UNIT_1, UNIT_2 = "01-how-pca-works", "02-pca-in-practice"
CHECKED_IN_ALL = sum(len(lesson.checked) for lesson in LESSONS)
PCALAB = Path(sys.executable).with_name("pcalab")


def solution_text(exercise_id):
    return EXERCISES[exercise_id].solution.text


def reference(exercise_id):
    return EXERCISES[exercise_id].reference


def fresh_notebook(lesson_path):
    return next(lesson for lesson in LESSONS if lesson.path == lesson_path).fresh_notebook()


def pcalab(*arguments, cwd=None, command=PCALAB):
    return subprocess.run([command, *map(str, arguments)], cwd=cwd, capture_output=True, text=True, timeout=300)


def checked(path, *options):
    """What `pcalab check --json` says, by exercise."""
    done = pcalab("check", path, "--json", *options)
    rows = {row["exercise"]: row for row in json.loads(done.stdout)}
    assert done.returncode == int(any(row["score"] < row["max"] for row in rows.values()))
    return rows


def learner_notebook(lesson, solved=False, **answers):
    """A learner's notebook with these answers typed in, and the rest untouched or solved."""
    notebook = nbformat.reads(fresh_notebook(lesson).decode(), 4)
    for cell in notebook.cells:
        if cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = answers.get(cell.id, solution_text(cell.id) if solved else cell.source)
    return notebook


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path


def unit_files(folder="", unit=UNIT_1, change=None, **answers):
    """A unit as {path: bytes}, solved but for these answers. `change` may edit or replace the Build notebook."""
    files = {}
    for lesson in UNITS[unit].lessons:
        notebook = learner_notebook(lesson.path, solved=True, **answers)
        content = change(notebook) if change and lesson.name == "3-build" else None
        files[f"{folder}{lesson.name}.ipynb"] = content if isinstance(content, bytes) else json.dumps(notebook).encode()
    return files


def zipped(files, path=None):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    if path:
        path.write_bytes(buffer.getvalue())
    return path or buffer.getvalue()


def table(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def graded(download, course, *options):
    """Runs `pcalab grade`, and returns the rows of grades.csv by student."""
    done = pcalab("grade", download, "--course", course, *options, *(["--no-sandbox"] if sandbox.unavailable() else []))
    assert done.returncode == 0, done.stderr
    assert "Warning" not in done.stderr
    return {row["student"]: row for row in table(course / "grades.csv")}


def solution(exercise_id):
    """The solution, as if a learner had typed it."""
    definition = solution_text(exercise_id).partition("\n\n\n")[0]
    namespace = {"np": np, "plt": plt}
    exec(definition, namespace)
    return namespace[exercise_id]


def says(lesson, *phrases):
    """The lesson's prose holds each of these."""
    text = " ".join((ROOT / f"solutions/{lesson}.py").read_text(encoding="utf-8").replace("\n#", " ").split())
    assert [phrase for phrase in phrases if phrase not in text] == []


def needs(tool, reason):
    """Skips on a machine that lacks a tool, but never in CI."""
    if not tool:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return tool
