"""An exercise's reference is its solution cell. It is run, as its check is, beside the files that are handed out."""

from __future__ import annotations

import ast
import contextlib
import re
import symtable
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pcagrader.checking.source import REFERENCE_FILE

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
_ALWAYS = "import numpy as np"
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_ONE_FOLDER_AT_A_TIME = threading.RLock()  # A process has one working folder, and grading judges in threads.


@contextlib.contextmanager
def working_in(folder: Path | None) -> Iterator[None]:
    if folder is None:
        yield
    else:
        with _ONE_FOLDER_AT_A_TIME, contextlib.chdir(folder):
            yield


@dataclass(eq=False)
class Solution:
    """Filled in when the course is loaded."""

    source: str = ""  # The lesson's cell.
    setup: str = ""  # The lesson's setup cell, whose imports it may use.
    folder: Path | None = None  # Where its unit's data files are, if it has any.
    _answers: dict[str, Any] = field(default_factory=dict)

    @property
    def text(self) -> str:
        """As a learner would write it."""
        return "\n".join(line for line in self.source.splitlines() if line.strip() not in (BEGIN, END))

    def answer(self, name: str) -> Any:
        if name not in self._answers:
            self._answers[name] = self.run(name, REFERENCE_FILE)
        return self._answers[name]

    def run(self, name: str, file_name: str) -> Any:
        namespace: dict[str, Any] = {}
        with working_in(self.folder):
            exec(compile(self.program(name), file_name, "exec"), namespace)
        return namespace[name]

    def program(self, name: str) -> str:
        """What it takes to define `name`. Lines that only try a function out on the lesson's data are left out."""
        cell = ast.parse(self.text).body
        everything = [*_imports(f"{_ALWAYS}\n{self.setup}"), *cell]
        kept = [each for each in cell if isinstance(each, ast.FunctionDef) and each.name == name] or cell
        while True:
            program = "\n".join(map(ast.unparse, kept))
            read = set(globals_read(program))
            more = [each for each in everything if each in kept or _sets(each) & read]
            if more == kept:
                return program
            kept = more


def blank_value(name: str, source: str) -> str:
    """A value as it is handed out: its name, and the comment that says what form it takes."""
    comment = re.search(r"  # .*$", source)
    return f"{name} = ...{comment[0] if comment else ''}"


def globals_read(program: str) -> Iterator[str]:
    return (each.get_name() for each in global_symbols(program) if each.is_referenced())


def global_symbols(program: str) -> Iterator[symtable.Symbol]:
    module = symtable.symtable(program, "<cell>", "exec")
    yield from module.get_symbols()
    inner = module.get_children()
    for table in inner:
        inner += table.get_children()
        # symtable takes a function that is named `top` for the module, and calls its variables both.
        yield from (each for each in table.get_symbols() if each.is_global() and not each.is_local())


def _imports(setup: str) -> Iterator[ast.stmt]:
    """One statement for each name, so that none is imported without need."""
    python = "\n".join(line for line in setup.splitlines() if not line.startswith(("%", "!")))
    for node in ast.parse(python).body:
        if isinstance(node, ast.Import):
            yield from (ast.Import([alias]) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (ast.ImportFrom(node.module, [alias], 0) for alias in node.names)


def _sets(statement: ast.stmt) -> set[str]:
    if isinstance(statement, _DEFINITIONS):
        return {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
    return {node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
