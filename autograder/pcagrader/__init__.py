"""Checks for the pcalab course. Notebooks use `check`, `hint`, `show_answer` and `progress`; programs use `assess`."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pcagrader.learner.commands import assess, check, hand_in, hint, progress, prove_it, ready, show_answer

__all__ = ["assess", "check", "hand_in", "hint", "progress", "prove_it", "ready", "show_answer"]


def __getattr__(name: str) -> Any:
    # Loaded on demand, because a worker imports this package and must never hold the exercises.
    if name in __all__:
        return getattr(importlib.import_module("pcagrader.learner.commands"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
