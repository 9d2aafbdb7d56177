"""What people stored with an earlier release still opens whole.

Each archive in stored/ was written by that release. format-1 has a work folder, two submission zips and a marked
course folder. release-0.2.0 has a Canvas class with a roster, an override, comments and a mark whose answer changed.
"""

import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

import pytest

from helpers import checked, graded, pcalab, table, zipped
from helpers.real import COURSE, UNIT_1, unit_files
from pcagrader.grading.gradebook import Gradebook
from pcagrader.grading.intake.download import open_download
from pcagrader.grading.intake.submissions import sort_uploads
from pcagrader.grading.ledger import Ledger
from pcagrader.learner.record import Record
from terms import Instructor, killed

STORED = Path(__file__).with_name("stored")
MARKS = {"student-a": ("graded", "37.5", "2"), "student-b": ("graded", "34", "0")}


@pytest.fixture
def stored(tmp_path):
    shutil.unpack_archive(STORED / "format-1.tar.xz", tmp_path)
    return tmp_path


def marks(course):
    rows = (row for row in table(course / "grades.csv") if row["unit"] == UNIT_1 and row["status"] != "missing")
    return {row["student"]: (row["status"], row["auto_score"], row["manual_score"]) for row in rows}


def test_work_folder_keeps_its_answers_and_progress_and_gains_the_new_units(stored):
    work = stored / "my-work"
    answered = {path: path.read_bytes() for path in (work / UNIT_1).iterdir()}
    assert "4 kept as you left them" in pcalab("start", work, "--no-open").stdout
    assert {path: path.read_bytes() for path in answered} == answered
    assert list((work / "07-capstone").glob("*.ipynb"))
    record = Record(work, COURSE)
    assert (record.share("seedling_means"), record.share("seedling_variances")) == (1, 0.5)
    assert record.is_ticked(UNIT_1, "code")
    assert sum(row["score"] for row in checked(work / UNIT_1).values()) == 37.5


def test_untouched_notebooks_of_that_release_do_not_count_as_begun(stored):
    shutil.move(stored / "my-work", stored / "class/student-a/my-work")
    with open_download(stored / "class", COURSE, stored / "course") as download:
        assert [each.unit for uploads in download.students.values() for each in sort_uploads(uploads, COURSE)] == [
            UNIT_1
        ]


def test_course_folder_keeps_its_marks_through_export_regrading_and_a_new_unit(stored):
    course = stored / "course"
    assert pcalab("export", "--course", course).returncode == 0
    assert marks(course) == MARKS
    (stored / "download/later.zip").write_bytes(zipped(unit_files(unit="03-reading-components")))
    rows = graded(stored / "download", course)
    assert marks(course) == MARKS
    assert rows["later"]["auto_score"] == rows["later"]["auto_max"]
    assert "Say what is lost." in (course / f"feedback/student-a/{UNIT_1}/{UNIT_1}.html").read_text(encoding="utf-8")
    shown = json.loads((course / f"autograded/student-b/{UNIT_1}/1-explain.ipynb").read_bytes())["cells"]
    assert "added" not in [cell["id"] for cell in shown]


def entered(course):
    """Every score, mark and comment in the gradebook."""
    with contextlib.closing(sqlite3.connect(course / "gradebook.db")) as database:
        return [database.execute(f"SELECT * FROM {name} ORDER BY id").fetchall() for name in ("grade", "comment")]


def tables(course):
    return [sorted(table(course / name), key=str) for name in ("grades.csv", "exercises.csv")]


@pytest.mark.parametrize("archive", sorted(STORED.iterdir()), ids=lambda path: path.name)
@pytest.mark.parametrize("killed_in", [None, (Ledger, "receive"), (Gradebook, "adopt"), (Path, "replace")])
def test_migration_changes_no_score_mark_or_comment(archive, killed_in, tmp_path, monkeypatch):
    shutil.unpack_archive(archive, tmp_path)
    me = Instructor(tmp_path, monkeypatch, "course")
    before = entered(me.course), tables(me.course)
    if killed_in:
        assert killed(me.export, *killed_in)
        assert not (me.course / "records/ledger.db").exists()
    me.export()
    assert (entered(me.course), tables(me.course)) == before
    me.forget_what_was_published()
    me.export()
    assert tables(me.course) == before[1]


def test_folder_of_0_2_0_goes_on_with_its_term(tmp_path, monkeypatch):
    shutil.unpack_archive(STORED / "release-0.2.0.tar.xz", tmp_path)
    before = marks(tmp_path / "course")
    graded(tmp_path / "download/submissions.zip", tmp_path / "course")
    me = Instructor(tmp_path, monkeypatch, "course")
    assert (marks(me.course), me.upload()) == (before, {11: "40.25"})
    assert me.in_formgrader("studenta_11", "seedling_variances") == (0.75, False, "Right method.")
    assert me.in_formgrader("studentb_12", "window_card") == (1, True, None)
    me.mark("studentb_12", "window_card", 1)
    lowered = (tmp_path / "download/roster.csv").read_text().replace("student-a,One,", "student-a,One,30")
    assert "left alone: Student A" in me.export(roster=lowered)
    assert me.upload() == {12: "37.00"}
