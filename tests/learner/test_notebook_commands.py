"""check, hint, show_answer, progress, ready and prove_it."""

import dataclasses
import re
from collections import Counter

import pytest

from helpers.tiny import COURSE, EXERCISES, LESSONS, UNIT_1, UNIT_2, solution, solution_text
from pcagrader import check, hint, progress, prove_it, ready, show_answer
from pcagrader.course import Lesson, Unit
from pcagrader.learner import session

CHECKED_IN_ALL = sum(len(lesson.checked) for lesson in LESSONS)


@pytest.fixture(autouse=True)
def restart(tmp_path, monkeypatch):
    """Starts a new kernel, as far as these commands can tell."""

    def in_folder(folder=UNIT_1):
        monkeypatch.setattr(session, "folder", tmp_path / folder)
        monkeypatch.setattr(session, "passed", set())
        monkeypatch.setattr(session, "attempted", set())
        monkeypatch.setattr(session, "hints_seen", Counter())

    in_folder()
    return in_folder


def test_card_reads_as_a_plain_float_for_nbgrader():
    assert [repr(check("seedling_means", answer)) for answer in ([4, 3], [4, 0], ...)] == ["1.0", "0.5", "0.0"]


def test_learners_text_stays_text_on_a_card():
    def standardize(X):
        print("```\n<img src=x onerror=alert(1)>")
        raise ValueError("`<script>alert(1)</script>` ![x](y.png)")

    html = check("standardize", standardize)._repr_html_()
    assert "&lt;script&gt;" in html
    assert "<script" not in html
    assert "<img" not in html


def test_hints_climb_a_ladder_and_stay_at_the_top():
    rungs = EXERCISES["covariance"].hints
    shown = [repr(hint("covariance")) for _ in range(4)]
    assert [sum(rung in text for rung in rungs) for text in shown] == [1, 2, 3, 3]


@pytest.mark.parametrize("name", EXERCISES)
def test_every_exercise_has_three_hints_and_an_answer_with_reasons(name):
    assert len(set(EXERCISES[name].hints)) == 3
    answer = repr(show_answer(name))
    assert solution_text(name) in answer
    assert EXERCISES[name].why in answer
    assert "SOLUTION" not in answer


def test_answers_can_be_turned_off(monkeypatch):
    settings = dataclasses.replace(COURSE.settings, show_answers=False)
    monkeypatch.setattr(session, "course", dataclasses.replace(COURSE, settings=settings))
    assert "turned answers off" in repr(show_answer("covariance"))
    assert "show_answer" not in repr([hint("covariance") for _ in range(3)])


def test_progress_survives_a_restart_and_is_shared_by_the_units(restart, tmp_path):
    check("standardize", solution("standardize"))
    check("seedling_means", [4, 0])
    for folder in (UNIT_2, "", "a copy of unit 1"):
        restart(folder)
        assert f"1 of {CHECKED_IN_ALL} exercises passed" in repr(progress())
        assert "2-derive: 0.5 / 4 points" in repr(progress())
    assert [path.name for path in tmp_path.iterdir()] == [".pcalab"]


@pytest.mark.parametrize("notebooks", [1, 3, 4, 5])
def test_progress_keeps_its_columns_for_a_unit_of_any_length(notebooks, monkeypatch):
    lessons = [Lesson(COURSE.root, f"08-more/{step}-step", [EXERCISES["used_cars"]]) for step in range(notebooks)]
    units, settings = (
        {"08-more": Unit("08-more", "More", lessons, {})},
        dataclasses.replace(COURSE.settings, units=["08-more"]),
    )
    monkeypatch.setattr(session, "course", dataclasses.replace(COURSE, units=units, settings=settings))
    rows = progress()._repr_html_().split("<tr")[1:]
    assert [sum(map(int, re.findall(r'colspan="(\d)"', row))) for row in rows] == [7, 7, 7]
    assert 'colspan="0"' not in rows[-1]
    assert rows[-1].count("used_cars: not started") == notebooks


def test_progress_agrees_with_the_latest_card():
    for answer, state in (("d", "passed"), (..., "not started"), ("d", "passed"), ("a", "not yet")):
        check("used_cars", answer)
        assert f"used_cars: {state}" in progress()._repr_html_()


def test_damaged_score_costs_only_itself(tmp_path):
    check("used_cars", "d")
    check("why_the_mean", "b")
    (tmp_path / ".pcalab/scores/used_cars.json").write_text('{"sco')
    assert repr(progress()).startswith("1 of")


def test_check_works_where_progress_cannot_be_saved(tmp_path):
    (tmp_path / ".pcalab").write_text("in the way")
    card = check("used_cars", "d")
    assert repr(card) == "1.0"
    assert "could not be saved" in card._repr_html_()


def test_ticks_are_kept(restart):
    prove_it(UNIT_1).children[1].value = True
    restart()
    boxes = prove_it(UNIT_1).children
    assert [box.value for box in boxes] == [False, True, False]
    assert "1 of 3 ticked" in repr(progress())
    boxes[1].value = False
    assert "1 of 3 ticked" not in repr(progress())


def test_ready_waits_for_a_pass(capsys):
    check("used_cars", "d")
    assert ready("used_cars")
    assert not ready("used_cars", "why_the_mean")
    assert capsys.readouterr().out.endswith("passed:\nwhy_the_mean\n")
