"""Sets up a process that runs for days: the server, or a worker."""

import contextlib
import ctypes
import os
import platform
import signal
import sys
from collections.abc import Iterator
from pathlib import Path

from grader.cli import logs, unloaded_packages
from grader.grading.engine import Engine
from grader.i18n import say
from grader.sandbox import start
from grader.store import database

# Each browser takes sockets, and each request under way two files of the database. macOS allows no more than this.
WANTED_OPEN_FILES = 10_240
_OPEN_FILES_FOR_A_CLASS = 1024
_M_ARENA_MAX = -8  # From glibc's malloc.h.


def _use_one_heap() -> None:
    """Save memory on glibc, which would spread our threads over many heaps that each keep their peak size."""
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _allow_many_open_files(language: str) -> None:
    """Raise the soft limit of open files, which is 256 on macOS, and warn if the hard limit is too low as well."""
    if sys.platform != "win32":
        import resource

        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        new_limit = WANTED_OPEN_FILES
        if hard_limit != resource.RLIM_INFINITY:
            new_limit = min(new_limit, hard_limit)
        if soft_limit != resource.RLIM_INFINITY and soft_limit < new_limit:
            resource.setrlimit(resource.RLIMIT_NOFILE, (new_limit, hard_limit))
        if new_limit < _OPEN_FILES_FOR_A_CLASS:
            warning = say(
                "This process may open only %(count)s files, which is too few for a class. Raise `ulimit -Hn`.",
                count=new_limit,
            )
            print(warning[language], file=sys.stderr)


def prepare(language: str) -> None:
    """Start the log, set the process's limits, and make SIGTERM stop it as cleanly as Ctrl+C does."""
    logs.start()
    _use_one_heap()
    _allow_many_open_files(language)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))


def migrate_in_a_child(folder: Path, address: str | None) -> None:
    """Migrate the database in a process of its own, which takes Alembic's 11 MB with it when it ends.

    Call it before any thread starts. If it fails, opening the database tries again, and says what is wrong.
    """
    if sys.platform == "linux":
        child_id = os.fork()
        if child_id == 0:
            try:
                with database.opened(folder, address):
                    pass
            finally:
                os._exit(0)
        os.waitpid(child_id, 0)


@contextlib.contextmanager
def running_engine(sandbox_name: str) -> Iterator[Engine]:
    """Give an engine whose sandbox is sized for this machine, and close that sandbox after the block."""
    ready_children = max(2, start.cores())
    with unloaded_packages.refusing(), contextlib.closing(start.start(sandbox_name, ready_children)) as sandbox:
        yield Engine(sandbox)
