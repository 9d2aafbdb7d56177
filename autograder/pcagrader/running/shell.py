"""An IPython shell that stands in for a notebook's kernel, and notices when it falls short of one."""

from __future__ import annotations

import ast
import sys
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from pcagrader.checking import source
from pcagrader.checking.obstacles import obstacle_behind

# These talk to a browser or a person, or install packages. None changes what an answer gives.
_IDLE_MAGICS = """
    autosave clear connect_info edit less man more qtconsole subshell debug pdb gui autoreload aimport
    pip uv conda mamba micromamba
"""


def nothing(*_: Any, **__: Any) -> None:
    return None


class Shell(InteractiveShell):
    # `exit()` ends nothing, and nobody would see a traceback.
    ask_exit = showtraceback = showsyntaxerror = nothing
    # The first obstacle since this was last cleared: its key, and the error.
    obstacle: tuple[str, str] | None = None

    @classmethod
    def start(cls) -> Shell:
        shell = cls.instance(config=Config({"HistoryManager": {"enabled": False}}))
        shell.display_formatter.active_types = ["text/plain"]  # type: ignore[union-attr]
        shell.db = {}  # `%cd` would keep its history in the instructor's cache.
        shell.extension_manager.loaded |= {"autoreload", "storemagic"}  # type: ignore[union-attr]
        shell.ast_transformers.append(_NoteCaughtErrors())
        for name in _IDLE_MAGICS.split():
            shell.register_magic_function(nothing, magic_name=name)
        shell.register_magic_function(shell._store, magic_name="store")
        return shell

    def note_error(self, error: BaseException | None = None) -> None:
        """Keeps an error, by default the one being handled, if it may come from the grader's conditions."""
        error = error or sys.exception()
        if error and not self.obstacle and (key := obstacle_behind(error)):
            self.obstacle = key, source.error_summary(error)

    def system(self, cmd: str) -> None:
        self.obstacle = self.obstacle or ("command", cmd)

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        self.system(cmd)
        return SList() if split else ""

    def _store(self, line: str) -> None:
        if "-r" in line.split():  # What was stored is on the learner's machine.
            self.system(f"%store {line}")

    def enable_matplotlib(self, gui: Any = None) -> tuple[str, str]:
        return "inline", "agg"


class _NoteCaughtErrors(ast.NodeTransformer):
    """A denied call can cost a point even where the notebook catches its error."""

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        self.generic_visit(node)
        note = ast.parse("__import__('IPython').get_ipython().note_error()").body[0]
        for part in ast.walk(note):
            ast.copy_location(part, node)
        node.body.insert(0, note)
        return node
