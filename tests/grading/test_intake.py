"""Whose each file is, and which files are refused."""

import unicodedata
import zipfile
from dataclasses import astuple
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import pcalab, save, zipped
from helpers.tiny import COURSE, UNIT_1, UNIT_2, UNITS, learner_notebook, unit_files
from pcagrader.errors import CourseError
from pcagrader.grading import uploaded_files
from pcagrader.grading.intake import submissions
from pcagrader.grading.intake.download import open_download
from pcagrader.grading.intake.submissions import sort_uploads
from pcagrader.grading.lms.canvas import read_names
from pcagrader.grading.students import student

FILES = unit_files()
BUILD = FILES["3-build.ipynb"]
quick = settings(derandomize=True, deadline=None, database=None, max_examples=60)


def taken_in(path):
    with open_download(path, COURSE, path.parent / "course") as download:
        return {person.id: sort_uploads(uploads, COURSE) for person, uploads in download.students.items()}


def unpacked(contents, folder):
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


@pytest.mark.parametrize("pack", [zipped, unpacked])
@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["a/x.ipynb", "b/deep/er/x.ipynb"], ["a", "b"]),
        ([f"a/{UNIT_1}/3-build.ipynb"], ["a"]),
        ([f"submitted/a/{UNIT_1}/x.ipynb"], ["a"]),
        (["week1/a/x.ipynb", "week1/b/x.ipynb", "__MACOSX/week1/._a"], ["a", "b"]),
        (["Section A/a/x.ipynb", "Section A/b.zip", "sec2/c/x.ipynb", "sec2/d/x.ipynb"], ["a", "b", "c", "d"]),
        (["sec1/a/x.ipynb", "sec1/b/x.ipynb", "sec2/a/x.ipynb"], ["b", "sec1 a", "sec2 a"]),
        (
            ["Group 1/x.ipynb", f"Group 2/my-work/{UNIT_1}/x.ipynb", "Group 3/x/y.ipynb"],
            ["Group 1", "Group 2", "Group 3"],
        ),
        (["Classen/a/x.ipynb", "Classen/b/x.ipynb", "Secor/c/x.ipynb"], ["Classen", "Secor"]),
        (["a.zip", f"b-{UNIT_1}.zip", "roster.csv"], ["a", "b"]),
        (["leeann_11_501_3-build.ipynb", "leeann_LATE_12_502_x_1_2_y.zip"], ["leeann_11", "leeann_12"]),
        (["all/王伟_11_501_3-build-1.ipynb"], ["王伟_11"]),
        (["anon_aB3x_501_x.ipynb", "LATE_anon_77_502_x.ipynb"], ["anon_77", "anon_aB3x"]),
        (["anon_Kk2Lm_501_x.ipynb", "anon_Kk2Lm_text.html"], ["anon_Kk2Lm"]),
        (["team_1_5551_9001_3-build.ipynb", "studenttest_99_9002_x.ipynb"], ["team_1_5551"]),
        (["Default group_assignsubmission_file/x.ipynb"], ["Default group"]),
        (
            ["Default group_assignsubmission_file_x.ipynb", "7_3_assignsubmission_file_x.ipynb"],
            ["7_3", "Default group"],
        ),
        (["Zoë O'Neil_5_assignsubmission_file/x.ipynb"], ["Zoë O'Neil_5"]),
        (["A B_5_assignsubmission_file_/x.zip", "A B_6_assignsubmission_file_x.ipynb"], ["A B_5", "A B_6"]),
        ([unicodedata.normalize("NFD", "José/x.ipynb"), "प्रिया/x.ipynb"], ["José", "प्रिया"]),
    ],
)
def test_layout(names, expected, pack, tmp_path):
    contents = {name: zipped({"in/3-build.ipynb": BUILD}) if name.endswith(".zip") else BUILD for name in names}
    found = taken_in(pack(contents, tmp_path / "download"))
    assert sorted(found) == expected
    assert all([(each.unit, list(each.copies)) for each in work] == [(UNIT_1, ["3-build"])] for work in found.values())


@pytest.mark.parametrize(
    ("name", "others", "ids", "expected"),
    [
        ("team_1_5551_9001_2-derive.ipynb", [], [], ("team_1", "5551", 9001, False, "2-derive.ipynb")),
        ("team_1_5551_9001_2_derive.ipynb", [], [], ("team_1", "5551", 9001, False, "2_derive.ipynb")),
        ("team_1_LATE_5551_9001_2_x.zip", [], [], ("team_1", "5551", 9001, True, "2_x.zip")),
        ("team_1_5551_text.html", [], [], ("team_1", "5551", 0, False, "text.html")),
        ("owls_3_5551_9001_x.zip", [], [], ("owls_3", "5551", 9001, False, "x.zip")),
        ("7_5551_9001_x.zip", [], [], ("7", "5551", 9001, False, "x.zip")),
        ("team_5551_9001_2_derive.ipynb", [], [], ("team", "5551", 9001, False, "2_derive.ipynb")),
        ("a_5551_9001_2_derive.ipynb", [], [], ("a", "5551", 9001, False, "2_derive.ipynb")),
        ("a_5551_9001_123456_x.zip", [], [], ("a", "5551", 9001, False, "123456_x.zip")),
        ("a_11_501_01_pca.zip", [], [], ("a", "11", 501, False, "01_pca.zip")),
        ("a_11_501_20270101_x.zip", [], [], ("a", "11", 501, False, "20270101_x.zip")),
        ("a_11_501_x_LATE_1_2_y.zip", [], [], ("a", "11", 501, False, "x_LATE_1_2_y.zip")),
        ("a_LATE_11_501_777_x.zip", [], [], ("a", "11", 501, True, "777_x.zip")),
        ("LATE_anon_Kk2Lm_link.html", [], [], ("anon", "Kk2Lm", 0, True, "link.html")),
        # The same shape, settled by the files beside it or by the roster.
        ("a_11_501_777_x.zip", ["a_11_502_y.zip"], [], ("a", "11", 501, False, "777_x.zip")),
        ("a_11_501_777_x.zip", ["b_12_502_y.zip"], [], ("a", "11", 501, False, "777_x.zip")),
        ("a_11_501_777_x.zip", [], ["11"], ("a", "11", 501, False, "777_x.zip")),
        ("a_2027_501_777_x.zip", ["a_2027_501_778_y.zip"], [], ("a_2027", "501", 777, False, "x.zip")),
        ("a_2027_501_777_x.zip", ["b_502_778_y.zip"], [], ("a_2027", "501", 777, False, "x.zip")),
        ("a_2027_501_777_x.zip", [], ["501"], ("a_2027", "501", 777, False, "x.zip")),
    ],
)
def test_numbers_in_a_canvas_name(name, others, ids, expected):
    assert astuple(read_names([name, *others], ids)[name]) == expected


def test_download_inside_another_zip_is_still_a_class(tmp_path):
    inner = zipped({f"{name}_assignsubmission_file/x.ipynb": BUILD for name in ("A_1", "B_2")})
    assert sorted(taken_in(zipped({"week.zip": inner}, tmp_path / "d.zip"))) == ["A_1", "B_2"]


def test_canvas_lateness_and_reuploads(tmp_path):
    names = ["a_1_902_3-build-1.ipynb", "a_1_901_3-build.ipynb", "b_LATE_2_903_x.ipynb", "c/x.ipynb"]
    contents = {**dict.fromkeys(names, BUILD), "c/timestamp.txt": "2027-02-01 12:00:00.5 UTC"}
    found = {name: work for name, (work,) in taken_in(zipped(contents, tmp_path / "d.zip")).items()}
    assert [work.copies["3-build"][-1].upload.late for work in found.values()] == [False, True, None]
    assert found["a_1"].copies["3-build"][-1].upload.number == 902
    assert found["c"].timestamp == datetime(2027, 2, 1, 12, 0, 0, 500_000, UTC)


def test_whole_work_folder_brings_only_the_units_begun(tmp_path):
    unpacked(unit_files(f"a/my-work/{UNIT_1}/"), tmp_path / "d")
    for lesson in UNITS[UNIT_2].lessons:
        save(learner_notebook(lesson.path), tmp_path / f"d/a/my-work/{lesson.path}.ipynb")
    assert [each.unit for each in taken_in(tmp_path / "d")["a"]] == [UNIT_1]


def test_submit_writes_a_zip_that_intake_reads(tmp_path):
    folder = unpacked(unit_files(covariance="covariance = 1", window_card=""), tmp_path / UNIT_1)
    done = pcalab("submit", folder, "--name", "Ana María")
    assert (done.returncode, "12 of 13" in done.stdout, "still blank" in done.stderr) == (0, True, True)
    ((name, (work,)),) = taken_in(tmp_path / f"Ana-María-{UNIT_1}.zip").items()
    assert (name, len(work.copies), bool(work.timestamp)) == ("Ana-María", 4, True)


def test_limits_refuse_one_student_and_spare_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr(uploaded_files, "LARGEST_FILE", 10**6)
    monkeypatch.setattr(submissions, "MOST_FILES", 5)
    deep = BUILD
    for name in ("x.ipynb", "1.zip", "2.zip", "3.zip"):
        deep = zipped({name: deep})
    contents = {"big/x.ipynb": b" " * 2 * 10**6, "deep/4.zip": deep, "fine/x.ipynb": BUILD}
    contents["many/x.zip"] = zipped({f"{number}.ipynb": BUILD for number in range(9)})
    found = taken_in(zipped(contents, tmp_path / "d.zip"))
    said = {name: " ".join(problem.text for problem in work.problems) for name, (work,) in found.items()}
    assert ("over the limit" in said["big"], "other zips" in said["deep"], "5 files" in said["many"], said["fine"]) == (
        True,
        True,
        True,
        "",
    )


def test_link_in_a_folder_is_not_followed(tmp_path):
    unpacked({"a/x.ipynb": BUILD, "b/notes.md": b""}, tmp_path / "d")
    (tmp_path / "d/b/x.ipynb").symlink_to(tmp_path / "d/a/x.ipynb")
    (work,) = taken_in(tmp_path / "d")["b"]
    assert (work.copies, "link" in work.problems[0].text) == ({}, True)


@quick
@given(st.lists(st.text(min_size=1, max_size=300), min_size=2, max_size=2, unique=True))
def test_any_two_names_get_safe_and_different_ids(names):
    ids = [student(name).id for name in names]
    assert ids[0] != ids[1]
    assert all(
        0 < len(each.encode()) < 200 and each[0] not in ".-@ " and not set(each) & set('/\\<>&",=+*\n\0')
        for each in ids
    )


@quick
@given(st.integers(0, 10**6), st.binary(min_size=1, max_size=8))
def test_damaged_zip_is_read_or_refused_with_a_sentence(tmp_path_factory, place, damage):
    sound = zipped({"a/x.zip": zipped({"x.ipynb": b'{"cells": []}'}), "b/y.ipynb": b"{}"})
    place %= len(sound)
    path = tmp_path_factory.getbasetemp() / "damaged.zip"
    path.write_bytes(sound[:place] + damage + sound[place + len(damage) :])
    try:
        assert all(not work.copies for works in taken_in(path).values() for work in works)
    except CourseError as error:
        assert "damaged.zip" in str(error)


def test_mac_zip_names_are_read_as_utf8(tmp_path):
    content = zipped({"JosXX/x.ipynb": BUILD}).replace(b"JosXX", "José".encode())
    (tmp_path / "d.zip").write_bytes(content)
    assert zipfile.ZipFile(tmp_path / "d.zip").namelist() != ["José/x.ipynb"]
    assert list(taken_in(tmp_path / "d.zip")) == ["José"]
