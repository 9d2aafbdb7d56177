"""The installed package carries the whole course."""

import os
import shutil
import subprocess
import sys
import zipfile

from helpers import needs, pcalab, save
from helpers.real import LESSONS, ROOT, UNIT_1, learner_notebook


def test_wheel_hands_out_and_checks_notebooks_away_from_the_clone(tmp_path, monkeypatch):
    uv = needs(os.environ.get("UV") or shutil.which("uv"), "uv is not on the PATH.")
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    assert len(list(tmp_path.glob("site/*.data/data/etc/ipython/ipython_kernel_config.py"))) == 1
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    monkeypatch.delenv("PCALAB_COURSE")

    def installed(*arguments):
        program = "from pcagrader import cli, course; print(course.installed_course().root); cli.app()"
        done = pcalab("-c", program, *arguments, cwd=tmp_path, command=sys.executable)
        assert done.returncode == 0, done.stderr
        assert done.stdout.startswith(str(tmp_path.resolve() / "site"))
        return done.stdout

    assert f"{len(LESSONS)} copied" in installed("start", "--no-open")
    path = save(learner_notebook(f"{UNIT_1}/4-break", solved=True), tmp_path / f"my-work/{UNIT_1}/4-break.ipynb")
    assert "6 of 6 exercises passed" in installed("check", path)
