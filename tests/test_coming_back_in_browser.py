"""A learner stops JupyterLab in mid-notebook, starts it again, follows the advice on screen, and hands in."""

import zipfile

import nbformat
from playwright.sync_api import expect

from helpers import checked, save
from helpers.browser import cell, follow, notebook, opened, run, wait_for_kernel
from helpers.real import COURSE, UNIT_1, learner_notebook, solution_text
from pcagrader.learner.record import Record
from pcagrader.learner.workspace import hand_out

SKILL = "Write the five steps of PCA in NumPy"
BORROWING = "def centred_axis(X):\n    return careless_axis(X - X.mean(axis=0))"


def choose(page, menu, command):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu-item", has=page.get_by_text(command, exact=True)).click()


def save_all(page):
    choose(page, "File", "Save All")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)


def test_learner_comes_back_finishes_the_unit_and_hands_in(tmp_path):
    hand_out(COURSE, work := tmp_path / "my-work")
    for step in ("1-explain", "2-derive", "3-build"):
        save(learner_notebook(f"{UNIT_1}/{step}", solved=True), work / f"{UNIT_1}/{step}.ipynb")
    begun = {name: solution_text(name) for name in ("off_centre", "why_the_mean", "unit_switch")}
    save(learner_notebook(f"{UNIT_1}/4-break", centred_axis=BORROWING, **begun), work / f"{UNIT_1}/4-break.ipynb")

    with opened(tmp_path, "start") as lab:
        follow(lab, "Break", "Two ways to get")
        run(lab, "prove_it(")
        choose(lab, "Run", "Run All Above Selected Cell")
        expect(cell(lab, 'check("unit_free_axis"')).to_contain_text("Not started")
        notebook(lab).get_by_label(SKILL).check()
        expect(run(lab, "progress()")).to_contain_text("1 of 6 ticked")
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
        assert [Record(work, COURSE).share(name) for name in (*begun, "centred_axis")] == [1, 1, 1, 1]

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
    assert (len(rows), [name for name, row in rows.items() if row["score"] < row["max"]]) == (26, [])
    assert BORROWING in [each.source for each in nbformat.read(tmp_path / f"received/{UNIT_1}/4-break.ipynb", 4).cells]
