"""`pcalab start`, `check`, `submit`, `build` and `review`, each against its nearest counterpart."""

import re
import shutil
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import nbformat
from classroom import COURSE, plain_course, write_class
from nbformat.v4 import new_code_cell, new_output
from timing import IMPORTING_PYPLOT, command, in_turn, program, race, race_heading, timed

FIRST = next(iter(COURSE.units))


def starting(here: Path) -> None:
    start, yardstick = command("pcalab", "start", "--no-open", cwd=here), command("python", "-c", IMPORTING_PYPLOT)
    for state, repeats in (("a new folder", 1), ("coming back", 5)):
        ours, theirs = in_turn(start, yardstick, repeats=repeats)
        race(f"start, {state}", ours, "importing NumPy and pyplot", theirs)


def checking(folder: Path, about: str) -> None:
    theirs = timed(command("nbgrader", "validate", *sorted(folder.glob("*.ipynb"))))
    for name in ("check", "submit"):
        race(f"{name}, {about}", timed(command("pcalab", name, folder)), "nbgrader validate", theirs)


def cluttered(folder: Path) -> Path:
    """Gives each notebook 300 scratch cells and 15 MB of output."""
    for path in folder.glob("*.ipynb"):
        notebook = nbformat.read(path, 4)
        printed = new_output("stream", text=("0.123 " * 80 + "\n") * 100)
        notebook.cells += [new_code_cell(f"np.arange({n}).sum()", outputs=[printed]) for n in range(300)]
        nbformat.write(notebook, path)
    return folder


def building(here: Path) -> None:
    shutil.copy(COURSE.root / "course.toml", plain_course(here))
    theirs = sum(timed(command("nbgrader", "generate_assignment", unit, cwd=here)) for unit in COURSE.units)
    for arguments in (["build"], ["build", "--check"]):
        ours = timed(command("pcalab", *arguments, cwd=here))
        race(" ".join(arguments), ours, "nbgrader generate_assignment on each unit", theirs)


def first_page(arguments: list[str], cwd: Path) -> None:
    """Starts a server, waits for the page that it announces, and ends it."""
    with subprocess.Popen(arguments, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            found = (re.search(r"http://127.0.0.1:[1-9]\S+token=\w+", line) for line in server.stdout)
            address, browser = next(filter(None, found))[0], build_opener(ProxyHandler({}))
            while server.poll() is None:
                try:
                    return browser.open(address).close()
                except URLError as error:
                    if not isinstance(error.reason, ConnectionRefusedError):
                        raise
                    time.sleep(0.01)  # Jupyter announces its address just before it listens.
            raise SystemExit(f"{arguments} ended.")
        finally:
            server.kill()


def reviewing(here: Path) -> None:
    command("pcalab", "grade", write_class(here / "class.zip", FIRST, 20), "--course", "fall", cwd=here)()
    options = ["--no-browser", "--port=0", "--ip=127.0.0.1"]
    review = program("pcalab", "review", "--course", "fall", *(f"--lab={option}" for option in options))
    lab = program("jupyter-lab", "--allow-root", *options)
    ours, theirs = in_turn(partial(first_page, review, here), partial(first_page, lab, here), repeats=3)
    race("review, to its first page", ours, "jupyter lab", theirs)


def main(here: Path) -> None:
    race_heading()
    starting(here)
    for unit in COURSE.units:
        checking(shutil.copytree(COURSE.root / "solutions" / unit, here / "solved" / unit), unit)
    checking(cluttered(here / "solved" / FIRST), "with 1,200 scratch cells and 60 MB of output")
    building(here / "clone")
    reviewing(here)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
