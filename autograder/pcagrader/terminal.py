"""Printing for a person at a terminal."""

from __future__ import annotations

import contextlib
import io
import sys
from collections.abc import Iterator

import typer
from rich.console import Console

from pcagrader.errors import CourseError

out = Console(markup=False, highlight=False, emoji=False)


def printable(text: str) -> str:
    """A file name must not be able to send commands to the terminal."""
    return "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in text)


def warn(text: str) -> None:
    typer.echo(printable(text), err=True)


def warn_in_markdown(text: str) -> None:
    from rich.markdown import Markdown

    # The bar beside a quotation is not in every code page.
    markdown = Markdown(printable(text).replace("\n> ", "\n"), hyperlinks=False)
    Console(stderr=True, soft_wrap=not sys.stderr.isatty()).print("", markdown)


def print_any_letter() -> None:
    """A pipe on Windows takes only its code page, and feedback has Greek letters and arrows."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def described(error: Exception) -> str:
    return (
        f"Cannot use {error.filename}: {error.strerror}."
        if isinstance(error, OSError) and error.filename
        else str(error)
    )


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (CourseError, OSError) as error:
        warn(described(error))
        raise typer.Exit(2) from None
