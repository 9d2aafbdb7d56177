"""The author's command."""

from pathlib import Path
from typing import Annotated

import typer

from pcagrader.terminal import plain_errors


def build(
    check_only: Annotated[bool, typer.Option("--check", help="Write nothing; exit with 1 if any is outdated.")] = False,
) -> None:
    """Regenerate the solution and learner notebooks from the lessons in solutions/."""
    from pcagrader.building.build import find_clone, outdated, replace

    with plain_errors():
        root = find_clone(Path.cwd())
        changes = outdated(root)
        for path, content in changes.items():
            typer.echo(f"{'Outdated' if check_only else 'Writing'}: {path.relative_to(root)}")
            if not check_only and (rescued := replace(path, content, root)):
                typer.echo(f"  It had been edited by hand. That version is kept as {rescued.relative_to(root)}")
    if check_only and changes:
        typer.echo("Run `pcalab build`.")
        raise typer.Exit(1)
    typer.echo("The notebooks are up to date.")
