"""Lets code that asks for other processes run where it may start none: each pool becomes one thread."""

from __future__ import annotations

import concurrent.futures
import concurrent.futures.process
import copy
import multiprocessing
import multiprocessing.pool
import os
import queue
import threading
import types
from collections.abc import Callable
from typing import Any


class _Pool(multiprocessing.pool.ThreadPool):
    _quick_put: Callable[[Any], None]

    def __init__(self, processes: Any = None, initializer: Any = None, initargs: Any = (), *_: Any, **__: Any) -> None:
        super().__init__(1, initializer, initargs)

    def _setup_queues(self) -> None:
        super()._setup_queues()  # type: ignore[misc]
        put = self._quick_put
        self._quick_put = lambda task: put(copy.deepcopy(task))  # Another process would work on a copy.


class _Executor(concurrent.futures.ThreadPoolExecutor):
    def __init__(
        self, max_workers: Any = None, mp_context: Any = None, initializer: Any = None, initargs: Any = (), **_: Any
    ) -> None:
        super().__init__(1, initializer=initializer, initargs=initargs)

    def submit(self, function: Any, /, *arguments: Any, **options: Any) -> concurrent.futures.Future[Any]:
        return super().submit(function, *copy.deepcopy(arguments), **copy.deepcopy(options))


class _Process(threading.Thread):
    @property
    def exitcode(self) -> int | None:
        return None if self.is_alive() or not self.ident else 0

    def close(self) -> None:
        """A thread cannot be ended from outside. It goes with its worker."""

    terminate = kill = close


class _Queue(queue.Queue[Any]):
    def close(self) -> None:
        """There is no pipe behind it to close or flush."""

    join_thread = cancel_join_thread = close


def _value(_kind: Any, value: Any = 0, **_: Any) -> types.SimpleNamespace:
    lock = threading.RLock()
    return types.SimpleNamespace(value=value, get_lock=lambda: lock)


def _array(_kind: Any, contents: Any, **_: Any) -> list[Any]:
    return [0] * contents if isinstance(contents, int) else list(contents)


class _Manager(types.SimpleNamespace):
    def __init__(self) -> None:
        super().__init__(**_SHARED, list=list, dict=dict, Namespace=types.SimpleNamespace, Pool=_Pool)

    def __enter__(self) -> _Manager:
        return self

    def __exit__(self, *_: object) -> None:
        """There is no server behind it to stop."""

    shutdown = __exit__


# Between processes, even a lock needs /dev/shm, which every student's worker would share.
_SHARED: dict[str, Any] = {
    **{name: getattr(threading, name) for name in ("Lock", "RLock", "Semaphore", "Condition", "Event", "Barrier")},
    "BoundedSemaphore": threading.BoundedSemaphore,
    "Value": _value,
    "Array": _array,
    "Queue": _Queue,
    "JoinableQueue": _Queue,
}


def _new_pool(kind: type, *_: Any, **__: Any) -> object:
    """ThreadPool builds on the class that makes processes, so that cannot simply be replaced."""
    return object.__new__(_Pool if kind is multiprocessing.pool.Pool else kind)


def use_threads() -> None:
    """Call it before joblib is imported."""
    os.environ["JOBLIB_MULTIPROCESSING"] = "0"
    contexts = map(multiprocessing.get_context, multiprocessing.get_all_start_methods())
    for place in (multiprocessing, *contexts):
        vars(place).update(_SHARED, Manager=_Manager, Process=_Process)
    multiprocessing.pool.Pool.__new__ = _new_pool  # type: ignore[method-assign, assignment]
    for place in (concurrent.futures, concurrent.futures.process):
        vars(place).update(ProcessPoolExecutor=_Executor)
