"""The course that the engine is tested on. It is built from tests/tiny_course once for each run.

Its first unit has 13 checked exercises, worth 18 points, and a written one worth 3. Tests rely on those numbers.
"""

import os
import shutil
from pathlib import Path

from filelock import FileLock

from helpers import REPOSITORY, pcalab
from helpers.material import Material
from pcagrader.course import load_course

ROOT = Path(os.environ["PCALAB_TEST_RUN"], "tiny-course")

with FileLock(ROOT.with_suffix(".lock")):
    if not ROOT.exists():
        draft = shutil.copytree(REPOSITORY / "tests/tiny_course", ROOT.with_suffix(".draft"), dirs_exist_ok=True)
        done = pcalab("build", cwd=draft)
        assert done.returncode == 0, done.stdout + done.stderr
        draft.rename(ROOT)

COURSE = load_course(ROOT)
UNITS, LESSONS, EXERCISES = COURSE.units, COURSE.lessons, COURSE.exercises
UNIT_1, UNIT_2, UNIT_3 = UNITS

MATERIAL = Material(COURSE)
solution, solution_text, reference = MATERIAL.solution, MATERIAL.solution_text, MATERIAL.reference
learner_notebook, unit_files, copy_course = MATERIAL.learner_notebook, MATERIAL.unit_files, MATERIAL.copy_course
