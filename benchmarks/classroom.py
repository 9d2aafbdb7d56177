"""Makes a class of distinct submissions: mostly right answers, with some mistakes, gaps and scratch work."""

import random
import shutil
import zipfile
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell

from pcagrader.course import Lesson, installed_course

COURSE = installed_course()
# Each turns a right answer into a common wrong one.
SLIPS = [
    ("X - mean, full", "X, full"),
    ("(len(X) - 1)", "len(X)"),
    ("mean + scores @", "scores @"),
    (" / scale @", " @"),
    ("< target)) + 1", "< target))"),
    ("np.abs(gap)", "gap"),
    ("np.cumsum(shares)", "shares"),
    ("(X - mean) @", "X @"),
    ("(X - mean) @ components.T", "(test_digits - pixel_mean) @ top_components.T"),
    ('= "d"', '= "b"'),
    ('= "a"', '= "d"'),
    ("100 * (1.5", "101 * (1.5"),
    ("eigenvectors.T[::-1]", "eigenvectors[::-1]"),
    ("X - X.mean(axis=0)", "X - X.mean()"),
    ('= "b"', '= "c"'),
    ('= "c"', '= "a"'),
    ("np.sqrt(", "np.abs("),
    ("[::-1]", ""),
    (".mean(axis=0)", ".mean()"),
    ("** 2", "** 1"),
]
SCRATCH = ["np.linalg.svd(np.eye(3))", "print(train_digits.shape)", "hint('fit_pca')", "np.cumsum([5, 3, 1.5]) / 10"]


def answered(lesson: Lesson, number: int, all_right: bool = False) -> nbformat.NotebookNode:
    rng = random.Random(f"{lesson.path} {number}")
    skill = 1 if all_right else random.Random(number).uniform(0.35, 1)
    notebook = nbformat.reads(lesson.fresh_notebook().decode(), 4)
    for cell in notebook.cells:
        if cell.metadata.get("nbgrader", {}).get("solution") and (rng.random() < 0.97 or all_right):
            text = COURSE.find(cell.id).solution.text
            if (slips := [slip for slip in SLIPS if slip[0] in text]) and rng.random() > skill:
                text = text.replace(*rng.choice(slips))
            cell.source = f"{text}\n\n# Student {number}" if cell.cell_type == "code" else f"{text} ({number})"
    notebook.cells.insert(rng.randrange(3, len(notebook.cells)), new_code_cell(rng.choice(SCRATCH)))
    return notebook


def write_class(path: Path, unit: str, students: int, all_right: bool = False) -> Path:
    """A zip in nbgrader's layout."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(students):
            for lesson in COURSE.units[unit].lessons:
                notebook = nbformat.writes(answered(lesson, number, all_right))
                archive.writestr(f"submitted/student{number:03}/{lesson.path}.ipynb", notebook)
    return path


def plain_course(folder: Path) -> Path:
    """A folder in which plain nbgrader can run."""
    shutil.copytree(COURSE.root / "solutions", folder / "solutions")
    shutil.copy(COURSE.root / "nbgrader_config.py", folder)
    return folder
