"""What is sent to the LMS, week after week."""

import pytest

from helpers import table
from helpers.terms import as_csv, canvas_roster, named, on_canvas, on_moodle, work, worksheet
from helpers.tiny import UNIT_1, UNIT_2

FULL, LESS = "85.71", "76.19"  # 18 and 16 of 21.
WRONG = {"project": "project = 1"}
WEEK_1 = on_canvas(11, 501, work()) | on_canvas(12, 502, work(**WRONG))
WEEK_2 = on_canvas(11, 601, work(UNIT_2)) | on_canvas(12, 602, work(UNIT_2))


@pytest.mark.parametrize("roster", [None, canvas_roster(), canvas_roster({11: FULL, 12: LESS}, midterm={11: "77"})])
def test_second_week_uploads_only_the_second_unit(me, roster):
    me.grade(WEEK_1, roster=canvas_roster())
    assert me.upload() == {11: FULL, 12: LESS}
    said = me.grade(WEEK_2, roster=roster)
    assert list(table(me.course / "upload.csv")[0]) == [
        "Student",
        "ID",
        "SIS Login ID",
        "Section",
        "Axes (2)",
    ]
    assert (sorted(me.upload()), f"To upload for {UNIT_2}" in said) == ([11, 12], True)
    assert (f"export with --unit {UNIT_1}" in said) == (FULL not in (roster or ""))
    assert [path.name for path in me.course.glob("upload*")] == ["upload.csv"]


@pytest.mark.parametrize("lowered", ["50.00", "0"])
def test_grade_changed_in_the_lms_is_never_put_back(me, lowered):
    me.grade(WEEK_1, roster=canvas_roster())
    me.grade(WEEK_2, roster=canvas_roster({11: lowered, 12: LESS}))
    assert not (me.course / f"upload-{UNIT_1}.csv").exists()
    said = me.grade(on_canvas(11, 701, work(**WRONG)) | on_canvas(12, 702, work()))
    assert me.upload() == {12: FULL}
    assert f"replace the grade of Student B ({LESS} with {FULL})" in said
    assert f"left alone: Student A ({float(lowered):.2f} there, {LESS} here)" in said
    me.export("--overwrite")
    assert me.upload() == {11: LESS, 12: FULL}


@pytest.mark.parametrize("undone", ["", LESS])
def test_going_back_to_an_earlier_grade_in_the_lms_is_a_change_too(me, undone):
    me.grade(WEEK_1, roster=canvas_roster())
    me.grade(on_canvas(12, 702, work()))
    me.export(roster=canvas_roster({11: FULL, 12: FULL}))
    me.export(roster=canvas_roster({11: FULL, 12: undone}, midterm={11: "1"}))
    assert me.upload() == {}


def test_late_student_is_uploaded_alone_unless_the_roster_shows_that_the_rest_never_arrived(me):
    me.grade(WEEK_1, roster=canvas_roster())
    for _ in range(2):
        me.export()
        assert me.upload() == {11: FULL, 12: LESS}
    assert "earlier upload: 2" in me.grade(WEEK_1 | on_canvas(13, 503, work(), late=True))
    assert me.upload() == {13: FULL}
    me.export(roster=canvas_roster({12: LESS}))
    assert me.upload() == {11: FULL, 13: FULL}


def test_grades_pile_up_until_they_have_been_exported(me):
    me.grade(WEEK_1, roster=canvas_roster())
    me.grade(on_canvas(13, 503, work()))
    assert sorted(me.upload()) == [11, 12, 13]


def test_mark_in_an_earlier_unit_gets_a_file_of_its_own(me):
    me.grade(WEEK_1, roster=canvas_roster())
    me.grade(WEEK_2)
    me.mark("bstudent_12", "project", 2)
    assert f"upload-{UNIT_1}.csv" in me.export()
    assert (me.upload(f"upload-{UNIT_1}.csv"), sorted(me.upload())) == ({12: FULL}, [11, 12])


def test_unmarked_work_has_no_row_and_a_zero_for_missing_work_is_replaced(me):
    me.grade(on_canvas(11, 501, work(window_card="Size.")), roster=canvas_roster())
    assert me.upload() == {}
    said = me.grade(on_canvas(12, 502, work()), roster=canvas_roster({12: "0.00"}))
    assert (me.upload(), "Student B (0.00 with" in said) == ({12: FULL}, True)


def test_excused_contested_and_unknown_students_are_left_out(me):
    files = {f"{name}/": work() for name in ("student-a", "student-b", "student-b (1)", "STUDENT-C", "nobody")}
    download = {path: content for name, each in files.items() for path, content in named(name, each).items()}
    said = me.grade(download, roster=canvas_roster({11: "EX", 13: "7"}))
    assert me.upload() == {13: FULL}
    assert all(words in said for words in ("'EX'", "match one roster row", "not in the roster", "Student C (7.00"))


def test_roster_of_another_course_is_refused_and_the_last_one_stays(me):
    me.grade(WEEK_1, roster=canvas_roster())
    assert "same course" in me.export(roster="Student,ID,Unit 1 (8)\nA,99,\n", exits=2)
    assert sorted(me.upload()) == [11, 12]


def test_named_column_is_remembered(me):
    roster = canvas_roster().replace("Spread", "Homework 3")
    assert "--column" in me.grade(WEEK_1, roster=roster, exits=2)
    assert not (me.course / "upload.csv").exists()
    me.export("--column", f"{UNIT_1}=Homework 3")
    me.export()
    assert list(table(me.course / "upload.csv")[0])[-1] == "Homework 3 (1)"


@pytest.mark.parametrize("second", [[31, 32, 33], [21, 22, 23]])
def test_each_moodle_unit_has_its_own_worksheet(me, second):
    me.grade(on_moodle("Student A", 21, work()) | on_moodle("Student B", 22, work()), roster=worksheet([21, 22, 23]))
    before = me.rows()
    assert "Feedback comments" not in table(me.course / "upload.csv")[0]
    said = me.grade(on_moodle("Student A", second[0], work(UNIT_2)))
    assert f"No upload was written for {UNIT_2}" in said
    assert ("Grades written" in said, (me.course / "upload.csv").exists()) == (False, False)
    me.export(roster=worksheet(second))
    assert (list(me.upload()), me.rows()) == (second[:1], before)
    assert [row["status"] for row in before.values()] == ["graded", "graded", "missing"]
    assert [(row["name"], row[UNIT_1]) for row in table(me.course / "totals.csv")] == [
        ("Student A", FULL),
        ("Student B", FULL),
        ("Student C", "0"),
    ]


def test_correction_on_moodle_asks_for_a_fresh_worksheet(me):
    me.grade(on_moodle("Student A", 21, work(**WRONG)), roster=worksheet([21]))
    assert "fresh --roster" in me.grade(on_moodle("Student A", 21, work()))
    assert "fresh --roster" not in me.export(roster=worksheet([21], grades={21: LESS}))
    assert me.upload() == {21: FULL}


def test_moodle_group_reaches_its_members_and_no_stranger(me):
    team = on_moodle("Team Red", 12, work())
    assert "same course" in me.grade(team, roster=worksheet([10, 11, 12]), exits=2)
    assert not (me.course / "upload.csv").exists()
    me.export(roster=worksheet([10, 11, 12], ["Team Red", "Team Red", "Team Blue"]))
    assert me.upload() == {10: FULL, 11: FULL}
    assert {name: status for name, (status, _) in me.scores().items()} == {
        "Student A_10": "graded",
        "Student B_11": "graded",
        "Student C_12": "missing",
        "Team Red_12": "graded",
    }
    assert [row["total"] for row in table(me.course / "totals.csv")] == [FULL, FULL, "0"]


def test_canvas_group_is_sent_on_one_row_and_the_rest_get_no_zero(me):
    me.grade(WEEK_2, roster=canvas_roster())
    said = me.grade(named("team_1_11_9001_", work()))
    assert (me.upload(), "Nothing was handed in" in said, "Group column" in said) == ({11: FULL}, False, True)
    assert [row[UNIT_1] for row in table(me.course / "totals.csv")] == [FULL, "", "", ""]
    rows = [["Student", "ID", "Section", "Group", "Spread (1)"]]
    rows += [["A, Student", 11, "One", "Team_1", ""], ["B, Student", 12, "One", "Team_1", ""]]
    me.export(roster=as_csv(rows))
    assert (me.upload(), me.scores()["bstudent_12"]) == ({11: "18.00", 12: "18.00"}, ("graded", "18"))
    assert "Group" not in table(me.course / "upload.csv")[0]


def test_canvas_group_under_two_members_is_held(me):
    me.grade(named("team_1_11_9001_", work()), roster=canvas_roster())
    assert "two of its members" in me.grade(named("team_1_12_9002_", work(**WRONG)))
    assert me.upload() == {}


def test_formgrader_gets_real_names(me):
    me.grade(WEEK_1)
    me.export(roster=canvas_roster().replace("B, Student", "<b>B, Student"))
    with me.gradebook() as database:
        assert database.execute("SELECT first_name, last_name FROM student ORDER BY id").fetchall() == [
            ("Student", "A"),
            ("Student", "bB"),
        ]
    assert "Student A" in me.page("astudent_11")
