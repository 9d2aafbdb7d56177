"""Holds a worker to its time and its scratch space, from outside, where the learner's code cannot interfere.

Time is the worker's own CPU time. Waiting is counted in ticks at which it had nothing to run, and ticks stop when
this process does. So neither a busy machine nor a suspended one uses up a limit.
"""

from __future__ import annotations

import contextlib
import math
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import psutil

from pcagrader.running import sandbox, scratch

WAITING = 3  # A step may wait for this many times its limit.
HURRIED = 0.2  # The share of its limit that a step gets once time is short.
_TICK = 0.05
_MEASURE_EVERY, _MEASURE_AFTER = 20, 8 * 2**20  # Ticks, and bytes by which the disk's free space has changed.


@dataclass(frozen=True)
class Rations:
    """For a machine that is short of memory, or that will be stopped at a set time."""

    memory: int = sandbox.MEMORY  # The bytes that a sandboxed worker may add.
    hurry_at: float = math.inf  # By `time.monotonic`.


class Lost(Exception):
    """A step has cost a worker. The text finishes the sentence "Your code …"."""

    obstacle = ""


class Crashed(Lost):
    def __init__(self) -> None:
        super().__init__("**crashed Python**, or made it exit")


class OverQuota(Lost):
    obstacle = "disk"

    def __init__(self) -> None:
        super().__init__(f"**wrote more than {scratch.MOST_BYTES // 2**20} MB**, or {scratch.MOST_FILES:,} files")


class Limits:
    """Calls `stop` when a limit is passed. Close it when done."""

    def __init__(self, pid: int, folder: Path | None, stop: Callable[[], None]) -> None:
        self._process, self._folder, self._stop = psutil.Process(pid), folder, stop
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._loss: Lost | None = None
        self._cpu = self._waited = self._read_at = 0.0
        self._read_cpu()
        self._cpu_at_start = self._cpu
        self._seconds = self._last_cpu = self._last_wait = math.inf  # Of the current step.
        self._free = shutil.disk_usage(folder).free if folder else 0
        self._given = scratch.contents(folder) if folder else (0, 0)
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    @property
    def seconds_used(self) -> float:
        return self._cpu - self._cpu_at_start + self._waited

    @contextlib.contextmanager
    def step(self, seconds: float) -> Iterator[None]:
        """Raises Lost if the worker passes a limit, or the pipe to it breaks, within the block."""
        with self._lock:
            self._read_cpu()
            self._seconds = seconds
            self._last_cpu, self._last_wait = self._cpu + seconds, self._waited + WAITING * seconds
        try:
            yield
        except (EOFError, OSError):
            with self._lock:
                is_full = self._folder and scratch.is_over_quota(self._folder, self._given)
                raise self._loss or (OverQuota() if is_full else Crashed()) from None
        with self._lock:
            self._check_time()  # A step that ended while this process was suspended has the same limit.
            self._last_cpu = self._last_wait = math.inf
            if self._loss:
                raise self._loss

    def _watch(self) -> None:
        ticks = 0
        while not self._loss and not self._closed.wait(_TICK):
            ticks += 1
            # Once the worker has gone, its pipe tells the runner.
            with self._lock, contextlib.suppress(psutil.Error, OSError):
                if self._last_wait < math.inf and not self._is_working():
                    self._waited += _TICK
                self._check_time()
                self._check_space(anyway=ticks % _MEASURE_EVERY == 0)
        if self._loss:
            self._stop()

    def _read_cpu(self) -> None:
        if time.monotonic() - self._read_at > _TICK / 2:  # Most steps are far shorter than that.
            with contextlib.suppress(psutil.Error):
                self._cpu = sum(self._process.cpu_times()[:2])
            self._read_at = time.monotonic()

    def _is_working(self) -> bool:
        """Whether it is running, or would be if it had a core. Only Linux says which."""
        if not psutil.LINUX:
            before = self._cpu
            self._read_cpu()
            return self._cpu - before > _TICK / 10
        return self._process.status() == psutil.STATUS_RUNNING or any(
            psutil.Process(thread.id).status() == psutil.STATUS_RUNNING for thread in self._process.threads()
        )

    def _check_time(self) -> None:
        self._read_cpu()
        if self._cpu > self._last_cpu:
            advice = "Look for a loop that never ends, or for work that NumPy could do at once"
            self._loss = Lost(f"was **still running after {self._seconds:g} seconds**. {advice}")
        elif self._waited > self._last_wait:
            self._loss = Lost(f"was **still waiting after {WAITING * self._seconds:g} seconds**")

    def _check_space(self, anyway: bool) -> None:
        if not self._folder:
            return
        free = shutil.disk_usage(self._folder).free
        if anyway or abs(free - self._free) > _MEASURE_AFTER:
            self._free = free
            self._process.suspend()  # Otherwise it could write faster than this counts.
            if scratch.is_over_quota(self._folder, self._given, self._process.pid):
                self._loss = OverQuota()
            else:
                self._process.resume()
