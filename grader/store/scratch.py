"""A temporary folder for students' data, which does not outlive a process that is killed."""

import contextlib
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from grader.store import locks

_PREFIX = ".grader-scratch-"
_LOCK_FILE = "lock"
# Its standard input ends when we close it, or when we die.
_CLEANER = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"


def _remove_abandoned(parent: Path) -> None:
    """Remove the folders that a power cut left. One whose lock is held is still in use."""
    for scratch in parent.glob(f"{_PREFIX}*"):
        with contextlib.suppress(OSError, sqlite3.Error, locks.LockTakenError):
            holds_data = any(file.name != _LOCK_FILE for file in scratch.iterdir())
            if holds_data:  # Without data it may be brand new, and about to be locked.
                with locks.holding(scratch / _LOCK_FILE):
                    pass
                shutil.rmtree(scratch)


@contextlib.contextmanager
def folder(parent: Path) -> Iterator[Path]:
    """Give a private folder in `parent`. A second process removes it after the block, or as soon as this one dies."""
    _remove_abandoned(parent)
    scratch = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
    command = [sys.executable, "-I", "-S", "-c", _CLEANER, str(scratch)]
    # In a session of its own, the cleaner is spared by Ctrl+C and by the closing of the terminal.
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True), locks.holding(scratch / _LOCK_FILE):
        yield scratch
