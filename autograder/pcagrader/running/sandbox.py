"""Confines the calling process: Landlock or a jail for files, seccomp for system calls, and resource limits."""

from __future__ import annotations

import ctypes
import errno
import mimetypes
import os
import platform
import re
import site
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pcalab
from pcagrader.running import jail

MEMORY, LARGEST_FILE = 2 * 2**30, 16 * 2**20

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446  # The same on every architecture.
_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = 2, 4, 8, 16, 32
_MAKE_DIR, _MAKE_FILE, _MOVE_BETWEEN_FOLDERS = 128, 256, 2**13
_SCRATCH = _WRITE_FILE | _READ_FILE | _READ_DIR | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE
_SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/fonts", "/usr/share/zoneinfo", "/etc/ld.so.cache"),
    *("/dev/urandom", "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu", "/usr/local/share/fonts"),
    *(f"/sys/fs/cgroup/{name}" for name in ("cpu.max", "cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us")),
    *mimetypes.knownfiles,
)
# Its own libraries and memory. Not the rest of /proc/self, which tells of the machine's mounts and connections.
_ABOUT_ITSELF = ("maps", "stat", "statm", "status")
# Enough to compute and to use files. Not here: connections, new processes, signals to others, a file's mode.
_CALLS = """
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 pipe pipe2 ftruncate fsync fdatasync
    stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getcwd chdir fchdir getdents64 mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    mmap munmap mremap mprotect madvise brk futex set_robust_list rseq sched_yield sched_getaffinity
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack alarm setitimer restart_syscall exit exit_group
    select pselect6 poll ppoll nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage
    getpid getppid gettid getuid geteuid getgid getegid uname sysinfo getrandom
    msync umask epoll_create1 epoll_ctl epoll_wait epoll_pwait sendto recvfrom getsockname
"""
_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000
_ON_WINDOWS = re.compile("/mnt/[a-z]/")


def has_landlock() -> bool:
    return sys.platform == "linux" and ctypes.CDLL(None).syscall(_CREATE_RULESET, None, 0, 1) > 0


def unavailable() -> str:
    """Why this machine has no sandbox, or "" if it has one."""
    if sys.platform != "linux":
        return "it needs Linux. On a Mac or Windows, use the container, or WSL 2"
    if "microsoft" in platform.release().lower() and any(map(_ON_WINDOWS.match, (sys.prefix, __file__))):
        return "pcalab is on a Windows drive, where Landlock's rules do not hold. Clone and install it under ~ in WSL"
    if not has_landlock() and not jail.is_possible():
        return (
            "this kernel has no Landlock. Use Linux 5.13 or later with `landlock` in its `lsm=` list, or the container"
        )
    try:
        ctypes.CDLL("libseccomp.so.2")
    except OSError:
        return "libseccomp is missing. Install it, for instance with `apt install libseccomp2`"
    return ""


def readable_paths(hidden: Sequence[Path]) -> dict[str, int]:
    """Python, its packages and the system's libraries, less anything in `hidden`, with the rights to each."""
    package = Path(__file__).resolve().parents[1]
    roots = {*_SYSTEM, *site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib")}
    roots |= {f"{sys.base_prefix}/lib", str(package), *pcalab.__path__}
    secrets = [path.resolve() for path in hidden]
    rights = {os.devnull: _READ_FILE | _WRITE_FILE}
    for root in (Path(name).resolve() for name in roots if os.path.exists(name)):
        if root.is_dir():
            rights[str(root)] = _READ_DIR
        for path in map(str, _without(root, secrets)):
            rights[path] = rights.get(path, 0) | _READ_FILE
    return rights


def jail_for(rights: dict[str, int] | None) -> Path | None:
    """The jail that grants these rights, if Landlock is not there to."""
    return None if not rights or has_landlock() else jail_with(rights)


def jail_with(rights: dict[str, int]) -> Path:
    return jail.prepare(tuple(sorted(path for path, allowed in rights.items() if allowed & _READ_FILE)))


def _without(path: Path, hidden: list[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder that holds a secret is allowed child by child."""
    if path in hidden or path.is_symlink():
        return
    if any(secret.is_relative_to(path) for secret in hidden):
        for child in path.iterdir():
            yield from _without(child, hidden)
    else:
        yield path


def confine(scratch: str, rights: dict[str, int], jail_folder: str = "", memory: int = MEMORY) -> None:
    """There is no way back. Call it before any thread is started, since it binds only later ones."""
    libc, seccomp = ctypes.CDLL(None, use_errno=True), ctypes.CDLL("libseccomp.so.2")
    _limit_resources(memory)
    _must(libc.prctl(38, 1, 0, 0, 0))  # PR_SET_NO_NEW_PRIVS
    if jail_folder:
        jail.enter(jail_folder, scratch)
    _must(libc.capset((ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()))  # Root gives up its powers.
    if not jail_folder:
        _limit_files(libc, rights, scratch)
    _limit_calls(seccomp)


def _must(result: int) -> int:
    if result < 0:
        raise OSError(f"The sandbox could not be set up (error {ctypes.get_errno() or -result}).")
    return result


def _limit_resources(memory: int) -> None:
    import resource

    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    for limit, most in (("AS", in_use + memory), ("FSIZE", LARGEST_FILE), ("NOFILE", 256), ("CORE", 0)):
        kind = getattr(resource, f"RLIMIT_{limit}")
        most = min(most, hard) if (hard := resource.getrlimit(kind)[1]) >= 0 else most
        resource.setrlimit(kind, (most, most))


def _limit_files(libc: Any, rights: dict[str, int], scratch: str) -> None:
    # The first version of Landlock never lets a file move to another folder, and has no right for it.
    move = _MOVE_BETWEEN_FOLDERS if libc.syscall(_CREATE_RULESET, None, 0, 1) > 1 else 0
    every_right = (_MOVE_BETWEEN_FOLDERS - 1) | move
    ruleset = _must(libc.syscall(_CREATE_RULESET, ctypes.byref(ctypes.c_uint64(every_right)), 8, 0))
    own = {f"/proc/self/{name}": _READ_FILE for name in _ABOUT_ITSELF}
    for path, allowed in {**rights, **own, scratch: _SCRATCH | move}.items():
        handle = os.open(path, os.O_PATH)
        rule = allowed.to_bytes(8, sys.byteorder) + handle.to_bytes(4, sys.byteorder)
        _must(libc.syscall(_ADD_RULE, ruleset, 1, rule, 0))
        if path not in own:  # Once closed, such a file may be made anew, without its rule.
            os.close(handle)
    _must(libc.syscall(_RESTRICT_SELF, ruleset, 0))
    os.close(ruleset)


class _Condition(ctypes.Structure):
    """libseccomp's test that `argument & mask == value`."""

    _fields_ = (
        ("argument", ctypes.c_uint),
        ("test", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    )


def _where(argument: int, value: int, mask: int = 0xFFFFFFFF) -> _Condition:
    return _Condition(argument, 7, mask, value)


def _limit_calls(seccomp: Any) -> None:
    import fcntl
    import socket
    import termios

    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(_FAIL_WITH | errno.EPERM))

    def add(name: str, *conditions: _Condition, action: int = _ALLOW) -> None:
        if (number := seccomp.seccomp_syscall_resolve_name(name.encode())) >= 0:
            array = (_Condition * len(conditions))(*conditions)
            _must(seccomp.seccomp_rule_add_array(rules, action, number, len(conditions), array))

    for name in _CALLS.split():
        add(name)
    for name, flags in (("open", 1), ("openat", 2)):
        # Landlock does not see a file being emptied when it is opened only for reading.
        add(name, _where(flags, 0, os.O_TRUNC))
        add(name, _where(flags, os.O_WRONLY, os.O_ACCMODE))
        add(name, _where(flags, os.O_RDWR, os.O_ACCMODE))
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL, fcntl.F_DUPFD_CLOEXEC):
        add("fcntl", _where(1, command))
    for request in (termios.TCGETS, termios.FIOCLEX, termios.FIONBIO):
        add("ioctl", _where(1, request))
    # asyncio wakes itself through a joined pair. A stream's end, unlike a datagram's, cannot send anywhere else.
    add("socketpair", _where(0, socket.AF_UNIX), _where(1, socket.SOCK_STREAM, 0xF))
    # SQLite locks its files. A worker is alone in its folder, so it is told that it holds the lock, and holds none.
    add("flock", action=_FAIL_WITH | 0)
    add("fcntl", _where(1, fcntl.F_SETLK), action=_FAIL_WITH | 0)
    add("listxattr", action=_FAIL_WITH | errno.ENOTSUP)  # Copying a file goes on after this answer alone.
    add("prlimit64", _where(0, 0))
    add("sched_setaffinity", _where(0, 0))  # On itself. The OpenMP in conda's NumPy aborts without it.
    add("tgkill", _where(0, os.getpid()))
    add("clone", _where(0, 0x10000, 0x10000))  # CLONE_THREAD: threads, and no processes.
    add("clone3", action=_FAIL_WITH | errno.ENOSYS)  # Its flags cannot be seen, so libc is told to use clone.
    _must(seccomp.seccomp_load(rules))
