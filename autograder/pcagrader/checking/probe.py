"""The half of a check that runs beside the learner's code. It knows no reference and gives no verdict."""

from __future__ import annotations

import contextlib
import copy
import inspect
import io
import logging
import random
import sys
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from pcagrader.checking import source
from pcagrader.checking.obstacles import obstacle_behind
from pcagrader.checking.plain import Plain, is_dots, to_plain

_PRINTED_LIMIT = 600


@dataclass(frozen=True)
class Request:
    """What to do with an answer: read it, or call it once for each tuple of arguments."""

    mode: Literal["read", "call", "draw", "construct"]
    calls: list[tuple[Any, ...]] = field(default_factory=lambda: [()])
    picture: bool = False  # Whether to keep a picture of what is drawn.


@dataclass
class Outcome:
    """What happened in one call."""

    value: Plain = None
    started: bool = True
    error: str = ""
    obstacle: str = ""  # What stood in the way, if the error may not be the learner's own.
    line: str = ""  # The learner's line that raised or returned.
    printed: str = ""
    changed_input: bool = False
    borrowed: str = ""  # Ready-made PCA that was called.
    padded_svd: bool = False  # An SVD of a tall table asked for the whole n by n matrix.
    used_pipeline: bool = False  # A scikit-learn Pipeline that holds a PCA was fitted.
    # Which were decomposed, of the first argument ("table") and its products ("covariance", "gram"). Spaces part them.
    decomposed: str = ""
    peak_bytes: int = 0  # Measured only on a table with a long side.
    names_only_svd: bool = False  # The code mentions no other decomposition. Also only on such a table.
    picture: str = ""  # A PNG, in base64.
    outside_names: list[str] = field(default_factory=list)  # Notebook data that the function reads.


def probe(answer: Any, request: Request) -> list[Outcome]:
    if request.mode == "read" or (request.mode == "construct" and not callable(answer)):
        return [_run(lambda: answer, ())]
    if not callable(answer):
        error = "TypeError: the check needs the function itself, and was given a value"
        return [Outcome(started=answer is not ..., error=error) for _ in request.calls]
    if request.mode == "draw":
        outcomes = [_draw(answer, arguments, request.picture) for arguments in request.calls]
    else:
        outcomes = [(_measure if source.LONG_SIDE in _shape(call) else _run)(answer, call) for call in request.calls]
    outside_names = [name for name, value in source.names_read(answer).items() if _is_data(value)]
    for outcome in outcomes:
        outcome.outside_names = outside_names
    return outcomes


def _run(
    function: Callable[..., Any], arguments: tuple[Any, ...], read_figure: Callable[[Any], Plain] | None = None
) -> Outcome:
    outcome, given, watcher = Outcome(), copy.deepcopy(arguments), source.Watcher()
    with _quiet() as printed, repeatable():
        try:
            # A figure may use any library, and watching matplotlib's many calls would double its time.
            with contextlib.nullcontext() if read_figure else watcher:
                returned = function(*given)
            outcome.value = (read_figure or to_plain)(returned)
            outcome.started, outcome.line = not is_dots(outcome.value), watcher.last_line()
        except NotImplementedError:
            outcome.started = False
        except (Exception, SystemExit) as error:
            outcome.error = source.error_summary(error)
            outcome.line, outcome.obstacle = source.raising_line(error), obstacle_behind(error)
    outcome.printed, outcome.borrowed, outcome.padded_svd = printed.getvalue(), watcher.borrowed, watcher.padded_svd
    outcome.used_pipeline = watcher.used_pipeline
    outcome.changed_input = not all(map(_unchanged, arguments, given))
    if len(shape := _shape(arguments)) == 2:
        n, p = shape
        roles = {(n, p): "table", (p, n): "table", (p, p): "covariance", (n, n): "gram"}
        outcome.decomposed = " ".join(role for matrix, role in roles.items() if matrix in watcher.decomposed)
    return outcome


def _shape(arguments: tuple[Any, ...]) -> tuple[int, ...]:
    return np.shape(arguments[0]) if arguments else ()


def _measure(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Outcome:
    """Calls a function on a table with a long side, to see the route that it takes. The result is not kept."""
    was_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        for _ in range(2):  # Again if the call imported something, since that memory is not the route's.
            modules, before = len(sys.modules), tracemalloc.get_traced_memory()[0]
            tracemalloc.reset_peak()
            outcome = _run(function, arguments)
            outcome.value, outcome.peak_bytes = None, tracemalloc.get_traced_memory()[1] - before
            if len(sys.modules) == modules:
                break
    finally:
        if not was_tracing:
            tracemalloc.stop()
    outcome.names_only_svd = source.decompositions_named(function) <= {"svd"}
    return outcome


def _draw(function: Callable[..., Any], arguments: tuple[Any, ...], picture: bool) -> Outcome:
    from pcagrader.checking.drawing import Easel  # pyplot is slow to import.

    for quick_bars in (True, False):
        with Easel(quick_bars) as easel:
            outcome = _run(function, arguments, easel.read)
            if outcome.error and easel.drew_quick_bars:  # The answer may need the bars one by one.
                continue
            if picture:
                with _quiet(), contextlib.suppress(Exception):  # A figure that cannot be rendered is still judged.
                    outcome.picture = easel.picture()
            break
    return outcome


def _unchanged(before: Any, after: Any) -> bool:
    return np.array_equal(before, after, equal_nan=np.asarray(before).dtype.kind == np.asarray(after).dtype.kind == "f")


def _is_data(value: Any) -> bool:
    return isinstance(value, int | float | list | tuple) or (hasattr(value, "shape") and not inspect.ismodule(value))


class _Printed(io.StringIO):
    """Keeps the start of what is printed, however much that is."""

    def write(self, text: str) -> int:
        super().write(text[: _PRINTED_LIMIT - self.tell()])
        return len(text)


@contextlib.contextmanager
def _quiet() -> Iterator[_Printed]:
    """nbgrader gives zero to a cell that writes anything to stderr, so nothing gets out."""
    printed, disabled = _Printed(), logging.root.manager.disable
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        logging.disable(sys.maxsize)
        try:
            yield printed
        finally:
            logging.disable(disabled)


@contextlib.contextmanager
def repeatable() -> Iterator[None]:
    """Seed what the learner left unseeded, so that one answer always gets one score."""
    numpy_state, python_state, make_rng = np.random.get_state(), random.getstate(), np.random.default_rng
    seeds = np.random.SeedSequence(0)
    np.random.seed(0)
    random.seed(0)
    np.random.default_rng = lambda seed=None: make_rng(seeds.spawn(1)[0] if seed is None else seed)
    try:
        yield
    finally:
        np.random.default_rng = make_rng
        np.random.set_state(numpy_state)
        random.setstate(python_state)
