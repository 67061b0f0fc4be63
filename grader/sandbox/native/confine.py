"""Takes away from the calling process everything but computing and its pipes."""

import ctypes
import errno
import os
import resource
import signal
import sys

assert sys.platform == "linux"

# The only system calls that a child may make. With no `open` or `stat`, there is no file to read and no disk to fill.
SYSTEM_CALLS = (
    "read write close mmap munmap mremap brk madvise futex getrandom getpid rt_sigaction "
    "rt_sigprocmask rt_sigreturn clock_gettime clock_nanosleep exit_group"
).split()  # fmt: skip

# Backstops, should the parent stop watching. It sets the real limits for each program.
MAX_ADDRESS_SPACE = 2 * 1024**3
MAX_CPU_SECONDS = 600

# From Linux's headers: prctl.h, seccomp.h, filter.h and capability.h.
_PR_SET_PDEATHSIG = 1
_PR_SET_SECCOMP = 22
_PR_SET_NO_NEW_PRIVS = 38
_SECCOMP_MODE_FILTER = 2
_BYTES_PER_FILTER_INSTRUCTION = 8
_CAPABILITY_VERSION_3 = 0x20080522
# The effective, permitted and inheritable capabilities take two 32-bit words each.
_CAPABILITY_WORDS = 6
_THIS_PROCESS = 0


class _FilterProgram(ctypes.Structure):
    """A seccomp filter as the kernel takes it, which is its `struct sock_fprog`."""

    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class Confinement:
    """The restrictions on a child. They are prepared once in the fork server, and applied in each child."""

    def __init__(self) -> None:
        self._fork_server_pid = os.getpid()
        instructions = _compile_filter()
        self._filter = _FilterProgram(len(instructions) // _BYTES_PER_FILTER_INSTRUCTION, instructions)
        self._libc = ctypes.CDLL(None, use_errno=True)
        self._prctl = self._libc.prctl
        self._prctl.argtypes = [ctypes.c_int, ctypes.c_ulong, ctypes.c_ulong, ctypes.c_ulong, ctypes.c_ulong]

    def drop_privileges(self) -> None:
        """Take every capability from the fork server, once it has loaded its modules. Root keeps only its id."""
        header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, _THIS_PROCESS)
        no_capabilities = (ctypes.c_uint32 * _CAPABILITY_WORDS)()
        _check(self._libc.capset(header, no_capabilities), "capset")
        _check(self._prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs")
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    def apply(self, *pipes: int) -> None:
        """Confine the calling child for good. Afterwards `pipes` are its descriptors 0, 1 and so on, with no other."""
        _keep_only_descriptors(pipes)
        _check(self._prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0), "pdeathsig")  # It dies with the fork server.
        if os.getppid() != self._fork_server_pid:  # That signal is not sent for a death that came before the call.
            raise OSError("the fork server ended")
        _lower_limit(resource.RLIMIT_AS, MAX_ADDRESS_SPACE)
        _lower_limit(resource.RLIMIT_CPU, MAX_CPU_SECONDS)
        _lower_limit(resource.RLIMIT_NPROC, 0)
        # The filter comes last, since it forbids the calls above.
        _check(self._prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(self._filter), 0, 0), "seccomp")


def _compile_filter() -> bytes:
    """Return the instructions of a filter under which any call but `SYSTEM_CALLS` fails with EPERM."""
    import pyseccomp

    system_call_filter = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
    for name in SYSTEM_CALLS:
        system_call_filter.add_rule(pyseccomp.ALLOW, name)
    # The library only exports to a descriptor. A pipe serves, since conda's builds of Python have no `memfd_create`.
    reader, writer = os.pipe()
    with os.fdopen(writer, "wb") as pipe:
        system_call_filter.export_bpf(pipe)
    with os.fdopen(reader, "rb") as pipe:
        return pipe.read()


def _keep_only_descriptors(descriptors: tuple[int, ...]) -> None:
    """Renumber these descriptors from 0, and close all others."""
    for number, descriptor in enumerate(descriptors):
        os.dup2(descriptor, number)
    # The range is kept short: a Python built without close_range(2), as conda's are, closes each number in turn.
    highest = max(map(int, os.listdir("/proc/self/fd")))  # noqa: PTH208
    os.closerange(len(descriptors), highest + 1)


def _lower_limit(kind: int, wanted: int) -> None:
    """Set a resource's limit to `wanted` for good, or to the present hard limit if that is lower."""
    _, hard_limit = resource.getrlimit(kind)
    limit = wanted if hard_limit == resource.RLIM_INFINITY else min(wanted, hard_limit)
    resource.setrlimit(kind, (limit, limit))


def _check(result: int, call_name: str) -> None:
    """Raise OSError if a call to the C library failed."""
    if result != 0:
        code = ctypes.get_errno()
        raise OSError(code, f"{call_name}: {os.strerror(code)}")
