"""What the tests share. This module knows no course: `helpers.tiny` and `helpers.real` each have one."""

import csv
import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

from pcagrader.running import sandbox

REPOSITORY = Path(__file__).resolve().parents[2]
PCALAB = Path(sys.executable).with_name("pcalab")


def pcalab(*arguments, cwd=None, command=PCALAB):
    return subprocess.run([command, *map(str, arguments)], cwd=cwd, capture_output=True, text=True, timeout=300)


def checked(path, *options):
    """What `pcalab check --json` says, by exercise."""
    done = pcalab("check", path, "--json", *options)
    rows = {row["exercise"]: row for row in json.loads(done.stdout)}
    assert done.returncode == int(any(row["score"] < row["max"] for row in rows.values()))
    return rows


def graded(download, course, *options):
    """Runs `pcalab grade`, and returns the rows of grades.csv by student."""
    done = pcalab("grade", download, "--course", course, *options, *(["--no-sandbox"] if sandbox.unavailable() else []))
    assert done.returncode == 0, done.stderr
    assert "Warning" not in done.stderr
    return {row["student"]: row for row in table(course / "grades.csv")}


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path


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


def needs(tool, reason):
    """Skips on a machine that lacks a tool, but never in CI."""
    if not tool:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return tool
