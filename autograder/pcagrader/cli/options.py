"""Options that the subcommands share."""

from __future__ import annotations

from typing import Annotated

import typer

Timeout = Annotated[float, typer.Option(min=0.1, max=86400, help="Seconds allowed for each cell and each check.")]
LabOptions = Annotated[list[str] | None, typer.Option("--lab", help="An option for JupyterLab: --lab=--port=9000.")]
