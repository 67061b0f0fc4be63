"""Takes away from the calling process everything but computing and its pipes."""

import ctypes
import errno
import os
import resource
import signal
import sys

assert sys.platform == "linux"

# With no open or stat there is no file to read and no disk to fill.
SYSTEM_CALLS = (
    "read write close mmap munmap mremap brk madvise futex getrandom getpid rt_sigaction "
    "rt_sigprocmask rt_sigreturn clock_gettime clock_nanosleep exit_group"
).split()  # fmt: skip

# Backstops, should the parent stop watching. It sets the real limits for each job.
MAX_ADDRESS_SPACE = 2 * 1024**3
MAX_CPU_SECONDS = 600

_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SECCOMP_MODE_FILTER = 2
_CAPABILITY_VERSION_3 = 0x20080522


class _FilterProgram(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def _succeed(result: int, what: str) -> None:
    if result != 0:
        raise OSError(ctypes.get_errno(), f"{what}: {os.strerror(ctypes.get_errno())}")


class Confinement:
    """Compiled once in the fork server, applied in each child."""

    def __init__(self) -> None:
        import pyseccomp

        allowed = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
        for name in SYSTEM_CALLS:
            allowed.add_rule(pyseccomp.ALLOW, name)
        reader, writer = os.pipe()  # Conda's builds of Python have no `os.memfd_create`.
        with os.fdopen(writer, "wb") as pipe:
            allowed.export_bpf(pipe)
        with os.fdopen(reader, "rb") as pipe:
            instructions = pipe.read()
        self._program = _FilterProgram(len(instructions) // 8, instructions)
        self._libc = ctypes.CDLL(None, use_errno=True)
        self._prctl = self._libc.prctl
        self._prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]

    def drop_privileges(self) -> None:
        """For the fork server, once it has loaded its modules. Root keeps its id and loses its powers."""
        header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0)
        _succeed(self._libc.capset(header, (ctypes.c_uint32 * 6)()), "capset")
        _succeed(self._prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs")
        for limit in (resource.RLIMIT_CORE, resource.RLIMIT_FSIZE):
            resource.setrlimit(limit, (0, 0))

    def apply(self, *pipes: int) -> None:
        """Afterwards `pipes` are descriptors 0, 1 and so on, and there is no other."""
        for number, pipe in enumerate(pipes):
            os.dup2(pipe, number)
        # A Python built without close_range(2), as conda's are, closes each number of the range in turn.
        os.closerange(len(pipes), max(map(int, os.listdir("/proc/self/fd"))) + 1)  # noqa: PTH208
        _succeed(self._prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0), "pdeathsig")
        for limit, most in (
            (resource.RLIMIT_AS, MAX_ADDRESS_SPACE),
            (resource.RLIMIT_CPU, MAX_CPU_SECONDS),
            (resource.RLIMIT_NPROC, 0),
        ):
            hard = resource.getrlimit(limit)[1]
            most = most if hard == resource.RLIM_INFINITY else min(most, hard)
            resource.setrlimit(limit, (most, most))
        program = ctypes.addressof(self._program)
        _succeed(self._prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, program, 0, 0), "seccomp")
