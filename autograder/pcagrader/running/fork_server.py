"""The process that workers come from. It imports the libraries once, and never sees a reference or anyone's work.

Run as `python -m pcagrader.running.fork_server fork|spawn [MODULE…]`. With `spawn` it is itself the one worker.
"""

from __future__ import annotations

import contextlib
import gc
import importlib
import os
import signal
import socket
import sys

gc.set_threshold(50_000)  # Imports and figures make many small objects, and a worker is short-lived.

from pcagrader.running.kernel import Kernel, serve  # noqa: E402


def fork_on_demand(kernel: Kernel) -> None:
    """Each message ends the current worker. One that brings two pipes also starts another.

    One that brings a single socket makes a second fork server, already warm, which listens there.
    """
    control, child = socket.socket(fileno=0), 0
    gc.freeze()  # Otherwise each worker's first collection copies every page.
    while True:
        message, pipes = b"", list[int]()
        with contextlib.suppress(OSError):
            message, pipes, *_ = socket.recv_fds(control, 1, 2)
        if len(pipes) == 1:
            if not os.fork():
                os.dup2(pipes[0], 0)
                child = 0
            os.close(pipes[0])
            continue
        if child:
            os.kill(child, signal.SIGKILL)
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(child, signal.SIGKILL)
            os.waitpid(child, 0)
        if not message:
            return
        child = os.fork() if pipes else 0
        if pipes and not child:
            control.detach()
            os.setsid()  # So that whatever the notebook starts can be ended with it.
            serve(kernel, *pipes)
        for pipe in pipes:
            os.close(pipe)
        with contextlib.suppress(OSError):
            control.send(b".")


if __name__ == "__main__":
    method, *modules = sys.argv[1:]
    kernel = Kernel()
    for module in modules:
        importlib.import_module(module)
    if method == "fork":
        fork_on_demand(kernel)
        os._exit(0)
    serve(kernel, os.dup(0), os.dup(1))
