"""The course in real JupyterLab, opened by `pcalab start` and driven in Chromium."""

import pytest
from playwright.sync_api import expect

from helpers.browser import cell, follow, notebook, opened, run, run_all
from helpers.real import LESSONS, UNIT_1

CHECKED_IN_ALL = sum(len(lesson.checked) for lesson in LESSONS)


@pytest.fixture
def lab(tmp_path):
    with opened(tmp_path, "start") as page:
        yield page


def test_wrong_answer_is_named_then_mended_and_progress_follows(lab, tmp_path):
    follow(lab, "Build", "PCA from scratch")
    run_all(lab)
    expect(cell(lab, "Same axes as").locator(".jp-OutputArea")).to_contain_text("Run it again")
    expect(notebook(lab).locator(".pcalab-card", has_text="Not started")).to_have_count(6)
    expect(run(lab, "Same axes as", "progress()")).to_contain_text(f"0 of {CHECKED_IN_ALL} exercises passed")

    run(lab, "def covariance", "def covariance(X):\n    return X.T @ X / (len(X) - 1)")
    card = run(lab, 'check("covariance"')
    expect(card).to_contain_text("Your result matches never centring")
    expect(card).to_contain_text("0 / 2 points")
    lab.screenshot(path=tmp_path / "wrong.png")

    run(lab, "def covariance", "def covariance(X):\n    X = X - X.mean(axis=0)\n    return X.T @ X / (len(X) - 1)")
    expect(run(lab, 'check("covariance"')).to_contain_text("Correct")
    expect(run(lab, "progress()")).to_contain_text(f"1 of {CHECKED_IN_ALL} exercises passed")

    mistyped = run(lab, "progress()", 'hint("covarience")')
    expect(mistyped).to_contain_text("Did you mean 'covariance'")
    expect(mistyped).not_to_contain_text("Traceback")


def test_ticks_reach_progress_and_figures_have_alt_text(lab, tmp_path):
    follow(lab, "Break", "Two ways to get")
    run_all(lab)
    notebook(lab).get_by_label("Write the five steps of PCA in NumPy").check()
    tick = tmp_path / f"my-work/.pcalab/ticks/{UNIT_1}/code"
    expect(run(lab, "progress()")).to_contain_text("1 of 6 ticked")
    assert tick.exists()
    expect(notebook(lab).get_by_alt_text("A cloud of points with its true PC1")).to_have_count(1)
