"""Who is on a roster, and which of them a hand-in belongs to."""

import unicodedata

import pytest

from pcagrader.grading.lms import parse_roster, read_roster
from pcagrader.grading.students import student

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Unit 1 (8),Final Score (9),Current Score (2027),Labs Final Points (2027)
    Points Possible,,,,,41.00,10.00,(read only),(read only)
"A, Student",1,s1,a,One,,,,
"B, Student, Jr.",5551,s2,b,One,,,,
"शर्मा, प्रिया",5552,s3,c,One,,,,
"=""=C, Student\"\"",5553,s4,d,One,,,,
"""
TEAMS = """Identifier,Full name,Email address,Status,{group},Grade,Maximum Grade,Grade can be changed
Participant 10,Student A,a@example.org,Submitted for grading,Team Red,,41.00,Yes
Participant 11,Student B,b@example.org,Submitted for grading,Team Red,,41.00,Yes
Participant 12,Student C,c@example.org,Submitted for grading,R&D: team_2,,41.00,Yes
Participant 13,Student D,d@example.org,Submitted for grading,Default group,,41.00,Yes
"""


@pytest.fixture
def roster(tmp_path):
    def read(text):
        (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
        return read_roster(tmp_path / "roster.csv")

    return read


def owners(roster, name, number):
    found = roster.owners(student(name, roster.lms, number))
    assert bool(found.lines) != bool(found.doubt)
    return [line.id for line in found.lines], found.is_group


@pytest.mark.parametrize("made_up", ['"Student, Test",99,,', f"Testteilnehmer,99,,{'4c96f8db' * 5}"])
def test_canvas_names_without_the_test_student(roster, made_up):
    lines = roster(f"{CANVAS}{made_up},One,,,,\n").lines
    assert [line.display_name for line in lines] == ["Student A", "Student B, Jr.", "प्रिया शर्मा", "Student =C"]


def test_names_in_two_columns(roster):
    found = roster(unicodedata.normalize("NFD", "LastName,FirstName,ID\nÉ,Student,1\n"))
    (line,) = found.lines
    assert (line.display_name, found.student_of(line).id) == ("Student É", "éstudent_1")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("utf-8", ["店搀蛋搁" * 3, "Ë"]), ("utf-16", ["José Peña", "Zoë Müller"])],
)
def test_names_survive_the_encoding(encoding, names):
    text = TEAMS.format(group="Group").replace("Student A", names[0]).replace("Student B", names[1])
    assert [line.display_name for line in parse_roster(text.encode(encoding), "").lines[:2]] == names


def test_absent_student_is_named_as_a_download_would_name_them(roster):
    assert roster(CANVAS).student_of(roster(CANVAS).lines[2]) == student("शर्माप्रिया", "canvas", "5552")


def test_totals_of_a_grading_period_are_not_assignments(roster):
    assert roster(CANVAS).assignments == {5: "Unit 1 ", 6: "Final Score "}


def test_canvas_group_belongs_to_the_member_named_or_to_a_column_of_groups(roster):
    assert owners(roster(CANVAS), "bstudentjr", "5551") == (["5551"], False)
    assert owners(roster(CANVAS), "team_1", "5551") == (["5551"], True)
    assert owners(roster(CANVAS), "anon", "5551") == ([], False)
    grouped = roster("Student,ID,Group\nA,1,Team_1\nB,2,Team_1\nC,3,Team_2\n")
    assert owners(grouped, "team_1", "2") == (["1", "2"], True)


@pytest.mark.parametrize("title", ["Group", "Gruppe", "Groupe", "Grupo", "Groep", "Группа", "グループ"])
def test_moodle_group_belongs_to_its_members(roster, title):
    teams = roster(TEAMS.format(group=title))
    assert owners(teams, "Team Red", "12") == (["10", "11"], True)
    assert owners(teams, "Ramp;D team 2", "10") == (["12"], True)
    assert owners(teams, "Default group", "") == (["13"], True)
    assert owners(teams, "Team Red-Student B", "11") == (["11"], False)


def test_moodle_group_never_goes_to_the_participant_with_its_number(roster):
    assert owners(roster(TEAMS.format(group="Group")), "Student Union", "12") == ([], False)
    assert owners(roster(TEAMS.format(group="Kikundi")), "Team Red", "12") == ([], False)
    assert owners(roster(TEAMS.format(group="Kikundi")), "Team Red", "13") == ([], False)
    twins = TEAMS.format(group="Group").replace("Default group", "Team_Red")
    assert owners(roster(twins), "Team Red", "12") == ([], True)


@pytest.mark.parametrize(
    ("titles", "cells", "group"),
    [
        ("Status", "No submission", ""),
        ("Hali,Group", "No submission,Team Red", "Team Red"),
        ("Statut,Marker", "No submission,Marker A", ""),
        ("Status,Due date,Group,Marker", "No submission,Monday,Team Red,Marker A", "Team Red"),
    ],
)
def test_blind_worksheet_names_nobody_after_their_status(roster, titles, cells, group):
    blind = roster(f"Identifier,{titles},Grade,Maximum Grade\nParticipant 7,{cells},,41.00\n")
    assert [(line.display_name, line.group) for line in blind.lines] == [("Participant 7", group)]
    assert blind.student_of(blind.lines[0]).id == "Participant_7"
    assert owners(blind, "Participant", "7") == (["7"], False)
