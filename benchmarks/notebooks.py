"""Each solved notebook in a real kernel: its time and memory against the budget, and its checks against Validate."""

import shutil
import statistics
import sys
import tempfile
from datetime import datetime
from functools import partial
from pathlib import Path

import nbformat
from classroom import COURSE
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.validator import Validator
from timing import heading, race, race_heading, row, timed

from pcagrader.learner.workspace import hand_out

SECONDS, MEGABYTES = 20, 600
# Python's audit hook sees every attempt to reach a host, and the kernel's own sockets do not pass through it.
OFFLINE = """
import sys
def _offline(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise OSError("This notebook used the network.")
sys.addaudithook(_offline)
"""
PEAK = "print(next(line.split()[1] for line in open('/proc/self/status') if line.startswith('VmHWM')))"


def run(notebook: NotebookNode, folder: Path) -> tuple[float, float]:
    """Seconds, and the kernel's peak memory in MB."""
    notebook.cells = [new_code_cell(OFFLINE), *notebook.cells, new_code_cell(PEAK)]
    folder.mkdir(parents=True, exist_ok=True)
    seconds = timed(NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute)
    return seconds, int(notebook.cells[-1].outputs[0].text) * 1024 / 1e6


def busy(cell: NotebookNode) -> float:
    """Seconds for which the kernel was busy with a cell."""
    start, end = (datetime.fromisoformat(cell.metadata.execution[f"iopub.status.{s}"]) for s in ("busy", "idle"))
    return (end - start).total_seconds()


def lessons(folder: Path) -> tuple[bool, dict[str, tuple[float, float]]]:
    """Whether all fit the budget, and each check's time with that of Validate on its notebook."""
    heading("Notebook", "Seconds", "Of budget", "MB", "Of budget")
    fits, checks = True, {}
    hand_out(COURSE, folder)
    for lesson in COURSE.lessons:
        path = COURSE.root / f"solutions/{lesson.path}.ipynb"
        # Saved in a work folder, as a learner's is, so that the kernel's extension and `hand_in()` have their work.
        shutil.copy(path, folder / f"{lesson.path}.ipynb")
        seconds, megabytes = run(notebook := nbformat.read(path, 4), folder / lesson.unit)
        row(lesson.path, f"{seconds:.1f}", f"{seconds / SECONDS:.0%}", round(megabytes), f"{megabytes / MEGABYTES:.0%}")
        fits &= seconds <= SECONDS and megabytes <= MEGABYTES
        if lesson.checked:
            validate = timed(partial(Validator().validate, str(path)))
            checks |= {cell.id: (busy(cell), validate) for cell in notebook.cells if cell.id.endswith("-check")}
    return fits, checks


def other_commands(folder: Path, state: str) -> None:
    calls = ["hint('fit_pca')", "show_answer('fit_pca')", "progress()"]
    sources = ["from pcagrader import *", *["1 + 1"] * 9, *calls]
    run(notebook := new_notebook(cells=list(map(new_code_cell, sources))), folder)
    least = statistics.median(busy(cell) for cell in notebook.cells if cell.source == "1 + 1")
    for cell in (cell for cell in notebook.cells if cell.source in calls):
        race(f"{cell.source}, {state}", busy(cell), "a cell with 1 + 1", least)


def main(scratch: Path) -> bool:
    fits, checks = lessons(scratch / "finished")
    print()
    race_heading()
    ranked = sorted(checks, key=lambda name: checks[name][1] / checks[name][0])
    for label, name in [("The median", ranked[len(ranked) // 2]), *(("Among the slowest", n) for n in ranked[:4])]:
        race(f"{label}: {name}", checks[name][0], "Validate on its notebook", checks[name][1])
    other_commands(scratch / "new", "nothing done")
    other_commands(scratch / "finished", "everything done")
    return fits


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch)))
