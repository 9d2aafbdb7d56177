"""Points, deadlines, extensions, the late penalty and weights, and a course that changes in mid-term."""

import contextlib
import json
import os
import subprocess
from datetime import timedelta

import pytest
from nbgrader.api import Gradebook

from helpers import PCALAB, pcalab, table, zipped
from helpers.terms import QuickExaminer, canvas_roster, named, on_canvas, on_moodle, work, worksheet
from helpers.tiny import UNIT_1, UNIT_2, UNITS, copy_course

PENALTY = f"[late]\npenalty_percent = 10\n[due]\n{UNIT_1} = 2027-02-01T23:59:00Z\n"
ON_TIME, PENALISED = "85.71", "75.71"  # 18 of 21, and 2.1 fewer.


def totals(me, column=UNIT_1):
    return [row[column] for row in table(me.course / "totals.csv")]


def test_points_reweight_and_void_with_no_regrade(me, monkeypatch):
    me.grade(named("a/", work(project="", covariance="", window_card="Size.")))
    me.mark("a", "covariance", 1)
    monkeypatch.delattr(QuickExaminer, "judge")

    def figures(settings):
        me.settle(f"[points]\n{settings}")
        me.export()
        return [me.rows()["a"][name] for name in ("status", "auto_score", "auto_max", "manual_score", "manual_max")]

    assert figures("project = 0\ncovariance = 4\nwindow_card = 0") == ["graded", "16", "18", "0", "0"]
    assert me.in_formgrader("a", "window_card") == (None, False, None)
    assert figures("window_card = 6") == ["needs-review", "15", "18", "", "6"]
    me.mark("a", "window_card", 2)
    assert figures("window_card = 6") == ["graded", "15", "18", "4", "6"]
    assert figures("") == ["graded", "15", "18", "2", "3"]


def test_unit_with_every_exercise_void_uploads_nothing(me):
    me.grade(on_canvas(11, 501, work()), roster=canvas_roster())
    me.settle("[points]\n" + "".join(f"{each.id} = 0\n" for one in UNITS[UNIT_1].lessons for each in one.exercises))
    me.export()
    assert (me.upload(), me.scores()["astudent_11"]) == ({}, ("graded", "0"))


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("[pionts]\nproject = 1", "Did you mean `points`?"),
        ("show_answer = false", "Did you mean `show_answers`?"),
        ("[points]\ncovarience = 1", "Did you mean `covariance`?"),
        ("[due]\n01-sprea = 2027-02-01", f"Did you mean `{UNIT_1}`?"),
        ("[late]\npenalty = 10", "Did you mean `penalty_percent`?"),
        ('[due]\nversion = "2"', "above the first [heading]"),
        ("[points]\nproject = -1", "0 or more"),
        ("[points]\nproject = true", "a number"),
        ("[weights]\n03-report = nan", "a number"),
        ("[late]\npenalty_percent = 110", "between 0 and 100"),
        (f'[due]\n{UNIT_1} = "Monday"', "a date like"),
        (f"[extensions]\n{UNIT_1} = 2027-02-01", f"write [extensions.{UNIT_1}]"),
        ("[extensions]\nstudent-a = 2027-02-01", "unknown key `student-a`"),
    ],
)
def test_slip_in_course_toml_gets_one_line(me, settings, said):
    me.grade(named("a/", work(only=["2-derive"])))
    me.settle(settings)
    (line,) = me.export(exits=2).splitlines()
    assert said in line


def test_late_penalty_is_off_by_default_and_an_extension_lifts_it(me):
    me.grade(on_canvas(11, 501, work(), late=True) | on_canvas(12, 502, work(), late=True), roster=canvas_roster())
    assert me.upload() == {11: ON_TIME, 12: ON_TIME}
    me.settle(f"{PENALTY}[extensions.{UNIT_1}]\nStudent-B = 2027-02-08\nastudnet_11 = 2027-02-08\n")
    assert "'astudnet_11', who is not in the class. Did you mean 'astudent_11'?" in me.export()
    assert me.upload() == {11: PENALISED, 12: ON_TIME}
    assert [me.rows()[name]["late"] for name in ("astudent_11", "bstudent_12")] == ["yes", "no"]


def test_moodles_worksheet_says_who_was_late(me):
    roster = worksheet([21, 22], status={21: "Submitted for grading - 2 days 1 hour late"})
    me.grade(on_moodle("Student A", 21, work()) | on_moodle("Student B", 22, work()), roster=roster)
    me.settle(PENALTY)
    me.export()
    assert me.upload() == {21: PENALISED, 22: ON_TIME}


def test_students_own_clock_never_costs_points(me):
    own, collected = {f"{UNIT_1}/timestamp.txt": "2027-02-03 09:00:00 UTC"}, "2027-02-03 09:00:00.123456 UTC"
    download = {"a/work.zip": zipped(work() | own)} | named("b/", work() | own)
    for name in "cde":
        download |= named(f"{name}/{UNIT_1}/", work() | {"timestamp.txt": collected})
    me.grade(download)
    me.settle(f"{PENALTY}[extensions.{UNIT_1}]\nd = 2027-02-02T12:00:00Z\ne = 2027-02-04T12:00:00Z\n")
    me.export()
    assert totals(me) == [ON_TIME, ON_TIME, PENALISED, PENALISED, ON_TIME]
    assert [row["late"] for row in me.rows().values()] == ["yes", "yes", "yes", "yes", "no"]


def test_what_is_set_in_nbgraders_gradebook_counts_and_its_export_agrees(me):
    stamped = work(window_card="Size.") | {"timestamp.txt": "2027-02-03 09:00:00.5 UTC"}
    download = {path: content for name in "abc" for path, content in named(f"student-{name}/", stamped).items()}
    me.grade(download, roster=canvas_roster())
    me.settle("[late]\npenalty_percent = 10\n[points]\nproject = 11\n")
    with contextlib.closing(Gradebook(f"sqlite:///{me.course}/gradebook.db", "pcalab")) as book:
        book.update_or_create_assignment(UNIT_1, duedate="2027-02-01 23:59:00 UTC")
        book.find_submission(UNIT_1, "student-a").extension = timedelta(days=3)
        book.find_submission_notebook("3-build", UNIT_1, "student-b").late_submission_penalty = 1
        for name in "abc":
            book.find_grade("window_card", "1-explain", UNIT_1, f"student-{name}").manual_score = 3
        book.db.commit()
    assert pcalab("export", cwd=me.course, command=PCALAB.with_name("nbgrader")).returncode == 0
    absent, *exported = table(me.course / "nbgrader-grades.csv")
    assert (absent["student_id"], absent["score"]) == ("dstudent_14", "")
    assert [(row["score"], row["max_score"]) for row in exported] == [
        ("30", "30"),
        ("29", "30"),
        ("27", "30"),
    ]
    me.export()
    assert me.upload() == {11: "100.00", 12: "96.67", 13: "90.00"}


def test_term_total_is_weighted_and_waits_for_marks(me):
    me.grade(named("a/", work()) | named("b/", work()) | named("c/", work(window_card="Size.")))
    me.grade(named("a/", work(UNIT_2)) | named("c/", work(UNIT_2)))
    me.settle(f"[weights]\n{UNIT_1} = 3\n")
    me.export()
    first, second = 100 * 18 / 21, float(totals(me, UNIT_2)[0])
    assert [each and float(each) for each in totals(me, "total")] == [
        pytest.approx((3 * first + second) / 4, abs=0.01),
        pytest.approx(3 * first / 4, abs=0.01),
        "",
    ]


def test_raised_version_gets_one_line(me):
    old = {name: content.replace(b'"version": "', b'"version": "0.') for name, content in work().items()}
    said = me.grade({path: content for name in "abcdefg" for path, content in named(f"{name}/", old).items()})
    assert (said.count("Made with version"), "Needs a person" in said) == (1, False)


def without(exercise, content, question=True):
    """A notebook less an exercise's answer and check, and its question unless the exercise was only renamed."""
    notebook = json.loads(content)
    at = [cell["id"] for cell in notebook["cells"]].index(exercise)
    del notebook["cells"][at - question : at + 2]
    return notebook


def as_another_edition(notebook):
    notebook["metadata"]["pcalab"]["digest"] = "another"
    return json.dumps(notebook).encode()


def test_deleting_an_exercise_does_not_shrink_the_maximum(me):
    cut = without("project", work()["3-build.ipynb"])
    same, forged = ({"3-build.ipynb": content} for content in (json.dumps(cut).encode(), as_another_edition(cut)))
    me.grade(named("a/", work() | same) | named("b/", work() | forged) | named("c/", work() | forged))
    assert [row[:3] for row in figures(me).values()] == [("graded", "16", "18"), *[("needs-review", "16", "16")] * 2]
    me.mark("b", "project", 0)
    me.mark("c", "project", None)
    me.export()
    assert [row[:3] for row in figures(me).values()] == [*[("graded", "16", "18")] * 2, ("graded", "16", "16")]


@pytest.mark.parametrize(("is_in_one", "status"), [(False, "graded"), (True, "needs-review")])
def test_class_shows_what_its_edition_lacked(me, is_in_one, status):
    old = work() | {"3-build.ipynb": as_another_edition(without("project", work()["3-build.ipynb"]))}
    whole = work() | {"3-build.ipynb": as_another_edition(json.loads(work()["3-build.ipynb"]))}
    me.grade(named("a/", old) | named("b/", old) | named("c/", old) | named("d/", whole if is_in_one else old))
    assert figures(me)["a"][:3] == (status, "16", "16")


@pytest.fixture(scope="module")
def other_edition(tmp_path_factory):
    """Runs `pcalab` from a copy of the course that lacks `project`, and in which `covariance` is worth nothing."""
    root = copy_course(tmp_path_factory.mktemp("edition"))
    for path in root.glob(f"*/{UNIT_1}/3-build.ipynb"):
        notebook = without("project", path.read_bytes())
        next(cell for cell in notebook["cells"] if cell["id"] == "covariance-check")["metadata"]["nbgrader"][
            "points"
        ] = 0
        path.write_bytes(as_another_edition(notebook))
    with (root / "solutions" / UNIT_1 / "checks/build.py").open("a") as checks:
        checks.write("\nimport dataclasses\nEXERCISES[1] = dataclasses.replace(EXERCISES[1], points=0)\n")

    def run(*arguments):
        environment = os.environ | {"PCALAB_COURSE": str(root)}
        done = subprocess.run([PCALAB, *arguments], env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    return run


def figures(me):
    return {
        name: (row["status"], row["auto_score"], row["auto_max"], row["manual_score"])
        for name, row in me.rows().items()
    }


def test_added_exercise_is_left_out_for_those_who_were_not_given_it(me, other_edition):
    old = work(window_card="Size.")
    old["3-build.ipynb"] = as_another_edition(without("project", old["3-build.ipynb"], question=False))
    other_edition("grade", zipped(named("a/", old), me.desk / "old.zip"), "--course", me.course, "--no-sandbox")
    me.mark("a", "window_card", 2)
    me.export()
    me.grade(named("a/", work(UNIT_2)))
    assert figures(me) == {"a": ("graded", "14", "14", "2")}
    said = me.grade(named("b/", work()) | named("c/", work(project="")))
    assert figures(me) == {
        "a": ("graded", "16", "16", "2"),
        "b": ("graded", "18", "18", "0"),
        "c": ("graded", "16", "18", "0"),
    }
    assert [line for line in said.splitlines() if "project" in line] == [
        f"{UNIT_1}, for a: Their copy did not have project, which is left out of their maximum."
    ]


def test_removed_exercise_counts_until_its_unit_is_graded_again_and_its_marks_are_kept(me, other_edition):
    download = named("a/", work(project="project = 1", window_card="Size."))
    me.grade(download)
    me.mark("a", "project", 1)
    me.mark("a", "window_card", 2)
    me.settle("[points]\nproject = 2\n")
    other_edition("export", "--course", me.course)
    assert figures(me) == {"a": ("graded", "17", "18", "2")}
    other_edition("grade", me.desk / "download.zip", "--course", me.course, "--no-sandbox")
    assert figures(me) == {"a": ("graded", "14", "14", "2")}
    me.grade(download)
    assert figures(me) == {"a": ("graded", "17", "18", "2")}
