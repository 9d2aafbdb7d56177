"""A learner stops JupyterLab in mid-notebook, starts it again, follows the advice on screen, and hands in."""

import zipfile

import nbformat
from playwright.sync_api import expect

from helpers import checked, save
from helpers.browser import cell, follow, notebook, opened, run, wait_for_kernel
from helpers.real import (
    COURSE,
    MATERIAL,
    UNIT_1,
    UNITS,
    learner_notebook,
    requires,
    requires_on_offer,
    solution_text,
    title_of,
)
from pcagrader.learner.record import Record
from pcagrader.learner.workspace import hand_out

requires_on_offer(UNIT_1)
requires("unit_switch", "centred_axis", "why_the_unit", "unit_free_axis")
UNIT, BREAK = UNITS[UNIT_1], f"{UNIT_1}/4-break"
SKILL = list(UNIT.skills.values())[-1]
BORROWING = "def centred_axis(X):\n    return careless_axis(X - X.mean(axis=0))"


def choose(page, menu, command):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu-item", has=page.get_by_text(command, exact=True)).click()


def save_all(page):
    choose(page, "File", "Save All")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)


def test_learner_comes_back_finishes_the_unit_and_hands_in(tmp_path):
    hand_out(COURSE, work := tmp_path / "my-work")
    for lesson in UNIT.lessons:
        save(learner_notebook(lesson.path, solved=True), work / f"{lesson.path}.ipynb")
    left = {
        each.id: each.source for each in learner_notebook(BREAK).cells if each.id in ("why_the_unit", "unit_free_axis")
    }
    begun = [each.id for each in MATERIAL.lesson(BREAK).checked if each.id not in left]
    save(learner_notebook(BREAK, solved=True, centred_axis=BORROWING, **left), work / f"{BREAK}.ipynb")

    with opened(tmp_path, "start") as lab:
        follow(lab, "Break", title_of(BREAK))
        run(lab, "prove_it(")
        choose(lab, "Run", "Run All Above Selected Cell")
        expect(cell(lab, 'check("unit_free_axis"')).to_contain_text("Not started")
        notebook(lab).get_by_label(SKILL).check()
        expect(run(lab, "progress()")).to_contain_text(f"1 of {len(UNIT.skills)} ticked")
        save_all(lab)

    # Under a prefix, as on Binder or a hub.
    with opened(tmp_path, "start", "--lab=--ServerApp.base_url=/user/ann/") as lab:
        lab.goto(f"{lab.url.partition('/lab')[0]}/lab/tree/{UNIT_1}/4-break.ipynb?reset")
        wait_for_kernel(lab)
        ticks = cell(lab, "prove_it(").locator(".jp-OutputArea")
        ticks.scroll_into_view_if_needed()
        expect(ticks).to_contain_text(f"☑ {SKILL}", use_inner_text=True)
        expect(ticks).to_contain_text("model not found")
        expect(ticks).not_to_contain_text("model not found", use_inner_text=True)
        lab.screenshot(path=tmp_path / "ticks-saved.png")
        expect(run(lab, "prove_it(").get_by_label(SKILL)).to_be_checked()
        expect(ticks).not_to_contain_text("☑", use_inner_text=True)

        advice = run(lab, 'check("centred_axis"')
        expect(advice).to_contain_text("Run the cells that begin like this")
        lab.screenshot(path=tmp_path / "advice.png")
        for start in advice.locator("li code").all_inner_texts():
            run(lab, start)
        expect(run(lab, 'check("centred_axis"')).to_contain_text("Correct")

        expect(run(lab, 'if ready("unit_switch")')).to_contain_text("Run All Above Selected Cell")
        choose(lab, "Run", "Run All Above Selected Cell")
        expect(run(lab, 'if ready("unit_switch")').locator("img")).to_be_visible()
        assert [Record(work, COURSE).share(name) for name in begun] == [1] * len(begun)

        for start, name in (("why_the_unit = ", "why_the_unit"), ("def unit_free_axis", "unit_free_axis")):
            cell(lab, start).locator(".cm-content").click()
            lab.keyboard.press("ControlOrMeta+a")
            lab.keyboard.insert_text(solution_text(name))
            lab.keyboard.press("Control+Enter")
            expect(run(lab, f'check("{name}"')).to_contain_text("Correct")

        save_all(lab)
        card = run(lab, "hand_in(", 'hand_in("Ana María")')
        expect(card).to_contain_text("Ready to hand in")
        expect(card).not_to_contain_text("unsaved", use_inner_text=True)
        with lab.expect_download() as download:
            card.get_by_role("link", name="Download").click()
        assert download.value.suggested_filename == f"Ana-María-{UNIT_1}.zip"
        zipfile.ZipFile(download.value.path()).extractall(tmp_path / "received")

    rows = checked(tmp_path / "received" / UNIT_1)
    assert list(rows) == [each.id for lesson in UNIT.lessons for each in lesson.checked]
    assert [name for name, row in rows.items() if row["score"] < row["max"]] == []
    assert BORROWING in [each.source for each in nbformat.read(tmp_path / f"received/{UNIT_1}/4-break.ipynb", 4).cells]
