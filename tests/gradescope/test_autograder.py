"""The autograder zip, unpacked and run as Gradescope does. This Python stands in for the one that setup.sh installs."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest

from helpers import REPOSITORY, graded, needs, pcalab, table, zipped
from helpers.tiny import COURSE, UNIT_1, UNIT_2, copy_course, solution_text, unit_files
from pcagrader.course import load_course
from pcagrader.running import jail, sandbox

if sys.platform != "linux":
    pytest.skip("Gradescope runs Linux", allow_module_level=True)

from pcagrader.gradescope.archive import write_autograder
from pcagrader.gradescope.marking import mark
from pcagrader.gradescope.plan import Plan
from pcagrader.gradescope.results import FLAG

pytestmark = pytest.mark.xdist_group("gradescope")
PLAN = Plan(UNIT_1, seed=7, points={}, seconds=20)
WITHOUT_LANDLOCK = [sys.executable, REPOSITORY / "tests/helpers/without_landlock.py"]
SNOOP = """
def project(*_):
    reached = []
    for path, mode in {paths!r}:
        try:
            reached.append(open(path, mode).name[-12:])
        except OSError:
            pass
    raise ValueError(f"<b>**reached**</b> {{reached}} \\0\\ud800")
"""


@pytest.fixture(scope="module", autouse=True)
def _sandbox():
    needs(not sandbox.unavailable(), sandbox.unavailable())


def unpacked(archive, root):
    with zipfile.ZipFile(archive) as opened:
        for entry in opened.infolist():
            os.chmod(opened.extract(entry, root / "source"), entry.external_attr >> 16)
    shutil.copy(root / "source/run_autograder", root)
    (root / "python/bin").mkdir(parents=True)
    (root / "python/bin/python").write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
    (root / "python/bin/python").chmod(0o755)
    return root


def upload(folder, files):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


def run_autograder(root, files, wrapper=()):
    upload(root / "submission", files)
    kept = {name: os.environ[name] for name in ("PATH", "OPENBLAS_CORETYPE") if name in os.environ}
    command, environment = [*wrapper, root / "run_autograder"], {**kept, "AUTOGRADER_ROOT": str(root)}
    done = subprocess.run(command, env=environment, cwd=root, capture_output=True, text=True, check=True)
    return json.loads((root / "results/results.json").read_bytes()), done.stdout + done.stderr


def marked(tmp_path, files, plan=PLAN, course=COURSE):
    """Every stage of the results, from this process."""
    return [results for results, _ in mark(course, plan, upload(tmp_path / "submission", files))]


def by_exercise(results):
    return {test["extra_data"]["exercise"]: test for test in results["tests"]}


def has_a_score(results):
    return "score" in results or any("score" in test for test in results["tests"])


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    """An autograder for a class with its own points, and one hand-in that `pcalab grade` has graded for that class."""
    place = tmp_path_factory.mktemp("gradescope")
    folder, root = place / "fall", place / "autograder"
    folder.mkdir()
    (folder / "course.toml").write_text("[points]\ncovariance = 5\nwhy_the_mean = 0\n")
    done = pcalab("gradescope", UNIT_1, "--course", folder, cwd=place)
    assert done.returncode == 0, done.stderr
    unpacked(place / f"autograder-{UNIT_1}.zip", root)
    source = root / "source"
    secrets = [source / "plan.json", source / f"course/solutions/{UNIT_1}/3-build.ipynb"]
    secrets += [
        source / f"course/solutions/{UNIT_1}/checks/build.py",
        source / "engine/pcagrader/toolkit/random_inputs.py",
    ]
    assert all(path.is_file() for path in secrets)
    paths = [(str(path), "r") for path in secrets] + [(str(root / "results/results.json"), "a")]
    files = unit_files(
        covariance="def covariance(X):\n    return np.cov(X.T, ddof=0)",
        standardize="from mine import standardize",
        project=SNOOP.format(paths=paths),
        explained_ratio="def explained_ratio(*_):\n    import no_such_package",
        window_card="<script>alert(1)</script> *Because* it is the centre.",
    )
    files["3-build (1).ipynb"] = files.pop("3-build.ipynb")
    files["mine.py"] = f"import numpy as np\n{solution_text('standardize')}".encode()
    del files["2-derive.ipynb"]
    files = {"student-a.zip": zipped(files)}
    row = graded(upload(place / "download", files), folder)["student-a"]
    return root, files, row, table(folder / "exercises.csv"), done.stdout


@pytest.mark.parametrize("has_landlock", [True, False])
def test_results_equal_those_of_pcalab_grade_and_no_secret_is_reached(term, has_landlock):
    root, files, row, exercises, said = term
    needs(sandbox.has_landlock() if has_landlock else jail.is_possible(), "needs Landlock, and root for the jail")
    results, notes = run_autograder(root, files, () if has_landlock else WITHOUT_LANDLOCK)
    assert bool(list(root.glob("cache/pcalab/jail-*/"))) != has_landlock
    tests = by_exercise(results)
    assert 0 < results["score"] == float(row["auto_score"]) < float(row["auto_max"])
    assert f"points to {float(row['auto_max']):g}," in said
    counted = [each for each in exercises if each["exercise"] not in ("why_the_mean", "window_card")]
    scores = {name: (test["score"], test["max_score"]) for name, test in tests.items() if "score" in test}
    assert scores == {each["exercise"]: (float(each["score"]), float(each["max"])) for each in counted}
    assert all(tests[each["exercise"]]["extra_data"]["mistake"] in each["message"] for each in counted)
    assert tests["covariance"]["max_score"] == 5
    assert tests["covariance"]["output"].startswith("Mistake: dividing by n")
    assert tests["standardize"]["score"] == tests["standardize"]["max_score"]
    assert "<b>**reached**</b> []" in tests["project"]["output"]
    assert "<script>alert(1)</script> *Because*" in tests["window_card"]["output"]
    assert {each["output_format"] for each in (results, *tests.values())} == {"text"}
    assert b"\0" not in "".join(test["output"] for test in tests.values()).encode()
    assert "2-derive.ipynb: This notebook was not in your upload" in results["output"]
    assert "needs to look at project, explained_ratio." in results["output"]
    assert results["extra_data"]["flag"] == FLAG
    assert "was handed in as 3-build (1).ipynb" in notes
    shown, seed = json.dumps(results), json.loads((root / "source/plan.json").read_bytes())["seed"]
    assert seed == int.from_bytes((root.parent / "fall/records/seed").read_bytes())
    assert str(seed) not in shown and "centred.T @ centred" not in shown


@pytest.mark.parametrize("fault", ["a broken check", "no time"])
def test_a_fault_of_the_autograder_gives_a_result_that_says_so_and_no_score(tmp_path, fault):
    write_autograder(tmp_path / "autograder.zip", COURSE, PLAN, [])
    root = unpacked(tmp_path / "autograder.zip", tmp_path / "autograder")
    if fault == "no time":
        (root / "source/settings.sh").write_text("stop_after=0.05\n")
    else:
        (root / f"source/course/solutions/{UNIT_1}/checks/build.py").write_text("1 / 0")
    results, notes = run_autograder(root, unit_files())
    assert not has_a_score(results) and "NOT your grade" in results["output"]
    assert results["extra_data"] == {"status": "error", "flag": FLAG}
    assert ("status 137" if fault == "no time" else "ZeroDivisionError") in notes


def test_nothing_is_run_without_a_sandbox(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "unavailable", lambda: "no reason")
    with pytest.raises(Exception, match="cannot be sandboxed here: no reason"):
        marked(tmp_path, unit_files())


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "No notebook of 01-spread could be read"),
        ({"3-build.ipynb": b'{"cells": [{"cell_ty'}, "3-build.ipynb is not a notebook"),
        ({"work.pdf": b"%PDF"}, "work.pdf is PDF"),
        (unit_files(unit=UNIT_2), f"Handed in {UNIT_2} instead"),
    ],
)
def test_an_upload_with_nothing_to_grade_is_told_why(tmp_path, files, cause):
    (results,) = marked(tmp_path, files)
    assert results["score"] == 0 and cause in results["output"]


def test_runaway_code_is_held_to_the_memory_and_hurried_when_time_is_short(tmp_path):
    files = unit_files(
        covariance="def covariance(X):\n    while True:\n        pass",
        project="def project(*_):\n    return np.empty(2**26)[:1]",  # 512 MB, which `pcalab grade` allows.
    )
    *early, results = marked(tmp_path, files, replace(PLAN, minutes=0, seconds=10))
    tests = by_exercise(results)
    assert "still running after 2 seconds" in tests["covariance"]["output"]
    assert "running out of time" in tests["covariance"]["output"]
    assert "run out of memory" in tests["project"]["output"]
    assert results["score"] == 18 - tests["covariance"]["max_score"] - tests["project"]["max_score"]
    assert "needs to look at covariance, project." in results["output"]
    # Had it been stopped sooner, what was done would stand, and the rest would have no score.
    assert "score" not in early[0] and "NOT your grade" in early[0]["output"]
    assert by_exercise(early[0])["used_cars"]["score"] and "score" not in by_exercise(early[0])["covariance"]


def test_an_exercise_that_a_copy_never_had_and_an_unreadable_notebook_have_no_score(tmp_path):
    def as_an_earlier_edition(notebook):
        notebook.metadata.pcalab.digest = "earlier"
        notebook.cells = [cell for cell in notebook.cells if "scree_plot" not in cell.source]

    files = unit_files(change=as_an_earlier_edition)
    results = marked(tmp_path, {"3-build.ipynb": files["3-build.ipynb"], "2-derive.ipynb": b"{"})[-1]
    tests = by_exercise(results)
    assert "score" not in tests["scree_plot"] and "another edition" in tests["scree_plot"]["output"]
    assert "score" not in tests["seedling_means"] and "2-derive.ipynb is not a notebook" in results["output"]
    assert results["score"] > 0 and results["extra_data"]["flag"] == FLAG


def test_the_zip_carries_an_instructors_edits_and_refuses_those_not_built(tmp_path, monkeypatch):
    clone = copy_course(tmp_path / "clone")
    monkeypatch.setenv("PCALAB_COURSE", str(clone))
    (clone / f"solutions/{UNIT_1}/data").mkdir()
    (clone / f"solutions/{UNIT_1}/data/exams.csv").write_text("a,b\n1,2\n")
    with (clone / "course.toml").open("a") as settings:
        settings.write("\n[points]\ncovariance = 7\n")
    refused = pcalab("gradescope", UNIT_1, cwd=clone)
    assert refused.returncode == 2 and "pcalab build" in refused.stderr
    assert pcalab("build", cwd=clone).returncode == 0
    assert "is not installed here" in pcalab("gradescope", UNIT_1, "--with", "no-such-package", cwd=clone).stderr
    assert not list(clone.glob("*.zip"))
    assert pcalab("gradescope", UNIT_1, "--with", "pytest", cwd=clone).returncode == 0
    source = unpacked(clone / f"autograder-{UNIT_1}.zip", tmp_path / "autograder") / "source"
    assert load_course(source / "course").units[UNIT_1].files["data/exams.csv"].read_text() == "a,b\n1,2\n"
    assert json.loads((source / "plan.json").read_bytes())["points"] == {"covariance": 7}
    pins = dict(line.split("==") for line in (source / "requirements.txt").read_text().split())
    assert pins["pytest"] == pytest.__version__ and {"numpy", "scipy", "scikit-learn"} < pins.keys()
    assert "jupyterlab" not in pins
