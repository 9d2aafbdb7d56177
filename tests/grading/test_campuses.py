"""Two units through each LMS, from its download to its importers."""

from datetime import timedelta

import pytest

from helpers import table
from helpers.campuses import MORNING, Blackboard, Brightspace, Canvas, Moodle, as_excel_saves
from helpers.terms import work
from helpers.tiny import UNIT_1, UNIT_2

FULL, LESS = 85.71, 76.19  # 18 and 16 of 21.
NAMESAKES = '[students]\n"Zoë Student_397063" = "student_a"\n"Zoë Student_397064" = "student_a2"\n'


@pytest.mark.parametrize("through_excel", [False, True])
@pytest.mark.parametrize("kind", [Canvas, Moodle, Blackboard, Brightspace])
def test_two_units(me, kind, through_excel):
    campus = kind()

    def week(unit, download):
        me.grade(download, roster=as_excel_saves(campus.rows(unit)) if through_excel else campus.exported(unit))
        me.settle(NAMESAKES if kind is Brightspace else "")
        me.export()
        campus.take_grades(unit, me.course / "upload.csv")
        campus.take_feedback(unit, me.course)

    first = campus.hand_in(UNIT_1, 0, work()) | campus.hand_in(UNIT_1, 1, work(project="project = 'second_zoe'"))
    week(UNIT_1, first)
    assert campus.grades[UNIT_1] == {"student_a": FULL, "student_a2": LESS}

    campus.grades[UNIT_1]["student_a"] = 50  # By hand, in the LMS.
    week(UNIT_1, first | campus.hand_in(UNIT_1, 2, work(), MORNING + timedelta(days=1)))
    assert campus.grades[UNIT_1] == {"student_a": 50, "student_a2": LESS, "1003": FULL}
    assert {name: ["second_zoe" in page for page in pages] for name, pages in campus.inboxes[UNIT_1].items()} == {
        "student_a": [False],
        "student_a2": [True],
        "1003": [False],
    }

    later = MORNING + timedelta(days=7)
    week(UNIT_2, campus.hand_in(UNIT_2, 1, work(UNIT_2), later) | campus.hand_in(UNIT_2, 2, work(UNIT_2), later))
    assert sorted(campus.grades[UNIT_2]) == sorted(campus.inboxes[UNIT_2]) == ["1003", "student_a2"]
    assert [path.name for path in me.course.glob("upload*")] == ["upload.csv"]
    second = campus.grades[UNIT_2]["1003"]
    totals = [(float(row[UNIT_1]), float(row[UNIT_2])) for row in table(me.course / "totals.csv")]
    assert sorted(totals) == [(0, 0), (LESS, second), (FULL, 0), (FULL, second)]
