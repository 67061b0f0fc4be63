"""The data folder, and what it holds beside the database: the secret, the server's lock and its last address."""

import contextlib
import os
import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

import platformdirs

from grader.i18n import GraderError, say
from grader.store import disk, locks

_SECRET_FILE = "secret"
_LOCK_FILE = "server.lock"
_ADDRESS_FILE = "address"


class InUseError(GraderError):
    """A server is running on the data folder."""


def default() -> Path:
    """Return the data folder of a command that was given no `--data`."""
    return platformdirs.user_data_path("grader", appauthor=False)


def create(folder: Path) -> None:
    folder.mkdir(0o700, parents=True, exist_ok=True)


@contextlib.contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cause = disk.cause_of(error, folder)
        raise GraderError(say("Cannot open %(path)s: %(cause)s", path=folder, cause=cause)) from error


def _read(file: Path) -> str:
    """Return the text of a small file, which is empty if the file does not exist."""
    try:
        return file.read_text("utf-8").strip()
    except FileNotFoundError:
        return ""


def _write(file: Path, text: str) -> None:
    """Write a file that its owner alone can read."""
    create(file.parent)
    descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
    with os.fdopen(descriptor, "w", encoding="utf-8") as stream:
        stream.write(text)


def secret(folder: Path) -> str:
    """Return the key that signs logins, and make it if there is none. A new one only logs everybody out."""
    file = folder / _SECRET_FILE
    with _explained(folder):
        key = _read(file)
        if not key:
            key = secrets.token_hex(32)
            _write(file, key)
    return key


def remember_addresses(folder: Path, own_address: str, addresses_for_others: Sequence[str]) -> None:
    """Note where the server answers. The server can do without, so a read-only or full folder is no error."""
    with contextlib.suppress(OSError):
        _write(folder / _ADDRESS_FILE, "\n".join([own_address, *addresses_for_others]))


def last_addresses(folder: Path) -> list[str]:
    """Return where the last server on `folder` answered: first for its own computer, then for the others."""
    try:
        return _read(folder / _ADDRESS_FILE).splitlines()
    except OSError:
        return []


def last_address(folder: Path) -> str | None:
    """Return the address of the last server that was started on `folder`, if it is known."""
    return next(iter(last_addresses(folder)), None)


@contextlib.contextmanager
def reserved(folder: Path) -> Iterator[None]:
    """Keep any other server off `folder` during the block, or raise an error that says where the other one is."""
    with contextlib.ExitStack() as stack:
        try:
            with _explained(folder):
                create(folder)
                stack.enter_context(locks.holding(folder / _LOCK_FILE))
        except locks.LockTakenError as error:
            text = say(
                "A server is already running with the data in %(folder)s. Its address: %(address)s\n"
                "Use that one, stop it, or give another folder with --data.",
                folder=folder.resolve(),
                address=last_address(folder) or say("unknown"),
            )
            raise InUseError(text) from error
        yield
