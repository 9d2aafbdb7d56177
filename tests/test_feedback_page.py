"""The page that a student gets back, which must make sense away from the notebook."""

import html
import re
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from helpers import needs
from helpers.real import COURSE, EXERCISES, UNIT_1, UNITS, solution_text
from pcagrader.checking.choices import Choice
from pcagrader.checking.exercise import Verdict
from pcagrader.grading.assignment import as_installed
from pcagrader.grading.feedback import feedback_page
from pcagrader.grading.mark_sheet import Answer, Mark, MarkSheet, Part, Standing
from pcagrader.grading.marking_copy import marking_copy, read_marking_copy
from pcagrader.grading.prose import comment_html
from pcagrader.grading.question_text import chosen_option, question_texts

HOSTILE = '<img src=x onerror="alert(1)"> [a](javascript:void(0)) $x$ **b** </div> &amp;'
NOT_STARTED = "Not started. Replace the `...` with your answer, run that cell, then run this check again."


def sheet(unit=UNIT_1, **changes):
    """A unit that was handed in untouched, but for these changes to its answers."""
    assignment = as_installed(COURSE, unit)

    def answer(paper, question):
        verdict = None if question.is_written else Verdict(question.id, 0, question.points, NOT_STARTED, started=False)
        text = "" if question.is_written else question_texts(paper)[question.id].blank
        return replace(Answer(question, text, "", verdict, 0, 0, question.points), **changes.get(question.id, {}))

    parts = [Part(paper, "read", [answer(paper, each) for each in paper.questions]) for paper in assignment.papers]
    standing = Standing("astudent_1", unit, "graded", 30, 38, 2, 3, penalty=1.5, notes=["Kept from a later download."])
    return MarkSheet("Student <A>", assignment, parts, standing)


def words(page):
    return " ".join(html.unescape(re.sub(r"<style>.*</style>|<[^>]*>", "", page, flags=re.S)).split())


def card(exercise_id, **changes):
    page = feedback_page(sheet(**{exercise_id: changes})).decode()
    return re.search(rf'<article [^>]*id="{exercise_id}">.*?</article>', page, re.S)[0]


@pytest.mark.parametrize("unit", UNITS)
def test_every_question_is_asked_with_no_notebook_advice_and_no_model_answer(unit):
    blank = sheet(unit)
    page = words(feedback_page(blank).decode())
    assert not re.findall(r"[Rr]un \w+ (?:\w+ )?(?:cell|check)|hint\(|show_answer|Double-click|\\[a-z]{3}|\$\$", page)
    copies = "".join(marking_copy(part).decode() for part in blank.parts)
    for part in blank.parts:
        for name, text in question_texts(part.paper).items():
            assert text.title and len(text.asked) > 10, name
            assert list(text.options) == (EXERCISES[name].letters if isinstance(EXERCISES[name], Choice) else [])
            if name in [each.id for each in part.paper.questions if each.is_written]:
                opening = solution_text(name).strip("*")[:40]
                assert opening not in page and opening not in copies
            else:
                assert " ".join(solution_text(name).split()) not in page


def test_page_is_headed_by_the_name_and_the_score_and_not_by_the_notes():
    page = words(feedback_page(sheet()).decode())
    assert "Feedback for Student <A> 30.5 of 41 points" in page
    assert "lateness−1.5" in page
    assert "later download" not in page and "astudent" not in page


def test_choice_is_shown_in_words_with_why_it_lost_the_point():
    verdict = Verdict("why_the_mean", 0, 1, "Not yet. Rounding is far too small. Run the cell again.")
    shown = words(card("why_the_mean", text='why_the_mean = "C"  # "a", "b", "c" or "d"', verdict=verdict))
    assert "Why does the careless axis point at the mean?" in shown
    assert "rounding errors inside eigh. Your answer" in shown
    assert shown.endswith("Rounding is far too small.")


@pytest.mark.parametrize(
    ("typed", "letter"),
    [("q = 'b'", "b"), ('q: str = ["(B)"]', "b"), ('q = "a"\nq = "b"\nq = ...', "b"), ("q = pick()", ""), ("", "")],
)
def test_option_chosen(typed, letter):
    assert chosen_option("q", typed, {"a": "One", "b": "Two"}) == letter


def test_numbers_that_a_question_needs_come_with_it():
    assert "<td" in card("seedling_means") and "five seedlings" in card("seedling_means")


@pytest.mark.parametrize("exercise_id", ["window_card", "covariance"])
def test_students_text_stays_text(exercise_id):
    shown = card(exercise_id, text=HOSTILE)
    assert HOSTILE in words(shown) and "<img" not in shown
    part = next(
        part for part in sheet(**{exercise_id: {"text": HOSTILE}}).parts if exercise_id in question_texts(part.paper)
    )
    assert read_marking_copy(marking_copy(part))[0][exercise_id].text == HOSTILE


@pytest.mark.parametrize(
    ("changes", "said", "unsaid"),
    [
        ({"was_given": False, "max": 0}, "not in your copy", "blank"),
        ({"was_given": False, "max": 0, "needs_review": True}, "has yet to look", "left out"),
        ({"max": 0}, "does not count", "0 / 0"),
        ({"needs_review": True, "score": 1, "mark": Mark(1)}, "Not marked yet", "1 / 2"),
        ({"score": 1, "mark": Mark(1)}, "Your instructor set this score", "Not marked"),
        ({"comment": "Look again.", "comment_is_old": True}, "on an earlier answer", "Not marked"),
    ],
)
def test_score_that_needs_a_word_gets_one(changes, said, unsaid):
    shown = words(card("covariance", **changes))
    assert said in shown and unsaid not in shown


@pytest.mark.parametrize(
    "typed",
    [
        "2*3*4",
        "x**2 + y**2",
        "(a+b)*(c+d)*e",
        "a*-1*b",
        "2 * 3 * 4",
        "__init__",
        "# of rows",
        "a<b>c",
        "$5 or $6",
        "a.py",
    ],
)
def test_comment_keeps_what_was_typed(typed):
    assert html.unescape(comment_html(typed)) == f"<p>{typed}</p>\n"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Say *what*, and **why**.", "<em>what</em>, and <strong>why</strong>"),
        ("One\nTwo", "One<br />"),
        ("(See https://example.org/a_b_(c)?d=1&e=2.)", '<a href="https://example.org/a_b_(c)?d=1&amp;e=2">'),
        ("[https://example.org](https://example.org)", '<p><a href="https://example.org">https://example.org</a></p>'),
        ("$a_1 * b_1 * c$", "<msub><mi>b</mi><mn>1</mn></msub>"),
        (r"So \(\frac{1}{n}\)", "<mfrac>"),
        (r"So \[x^2\]", "<msup>"),
        (r"$$\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}$$", "<mtable"),
        (r"$\frac{1}{$", r"<code>\frac{1}{</code>"),
        (r"$\text{<b>}$", "&lt;b&gt;"),
        ("[a](javascript:alert(1))", "[a](javascript:alert(1))"),
    ],
)
def test_comment_keeps_its_formulas_links_and_lines(typed, shown):
    assert shown in comment_html(typed)


def test_page_fits_a_phone_and_fetches_nothing_in_light_and_dark(tmp_path):
    chromium = needs(shutil.which("chromium") or shutil.which("google-chrome"), "Chromium is not on the PATH.")
    long = "x" * 300
    comment = rf"{long} `{long}` $\sqrt{{{long}}}$ $${long}$$ ![a](https://example.org/a.png)"
    marked = sheet(window_card={"text": long, "comment": comment}, covariance={"text": f"{long}\n{long}"})
    (path := tmp_path / "page.html").write_bytes(feedback_page(replace(marked, name=long)))
    fetched, backgrounds = set(), set()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 320, "height": 640}, offline=True)
        page.on("request", lambda request: fetched.add(request.url))
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate("document.documentElement.scrollWidth") == 320
            backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert (fetched, len(backgrounds)) == ({path.as_uri()}, 2)
