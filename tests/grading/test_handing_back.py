"""Feedback goes back once, when it is final, and to nobody else."""

import io
import zipfile

import nbformat
import pytest

from helpers import table, zipped
from helpers.terms import canvas_roster, named, on_canvas, on_moodle, work, worksheet
from helpers.tiny import UNIT_1

WRONG = {"project": "project = 'not_this'"}
PAGE = f"_assignsubmission_file/{UNIT_1}-feedback.html"


def packed(me, number=1):
    with zipfile.ZipFile(me.course / "hand-back" / f"{UNIT_1}-{number}.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def loose(me):
    return sorted(path.stem for path in me.course.glob(f"hand-back/{UNIT_1}/*"))


def as_zip(files):
    return {"work.zip": zipped(files)}


def test_canvas_gets_each_file_under_its_own_name_and_of_its_own_type(me):
    me.grade(on_canvas(11, 501, as_zip(work()), late=True) | on_canvas(12, 502, work(only=["3-build"], **WRONG)))
    me.export()
    files = packed(me)
    assert list(files) == ["astudent_LATE_11_501_work.zip", "bstudent_12_502_3-build.ipynb"]
    with zipfile.ZipFile(io.BytesIO(files["astudent_LATE_11_501_work.zip"])) as inner:
        assert inner.read(f"{UNIT_1}-feedback.html").decode() == me.page("astudent_11")
    notebook = nbformat.reads(files["bstudent_12_502_3-build.ipynb"].decode(), 4)
    nbformat.validate(notebook)
    assert "not_this" in notebook.cells[0].outputs[0].data["text/html"]


def test_each_zip_has_only_what_is_final_and_new(me):
    me.grade(on_canvas(11, 501, as_zip(work())) | on_canvas(12, 502, as_zip(work(window_card="Size."))))
    assert not (me.course / "hand-back").exists()
    me.export()
    assert list(packed(me)) == ["astudent_11_501_work.zip"]
    assert "nothing is new" in me.export(roster=canvas_roster())
    me.mark("bstudent_12", "window_card", 2)
    me.export()
    assert list(packed(me, 2)) == ["bstudent_12_502_work.zip"]
    me.comment("astudent_11", "project", "Neat.")
    assert "correct one in an earlier zip: 1" in me.export()
    assert list(packed(me, 3)) == ["astudent_11_501_work.zip"]
    me.export("--resend")
    assert ([path.stem for path in me.course.glob("hand-back/*")], len(packed(me, 4))) == ([f"{UNIT_1}-4"], 2)


def test_canvas_answer_is_to_the_latest_upload(me):
    me.grade(on_canvas(11, 701, as_zip(work())) | on_canvas(12, 702, {"scan.pdf": b"%PDF"}))
    me.grade(on_canvas(11, 501, as_zip(work(**WRONG))) | on_canvas(12, 502, as_zip(work())))
    me.export()
    assert (list(packed(me)), loose(me)) == (["astudent_11_701_work.zip"], ["bstudent_12"])


def test_anonymous_feedback_names_nobody(me):
    me.grade(named("anon_aB3x_501_", as_zip(work())) | named("LATE_anon_Zq9k_502_", as_zip(work(**WRONG))))
    me.export()
    assert {name: b"not_this" in content for name, content in packed(me).items()} == {
        "anon_aB3x_501_work.zip": False,
        "LATE_anon_Zq9k_502_work.zip": True,
    }
    me.grade(on_canvas(11, 501, as_zip(work())) | on_canvas(12, 502, as_zip(work(**WRONG)), late=True))
    assert "nothing is new" in me.export()


def test_canvas_group_gets_one_file_unless_it_has_two_hand_ins(me):
    me.grade(named("team_1_11_9001_", as_zip(work())), roster=canvas_roster())
    me.export()
    assert list(packed(me)) == ["team_1_11_9001_work.zip"]
    me.grade(named("team_1_12_9002_", as_zip(work(**WRONG))))
    assert "whose they are: 2" in me.export("--resend")
    assert list(me.course.glob("hand-back/*")) == []


def test_moodle_needs_its_worksheet_and_a_name_without_underscores(me):
    me.grade(on_moodle("Student_5_A", 21, work()))
    assert "whose they are: 1" in me.export()
    me.export(roster=worksheet([21]))
    assert packed(me) == {f"Student 5 A_21{PAGE}": me.page("Student_5_A_21").encode()}


def test_blind_moodle(me):
    rows = "Identifier,Status,Grade,Maximum Grade,Last modified (grade)\nParticipant 21,,,9,-\nParticipant 22,,,9,-\n"
    me.grade(on_moodle("Participant", 21, work()) | on_moodle("Participant", 22, work(**WRONG)), roster=rows)
    me.export()
    found = {name: b"not_this" in page for name, page in packed(me).items()}
    assert found == {f"Participant_21{PAGE}": False, f"Participant_22{PAGE}": True}


def test_moodle_group_whose_id_an_outsider_has_is_handed_back_by_hand(me):
    roster = worksheet([10, 11, 12], ["Red", "Red", "Blue"])
    me.grade(on_moodle("Red", 12, work()) | on_moodle("Blue", 77, work()), roster=roster)
    me.export()
    assert (list(packed(me)), loose(me)) == ([f"Blue_77{PAGE}"], ["Student A_10", "Student B_11"])


def comments(me):
    return [row.get("Feedback comments") for row in table(me.course / "upload.csv")]


def test_moodle_comment_replaces_only_a_blank_or_our_own(me):
    roster = worksheet([21, 22]).replace("Written in Moodle.", "", 1)
    me.grade(on_moodle("Student A", 21, work(**WRONG)) | on_moodle("Student B", 22, work()), roster=roster)
    ours = "16 of 21 points. The feedback file says what cost points in window_card and project."
    assert comments(me) == [ours, "Written in Moodle."]
    fresh = worksheet([21], grades={21: "76.19"})
    me.grade(on_moodle("Student A", 21, work()), roster=fresh.replace("Written in Moodle.", ours))
    assert comments(me) == ["18 of 21 points. The feedback file says what cost points in window_card."]
    me.mark("Student A_21", "window_card", 3)
    me.export()
    assert comments(me) == ["21 of 21 points."]
    me.export(roster=fresh.replace("Written in Moodle.", f"{ours} See me."))
    assert comments(me) == [None]


def test_comment_in_a_guessed_encoding_is_not_sent_back(me):
    roster = worksheet([21, 22]).replace("Written in Moodle.", "", 1).replace("Written", "Schön").encode("mac-roman")
    me.grade(on_moodle("Student A", 21, work()) | on_moodle("Student B", 22, work()), roster=roster)
    assert comments(me) == [None, None]


@pytest.mark.parametrize("deleted", [False, True])
def test_flat_folder_follows_what_is_final(me, deleted):
    me.grade(named("student-a/", work()) | named("student-b/", work()))
    me.export()
    assert loose(me) == ["student-a", "student-b"]
    page = me.course / "hand-back" / UNIT_1 / "student-a.html"
    if deleted:
        page.unlink()
    me.grade(named("student-b/", work(window_card="Size.")))
    assert f"New or changed: {'student-a.html' if deleted else 'none'}." in me.export()
    assert (loose(me), page.read_text(encoding="utf-8")) == (["student-a"], me.page("student-a"))
