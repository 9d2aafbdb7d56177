"""The page that a student gets back, which must make sense away from the notebook."""

import html
import re
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from helpers import needs
from helpers.feedback import assert_asks_every_question_and_gives_nothing_away, sheet, words
from helpers.tiny import UNIT_1, UNITS
from pcagrader.checking.exercise import Verdict
from pcagrader.grading.feedback import feedback_page
from pcagrader.grading.mark_sheet import Mark
from pcagrader.grading.marking_copy import marking_copy, read_marking_copy
from pcagrader.grading.prose import comment_html
from pcagrader.grading.question_text import chosen_option, question_texts

HOSTILE = '<img src=x onerror="alert(1)"> [a](javascript:void(0)) $x$ **b** </div> &amp;'


def card(exercise_id, **changes):
    page = feedback_page(sheet(UNIT_1, **{exercise_id: changes})).decode()
    return re.search(rf'<article [^>]*id="{exercise_id}">.*?</article>', page, re.S)[0]


@pytest.mark.parametrize("unit", UNITS)
def test_every_question_is_asked_with_no_notebook_advice_and_no_model_answer(unit):
    assert_asks_every_question_and_gives_nothing_away(unit)


def test_page_is_headed_by_the_name_and_the_score_and_not_by_the_notes():
    page = words(feedback_page(sheet(UNIT_1)).decode())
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
        part
        for part in sheet(UNIT_1, **{exercise_id: {"text": HOSTILE}}).parts
        if exercise_id in question_texts(part.paper)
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
    marked = sheet(UNIT_1, window_card={"text": long, "comment": comment}, covariance={"text": f"{long}\n{long}"})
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
