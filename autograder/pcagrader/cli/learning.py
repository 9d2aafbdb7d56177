"""The learner's commands."""

from __future__ import annotations

import contextlib
import gc
import importlib
import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from pcagrader.checking.exercise import Verdict
from pcagrader.checking.wording import listed
from pcagrader.cli.options import LabOptions, Timeout
from pcagrader.course import Lesson, installed_course
from pcagrader.handing_in.receipt import hand_in_unit
from pcagrader.lab import open_lab
from pcagrader.learner import workspace
from pcagrader.reading.copies import Found, gather
from pcagrader.running.runner import SECONDS, Runner
from pcagrader.running.worker import Workers
from pcagrader.terminal import out, plain_errors, printable, warn, warn_in_markdown


def start(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="Where your notebooks live. By default, my-work.")
    ] = None,
    opening: Annotated[bool, typer.Option("--open/--no-open", help="Open JupyterLab after copying.")] = True,
    lab: LabOptions = None,
) -> None:
    """Copy the notebooks to DIR and open JupyterLab. Notebooks that you have changed are never touched."""
    with plain_errors():
        folder = folder or workspace.default_folder()
        counts = Counter(workspace.hand_out(installed_course(), folder).values())
        words = {"copied": "copied", "refreshed": "updated", "current": "up to date", "kept": "kept as you left them"}
        typer.echo(f"Notebooks in {folder}: {', '.join(f'{n} {words[action]}' for action, n in counts.items())}.")
        if opening:
            open_lab(folder, "/lab/tree/start-here.ipynb", lab or [])


def check(
    path: Annotated[Path, typer.Argument(help="A notebook, or a folder of them.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print a list of {exercise, score, max, message}.")] = False,
    timeout: Timeout = SECONDS,
) -> None:
    """Run a notebook or unit afresh and list each exercise. Exits with 1 if any falls short."""
    with plain_errors():
        path = workspace.locate(path)
        verdicts = _run(
            gather(path, installed_course(), warn, workspace.work_folder_above(path)), timeout, quietly=as_json
        )
    if as_json:
        fields = ("exercise", "score", "max", "message")
        typer.echo(json.dumps([{name: getattr(verdict, name) for name in fields} for verdict in verdicts], indent=2))
    raise typer.Exit(0 if all(verdict.passed for verdict in verdicts) else 1)


def submit(
    folder: Annotated[Path, typer.Argument(metavar="UNIT_DIR", help="The folder of the unit to hand in.")],
    name: Annotated[str, typer.Option(help="Your name, for the file's name. By default, your login.")] = "",
    timeout: Timeout = SECONDS,
) -> None:
    """Write one zip to hand in, whether or not everything passes, and try it as grading will."""
    with plain_errors():
        folder = workspace.locate(folder)
        receipt = hand_in_unit(installed_course(), folder, name, into=folder.resolve().parent, seconds=timeout)
    for part in receipt.parts:
        _print_lesson(part.lesson, part.verdicts)
    if all(part.verdicts for part in receipt.parts):
        _print_total([verdict for part in receipt.parts for verdict in part.verdicts])
    for warning in receipt.warnings:
        warn_in_markdown(warning)
    typer.echo()
    if receipt.modules:
        typer.echo(printable(f"The zip also holds your own {listed(receipt.modules)}."))
    typer.echo(f"Hand in {receipt.zip}")


def _run(lessons: list[tuple[Lesson, Found | None]], seconds: float, quietly: bool = False) -> list[Verdict]:
    verdicts: list[Verdict] = []
    with contextlib.closing(_workers_for([lesson for lesson, found in lessons if found])) as workers:
        for lesson, found in lessons:
            these = Runner(workers, seconds).run(found.notebook, found.path.parent) if found else lesson.absent()
            verdicts += these
            if these and not quietly:
                _print_lesson(lesson, these)
    if not quietly:
        _print_total(verdicts)
    return verdicts


def _print_total(verdicts: Sequence[Verdict]) -> None:
    score, most = sum(verdict.score for verdict in verdicts), sum(verdict.max for verdict in verdicts)
    passed = sum(verdict.passed for verdict in verdicts)
    out.print(f"{passed} of {len(verdicts)} exercises passed, {round(score, 2):g} of {most:g} points.", style="bold")


def _workers_for(lessons: list[Lesson]) -> Workers:
    """Where a solution needs scikit-learn, which is slow to load, the judge and the workers load it side by side."""
    solutions = "\n".join(exercise.solution.text for lesson in lessons for exercise in lesson.checked)
    modules = re.findall(r"from (sklearn\S*) import", solutions)
    workers = Workers(modules=modules)
    for module in modules:
        importlib.import_module(module)
    gc.freeze()  # Otherwise Python goes through it all again on the way out.
    return workers


def _print_lesson(lesson: Lesson, verdicts: Sequence[Verdict]) -> None:
    from rich.markdown import Markdown
    from rich.padding import Padding

    out.print(lesson.path, style="bold")
    for verdict in verdicts:
        state, style = ("passed", "green") if verdict.passed else ("not yet", "yellow")
        state, style = (state, style) if verdict.started else ("not started", "dim")
        out.print(f"  {state:<12} {verdict.exercise:<26} {verdict.score:g} / {verdict.max:g}", style=style)
        if verdict.started and not verdict.passed:
            out.print(Padding(Markdown(printable(verdict.message)), (0, 0, 1, 6)))
    for exercise in lesson.written:
        out.print(f"  {'written':<12} {exercise.id:<26} marked by a person", style="dim")
    out.print()
