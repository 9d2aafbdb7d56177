"""`python without_landlock.py COMMAND…` runs a command as on a kernel that has no Landlock."""

import ctypes
import errno
import os
import sys

ALLOW, FAIL_WITH, LANDLOCK_CALLS = 0x7FFF0000, 0x00050000, (444, 445, 446)

if __name__ == "__main__":
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(ALLOW))
    for call in LANDLOCK_CALLS:
        assert seccomp.seccomp_rule_add(rules, FAIL_WITH | errno.ENOSYS, call, 0) == 0
    assert seccomp.seccomp_load(rules) == 0
    os.execvp(sys.argv[1], sys.argv[1:])
