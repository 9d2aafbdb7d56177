"""A SQLite file whose failures are told in one line."""

from __future__ import annotations

import contextlib
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from pcagrader.errors import CourseError


class Database:
    def __init__(self, path: Path, if_damaged: str) -> None:
        self._path, self._if_damaged = path, if_damaged
        with self._explained():
            self._connection = sqlite3.connect(path, timeout=60, isolation_level=None)

    def close(self) -> None:
        self._connection.close()

    def run(self, statement: str, *values: object) -> list[Any]:
        with self._explained():
            return self._connection.execute(statement, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None if there is no row."""
        return next((row[0] for row in self.run(query, *values)), None)

    def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        with self._explained():
            self._connection.executemany(statement, rows)

    def run_script(self, name: str) -> None:
        """Runs a file of statements from schemas/, all or none."""
        script = (Path(__file__).with_name("schemas") / name).read_text(encoding="utf-8")
        with self._explained():
            self._connection.executescript(f"BEGIN IMMEDIATE; {script} COMMIT;")

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, even if the process is killed. Nobody else can write meanwhile."""
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        finally:
            self._connection.rollback()

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            kind = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
            if kind in ("CORRUPT", "NOTADB") or str(error).startswith("no such table"):
                raise CourseError(f"{self._path} is damaged. {self._if_damaged}") from None
            if kind in ("FULL", "IOERR", "CANTOPEN", "READONLY", "BUSY"):
                raise CourseError(f"Cannot use {self._path}: {error}. Mend that, and run this again.") from None
            raise
