"""The folder in memory. It holds a copy of the exercise's data files, renewed for each case.

pyfakefs keeps the files. Its functions take the place of those of `os`, which the confinement refuses anyway, so that
`open`, `pathlib`, `os.path`, `shutil` and `tempfile` are all the standard library's own.
"""

import _pyio  # type: ignore[import-not-found]
import builtins
import contextlib
import glob
import io
import os
import sys
import tempfile
import tokenize
import types
from collections.abc import Callable, Mapping
from typing import Any

if sys.platform == "wasi":  # pyfakefs asks for these as it loads, and uses neither module here. WASI has none of them.
    sys.modules.update(ctypes=types.ModuleType("ctypes"), fcntl=types.ModuleType("fcntl"))
    vars(os).update(getuid=lambda: 0, getgid=lambda: 0)

from pyfakefs import fake_pathlib, helpers  # noqa: F401 - pyfakefs imports the first one at each call.
from pyfakefs.fake_filesystem import FakeFilesystem
from pyfakefs.fake_os import FakeOsModule

if sys.platform == "wasi":
    del sys.modules["ctypes"], sys.modules["fcntl"]

FOLDER = "/exercise"
# In bytes. Past it, writing fails as on a full disk.
MAX_SIZE = 16 * 1024 * 1024
_TEMPORARY_FOLDER = "/tmp"
_ORDINARY_USER = 1000
_UMASK = 0o022

# The files that a library of this runtime reads, such as fonts, by their real paths. They are in no folder.
library_files: dict[str, bytes] = {}


class Files:
    """The files of this process from now on. `given` holds their contents by name, with one character for each byte.

    Most programs open no file, so nothing is built until one does.
    """

    def __init__(self, given: Mapping[str, str]) -> None:
        global _current
        self._given = {name: content.encode("latin-1") for name, content in given.items()}
        self._case_files: dict[str, bytes] = {}
        self._fake_os: FakeOsModule | None = None
        self._is_filled = False
        _current = self
        for owner, replacements in _REPLACEMENTS:
            vars(owner).update(replacements)

    def reset(self, case_files: list[tuple[str, str]]) -> None:
        """Forget what was written, and add the text files that come with the next case."""
        self._case_files = {name: text.encode() for name, text in case_files}
        self._is_filled = False

    def keep(self) -> None:
        """Make the files that the folder now holds those with which each case starts."""
        if self._is_filled:
            paths = [f"{folder}/{name}" for folder, _, names in os.walk(FOLDER) for name in names]
            self._given = {
                path.removeprefix(FOLDER + "/"): self._disk.resolve(path).byte_contents or b"" for path in paths
            }

    @property
    def _disk(self) -> FakeFilesystem:
        assert self._fake_os
        return self._fake_os.filesystem

    def fake_os(self) -> FakeOsModule:
        """Return pyfakefs's functions, on a folder that is ready for the present case."""
        if self._fake_os is None:
            helpers.set_uid(_ORDINARY_USER)
            self._fake_os = FakeOsModule(FakeFilesystem(total_size=MAX_SIZE))
            self._disk.shuffle_listdir_results = False  # Shuffling would use up the program's random numbers.
        if not self._is_filled:
            self._is_filled = True
            self._fill()
        return self._fake_os

    def _fill(self) -> None:
        """Put the given files in place of all others. As on a real disk, a file that is open stays readable."""
        disk = self._disk
        helpers.set_uid(0)  # The program may have made something read-only.
        for name in list(disk.root.entries):
            disk.root.remove_entry(name)
        helpers.set_uid(_ORDINARY_USER)
        disk.create_dir(_TEMPORARY_FOLDER)
        disk.create_dir(FOLDER)
        disk.cwd = FOLDER
        contents = {disk.absnormpath(name): content for name, content in (self._given | self._case_files).items()}
        for path, content in contents.items():
            disk.create_file(path, contents=content)

    def default_encoding(self, path: Any) -> str:
        """Return UTF-8, or for a given file that is not UTF-8, the encoding in which a Western Windows saves text."""
        given_name = "" if isinstance(path, int) else os.path.abspath(os.fsdecode(path)).removeprefix(FOLDER + "/")  # noqa: PTH100
        try:
            (self._given | self._case_files).get(given_name, b"").decode("utf-8")
        except UnicodeDecodeError:
            return "cp1252"
        return "utf-8"

    @staticmethod
    def open(
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        closefd: bool = True,
        opener: Callable[[str, int], int] | None = None,
    ) -> Any:
        """Open a file as the builtin `open` does. Descriptors 0 to 2 are the program's standard streams."""
        assert _current
        if isinstance(file, int) and 0 <= file <= 2:
            stream: Any = (sys.stdin, sys.stdout, sys.stderr)[file]
            return stream.buffer if "b" in mode else stream
        if mode == "rb" and isinstance(file, str) and (content := library_files.get(str(file))):
            library_file = io.BytesIO(content)
            library_file.name = file
            return library_file
        if encoding in (None, "locale") and "b" not in str(mode):
            encoding = _current.default_encoding(file)
        return _pyio.open(file, mode, buffering, encoding, errors, newline, closefd, opener)


Files.open.__qualname__ = "open"  # A student reads it in errors.
_current: Files | None = None


def add_given_file(name: str, content: bytes) -> None:
    """Add a file to those with which each case starts, and start afresh."""
    if _current:
        _current._given[name] = content
        _current.reset([])


def _in_memory(name: str) -> Callable[..., Any]:
    """Return the function of `os` that has this name, on the present folder."""

    def call(*arguments: Any, **named: Any) -> Any:
        assert _current
        return getattr(_current.fake_os(), name)(*arguments, **named)

    call.__name__ = call.__qualname__ = name
    return call


def _lseek(descriptor: int, position: int, whence: int) -> int:
    """Move in a file, and return the new position, which pyfakefs's own `lseek` does not."""
    assert _current
    file: Any = _current.fake_os().filesystem.get_open_file(descriptor)
    file.seek(position, whence)
    return int(file.tell())


def _ftruncate(descriptor: int, length: int) -> None:
    """Cut an open file. pyfakefs's own `ftruncate` leaves the old content to be read through that descriptor."""
    assert _current
    file: Any = _current.fake_os().filesystem.get_open_file(descriptor)
    file.truncate(length)


def _looked_up_late(name: str) -> Callable[..., Any]:
    """Return a function that calls whichever function `os` has under this name at the time."""
    return lambda *arguments: getattr(os, name)(*arguments)


def _release_held_functions() -> None:
    """`tempfile`, and `glob` from Python 3.13 on, keep functions of `os` from when they were imported."""
    for method in vars(vars(tempfile)["_TemporaryFileCloser"]).values():
        if defaults := getattr(method, "__defaults__", None):
            method.__defaults__ = tuple(_looked_up_late("unlink") if held is os.unlink else held for held in defaults)
    globber = getattr(glob, "_StringGlobber", None)
    for name in ("lstat", "scandir"):
        if getattr(globber, name, None) is getattr(os, name):
            setattr(globber, name, staticmethod(_looked_up_late(name)))


_release_held_functions()

# `os.walk`, `os.makedirs` and `os.removedirs` are written in Python upon the others, and so they stay.
_FAKED_NAMES = {*FakeOsModule.dir(), "fchmod", "readinto", "truncate"} - {"makedirs", "removedirs", "walk"}
_OS_FUNCTIONS = {name: _in_memory(name) for name in _FAKED_NAMES if hasattr(FakeOsModule, name)} | {
    "lseek": _lseek,
    "ftruncate": _ftruncate,
    "listdir": lambda path=".": _in_memory("listdir")(path),
    "umask": lambda _mask: _UMASK,
    "getuid": lambda: _ORDINARY_USER,
    "getgid": lambda: _ORDINARY_USER,
}
_REPLACEMENTS: list[tuple[types.ModuleType, dict[str, Any]]] = [
    (os, _OS_FUNCTIONS),
    (builtins, {"open": Files.open}),
    (io, {"open": Files.open, "text_encoding": lambda encoding, _level=2: encoding}),
    (tokenize, {"_builtin_open": Files.open}),
]
if (
    sys.platform == "wasi"
):  # There `O_RDWR` is `O_RDONLY | O_WRONLY`, which pyfakefs misreads. So they get POSIX's form.
    _FLAG_NAMES = "WRONLY RDWR APPEND CREAT EXCL TRUNC NOFOLLOW DIRECTORY NONBLOCK CLOEXEC".split()
    _FLAGS = {"O_RDONLY": 0} | {f"O_{name}": 1 << bit for bit, name in enumerate(_FLAG_NAMES)}
    _NEW_FILE = _FLAGS["O_RDWR"] | _FLAGS["O_CREAT"] | _FLAGS["O_EXCL"]
    _REPLACEMENTS += [(os, _FLAGS), (tempfile, {"_text_openflags": _NEW_FILE, "_bin_openflags": _NEW_FILE})]
_ORIGINALS = [(owner, {name: vars(owner).get(name) for name in names}) for owner, names in _REPLACEMENTS]

# `_pyio` is the standard library's `io` in Python, which reads through `os`. Only its lowest layer is needed.
for _layer in ("BufferedRandom", "BufferedReader", "BufferedWriter", "TextIOWrapper"):
    setattr(_pyio, _layer, getattr(io, _layer))


def restore_real_functions() -> None:
    """Undo what `Files` did to this process. It serves the process that prepares children, after a rehearsal."""
    global _current
    _current = None
    for owner, originals in _ORIGINALS:
        for name, function in originals.items():
            if function is None:
                with contextlib.suppress(AttributeError):
                    delattr(owner, name)
            else:
                setattr(owner, name, function)
