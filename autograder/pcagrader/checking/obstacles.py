"""Tells the errors that come from where code is run apart from those that come from the code."""

from __future__ import annotations

import errno
import socket
import sys

# Each finishes the sentence "It may have lost points because …".
OBSTACLES = {
    "package": "it imports a package or module that the grader does not have",
    "denied": "it makes a call that the sandbox denies, such as for the network, a new process or an outside file",
    "absent": "it reads a file that the grader does not have",
    "disk": "the disk was full, or it wrote more than the scratch folder holds",
    "file": "it could not read or write a file",
    "command": "it uses a shell command or a magic that the grader does not run",
    "time": "the notebook took so long that a line which it needs was not run",
    "hurry": "the grader was running out of time, and gave it less than usual",
}
_LONGEST_CHAIN = 10


def obstacle_behind(error: BaseException | None) -> str:
    """A key of OBSTACLES, or "". Libraries raise errors of their own from the system's, so the first cause counts."""
    found = ""
    for _ in range(_LONGEST_CHAIN):
        if error is None:
            break
        found, error = _obstacle(error) or found, error.__cause__ or error.__context__
    return found


def _obstacle(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError):
        # `sklearn.decompositon` is a slip of the pen, and fails anywhere.
        package = sys.modules.get(str(error.name).partition(".")[0])
        return "" if getattr(package, "__file__", None) else "package"
    if isinstance(error, PermissionError | socket.gaierror):
        return "denied"
    if isinstance(error, FileNotFoundError):
        return "absent"
    if isinstance(error, OSError):
        # NumPy reports a short write in words alone.
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or str(error).endswith(" written")
        return "disk" if is_full else "file"
    return "command" if type(error).__name__ == "UsageError" else ""
