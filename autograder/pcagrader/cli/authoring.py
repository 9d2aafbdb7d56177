"""The author's command."""

from pathlib import Path
from typing import Annotated

import typer

from pcagrader.terminal import plain_errors


def build(
    check_only: Annotated[bool, typer.Option("--check", help="Write nothing; exit with 1 if any is outdated.")] = False,
) -> None:
    """Check the lessons in solutions/, and make the solution and learner notebooks from them."""
    from pcagrader.building import generated
    from pcagrader.building.build import find_clone, plan

    with plain_errors():
        root = find_clone(Path.cwd())
        planned = plan(root)
        rescued = {} if check_only else generated.apply(root, planned.changes)
    for path, content in planned.changes.items():
        action = "Outdated" if check_only else "Removing" if content is None else "Writing"
        typer.echo(f"{action}: {path.relative_to(root)}")
        if path in rescued:
            typer.echo(f"  It had been edited by hand. That version is kept as {rescued[path].relative_to(root)}")
    for note in planned.notes:
        typer.echo(note)
    if check_only and planned.changes:
        typer.echo("Run `pcalab build`.")
        raise typer.Exit(1)
    typer.echo("The notebooks are up to date.")
