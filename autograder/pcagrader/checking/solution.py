"""An exercise's reference is its solution cell."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pcagrader.checking.source import REFERENCE_FILE

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
_IMPORTS = "import numpy as np\n"


@dataclass(eq=False)
class Solution:
    source: str = ""  # The lesson's cell, filled in when the course is loaded.

    @property
    def text(self) -> str:
        """As a learner would write it."""
        return "\n".join(line for line in self.source.splitlines() if line.strip() not in (BEGIN, END))

    @cached_property
    def names(self) -> dict[str, Any]:
        """What the cell defines. It may use NumPy, as `np`, and its own imports."""
        cell = ast.parse(_IMPORTS + self.text)
        # A bare call only tries the answer out on the lesson's data.
        cell.body = [statement for statement in cell.body if not isinstance(statement, ast.Expr)]
        namespace: dict[str, Any] = {}
        exec(compile(cell, REFERENCE_FILE, "exec"), namespace)
        return namespace
