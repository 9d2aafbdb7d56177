"""Blackboard's and Brightspace's downloads and rosters."""

from datetime import datetime, timedelta

import pytest

from helpers import table, zipped
from helpers.campuses import MORNING, Blackboard, Brightspace, on_blackboard, on_brightspace, written
from helpers.terms import named, on_canvas, on_moodle, work
from helpers.tiny import COURSE, UNIT_1
from pcagrader.errors import CourseError
from pcagrader.grading.intake.download import open_download
from pcagrader.grading.lms import parse_roster

ONE = {"3-build.ipynb": b"{}"}
WRONG = {"project": "project = 1"}
EVENING = MORNING.replace(hour=22)


def read(tmp_path, files, known=()):
    with open_download(zipped(files, tmp_path / "download.zip"), COURSE, tmp_path / "fall", known) as download:
        return {who.id: [(each.file.name, each.attempted) for each in own] for who, own in download.students.items()}


def blackboard(files, when):
    return on_blackboard("student_a", files, when)


def brightspace(files, when):
    return on_brightspace(7, "Student A", files, when)


@pytest.mark.parametrize("receipt", [True, False])
@pytest.mark.parametrize(
    ("assignment", "usernames"),
    [("Unit_1", ["1001", "1002"]), ("HW_1_2", ["a_b", "b"]), ("PCA 1", ["a.b@example.org"]), ("Unit_1", ["a", "a_2"])],
)
def test_underscores_and_numbers(tmp_path, assignment, usernames, receipt):
    each = [on_blackboard(name, ONE, assignment=assignment, receipt=receipt) for name in usernames]
    files = {name: content for own in each for name, content in own.items()}
    assert read(tmp_path, files) == {name: [("3-build.ipynb", MORNING)] for name in usernames}


def test_lone_username_needs_its_receipt_or_a_roster(tmp_path):
    bare = on_blackboard("a_b", ONE, receipt=False)
    assert list(read(tmp_path, on_blackboard("a_b", ONE))) == list(read(tmp_path, bare, {"a_b"})) == ["a_b"]
    with pytest.raises(CourseError, match="where the username begins"):
        read(tmp_path, bare)


@pytest.mark.parametrize(
    ("time", "expected"),
    [
        ("Sep 24, 2024 926 PM/", "2024-09-24 21:26"),
        ("Sep 4, 2024 1205 AM - ", "2024-09-04 00:05"),
        ("24 September, 2024 12_05 PM/", "2024-09-24 12:05"),
        ("24 September 2024 2126 - ", "2024-09-24 21:26"),
    ],
)
def test_brightspace_times(tmp_path, time, expected):
    files = {f"7-99 - Student A - B - {time}a_1_2_x - copy.ipynb": b"{}", "index.html": b""}
    assert read(tmp_path, files) == {"Student A - B_7": [("a_1_2_x - copy.ipynb", datetime.fromisoformat(expected))]}


@pytest.mark.parametrize("lms", [blackboard, brightspace])
def test_download_may_be_wrapped(tmp_path, lms):
    files = lms(ONE, MORNING)
    expected = read(tmp_path, files)
    assert read(tmp_path, named("week 1/", files)) == read(tmp_path, {"week 1.zip": zipped(files)}) == expected


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (on_blackboard("1001", ONE) | on_canvas(11, 501, ONE), "mixes layouts: Blackboard's .* and Canvas's"),
        (brightspace(ONE, MORNING) | on_moodle("Student A", 21, ONE), "mixes layouts"),
        ({"7-99 - Student A - 01-02-2027 0926/3-build.ipynb": b""}, "time cannot be read"),
        ({"Unit_a_attempt_2027-13-45-00-00-00_3-build.ipynb": b""}, "no time"),
        (brightspace(ONE, MORNING) | on_brightspace(7, "Student B", ONE), "same id"),
        ({"notes.csv": b""}, "no folder or zip for each student"),
    ],
)
def test_unclear_layout_is_refused(tmp_path, files, said):
    with pytest.raises(CourseError, match=said):
        read(tmp_path, files)


def test_a_students_file_name_cannot_change_the_layout(tmp_path):
    files = on_canvas(11, 501, on_blackboard("b", ONE, receipt=False)) | on_canvas(12, 502, ONE)
    assert list(read(tmp_path, files)) == ["astudent_11", "bstudent_12"]


@pytest.mark.parametrize("lms", [blackboard, brightspace])
def test_latest_begun_attempt_counts_and_needs_no_person(me, lms):
    untouched = work(untouched=["1-explain", "2-derive", "3-build", "4-break"])
    files = lms(untouched, EVENING + timedelta(days=1)) | lms(work(**WRONG), EVENING) | lms(work(), MORNING)
    for download in (files, lms(work(), MORNING), files):
        said = me.grade(download)
        assert list(me.scores().values()) == [("graded", "16")]
    assert ("Needs a person" in said, "later download" in said) == (False, False)


@pytest.mark.parametrize("lms", [blackboard, brightspace])
@pytest.mark.parametrize("offset", ["", "+13:00", "-11:00"])
def test_attempt_is_late_by_the_clock_of_the_deadline(me, lms, offset):
    def lateness():
        (row,) = me.rows().values()
        return row["late"], "penalty" in row["notes"]

    me.grade(lms(work(), MORNING))
    me.settle(f"[late]\npenalty_percent = 10\n[due]\n{UNIT_1} = 2027-01-05T12:00:00{offset}\n")
    me.grade(lms(work(), MORNING) | lms(work(), EVENING))
    assert lateness() == ("no", False)
    me.grade(lms(work(**WRONG), EVENING + timedelta(minutes=1)))
    assert lateness() == ("yes", True)


def test_receipt_alone_is_no_hand_in(me):
    me.grade(on_blackboard("a", work()) | on_blackboard("b", {}))
    assert me.scores() == {"a": ("graded", "18"), "b": ("missing", "")}


def uploaded(me):
    return {row["Username"]: list(row.values())[-2] for row in table(me.course / "upload.csv")}


def test_namesakes_wait_for_a_person(me):
    campus = Brightspace()
    said = me.grade(campus.hand_in(UNIT_1, 1, work()), roster=campus.exported(UNIT_1))
    assert '"Zoë Student_397064" = "USERNAME"' in said
    assert "held until the roster says whose they are: 1" in me.export()
    assert (uploaded(me), list(me.course.glob("hand-back/*/*"))) == ({}, [])
    assert [name for name in me.rows() if "Zoë" in name] == ["Zoë Student_397064"]
    me.settle('[students]\n"Zoë Student_397064" = "nobody"\ntypo = "d"')
    said = me.export()
    assert ("gives 'nobody'" in said, "has 'typo'" in said, uploaded(me)) == (True, True, {})
    for username in ("student_a", "student_a2"):
        me.settle(f'[students]\n"Zoë Student_397064" = "{username}"')
        me.export()
        assert uploaded(me) == {f"#{username}": "85.71"}
        assert [path.stem for path in me.course.glob("hand-back/*/*")] == [f"Zoë Student_{username}"]


def test_namesake_who_has_left_does_not_take_the_others_row(me):
    campus = Brightspace()
    rows = [row for row in campus.rows(UNIT_1) if row[1] != "#student_a"]
    said = me.grade(campus.hand_in(UNIT_1, 0, work()) | campus.hand_in(UNIT_1, 1, work()), roster=written(rows))
    assert ("another student who handed in has this name" in said, uploaded(me)) == (True, {})


def test_group_goes_to_the_members_that_a_person_names(me):
    files = on_brightspace(5, "Team 1 - C Peña", work(**WRONG)) | on_brightspace(5, "Team 1 - D Last", work(), EVENING)
    me.grade(files)
    me.settle('[students]\n"Team 1_5" = ["1003", "#d"]')
    me.export(roster=Brightspace().exported(UNIT_1))
    assert uploaded(me) == {"#1003": "85.71", "#d": "85.71"}
    assert sorted(path.stem for path in me.course.glob("hand-back/*/*")) == ["C Peña_1003", "D Last_d"]


@pytest.mark.parametrize("name", ["C Peña", "Peña, C", "1003 C Peña"])
def test_forms_of_a_brightspace_name(me, name):
    me.grade(on_brightspace(7, name, work()), roster=Brightspace().exported(UNIT_1))
    assert uploaded(me) == {"#1003": "85.71"}


def test_row_of_totals_is_no_student():
    rows = Brightspace().rows(UNIT_1)
    assert len(parse_roster(written([*rows, ["Total", "", "", "", "12.5"]]), "roster.csv").lines) == len(rows) - 1


def test_brightspace_roster_without_names_says_so(me):
    rows = [[*row[:2], *row[4:]] for row in Brightspace().rows(UNIT_1)]
    assert "Last Name and First Name" in me.grade(brightspace(work(), MORNING), roster=written(rows), exits=2)


def test_username_that_lost_its_zeros_is_not_sent(me):
    said = me.grade(on_blackboard("001003", work()), roster=Blackboard().exported(UNIT_1))
    assert ("dropped the zeros" in said, table(me.course / "upload.csv")) == (True, [])


def grade_center(title, cell="", username="a"):
    header = ["Apellidos", "Nombre", "Nombre de usuario", "ID de estudiante", "Último acceso", "Disponibilidad", title]
    return parse_roster(written([header, ["A", "Student", username, "", "", "Sí", cell]]), "roster.csv")


@pytest.mark.parametrize(("cell", "held"), [("Needs Grading(7.50)", "7.50"), ("In Progress", ""), ("Exempt", "Exempt")])
def test_what_a_blackboard_cell_holds(cell, held):
    assert grade_center("A [Total Pts: 10 Score] |5", cell).lines[0].grade(6) == held


def test_blackboard_column_is_followed_by_its_id_and_scaled():
    roster = grade_center("New [Total Pts: 1,000 Score] |5")
    assert roster.column_of(UNIT_1, {}, "Old [Total Pts: 10 Score] |5") == 6
    assert roster.scaled(6, 1, 4) == "250.00"


def test_blackboard_roster_that_cannot_be_filled_says_why():
    with pytest.raises(CourseError, match="primary display"):
        grade_center("A [Total Pts: 10 Letter] |5").column_of(UNIT_1, {}, "A")
    with pytest.raises(CourseError, match="spreadsheet has turned"):
        grade_center("A [Total Pts: 10 Score] |5", username="1.23457E+11")
