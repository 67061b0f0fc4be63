"""Builds the guest as a WebAssembly component, and compiles it for this machine, once, into a private cache."""

import contextlib
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from grader.i18n import say, terminal_language
from grader.sandbox.protocol import SandboxError
from grader.sandbox.runtimes import GUEST_PACKAGES

_PACKAGE = Path(__file__).resolve().parents[2]
_ENTRY = Path(__file__).with_name("entry.py")
_HOST = Path(__file__).with_name("host.py")
# What the guest needs of our package.
_GUEST_FILES = ("__init__.py", "cases.py", "sandbox/__init__.py", "sandbox/runtimes.py")
_GUEST_FOLDERS = ("sandbox/values", "sandbox/guest")
# Another version of any of these makes another build.
_DISTRIBUTIONS = "wasmtime componentize-py RestrictedPython pyfakefs pytest pluggy iniconfig packaging pygments".split()
# The component's interface, in the WIT language.
_INTERFACE = """\
package grader:guest;
world guest { import reply: func(line: string); export serve: func(request: string); }
"""

# The two steps of a build. Each runs in a Python of its own.
_COMPONENTIZE_SCRIPT = "import componentize_py; componentize_py.script()"
_COMPONENTIZE_ARGUMENTS = "-d source/guest.wit -w guest componentize entry -p source -o guest.wasm".split()
_COMPILE_SCRIPT = """\
import pathlib, runpy, sys
from wasmtime.component import Component
host_path, output_path = sys.argv[1:]
engine = runpy.run_path(host_path)["engine"]()
component = Component.from_file(engine, "guest.wasm")
pathlib.Path(output_path).write_bytes(component.serialize())
"""
_MAX_ERROR_LENGTH = 1000

_COMPILED_NAME = "guest.cwasm"
_BUILD_NAME_LENGTH = 20
_UNFINISHED_PREFIX = "building-"
_DAY = 24 * 3600
_KEEP_UNFINISHED_SECONDS = _DAY
_KEEP_UNUSED_SECONDS = 30 * _DAY


def cache() -> Path:
    """Return the folder that holds the builds, each in a folder of its own."""
    return Path(os.environ.get("GRADER_CACHE") or platformdirs.user_cache_path("grader", appauthor=False)) / "wasi"


def compiled(hash_seed: int) -> Path:
    """Return the path of the compiled component, after building it if it is not in the cache.

    Python draws its hash seed when the component is built, so each `hash_seed` stands for a build of its own.
    """
    sources = _sources()
    cache_folder = cache()
    build_folder = cache_folder / _build_name(sources, hash_seed)
    try:
        cache_folder.mkdir(0o700, parents=True, exist_ok=True)
        cache_folder.chmod(0o700)  # It holds machine code. This fails on another user's folder.
        if not (build_folder / _COMPILED_NAME).is_file():
            _remove_old_builds(cache_folder)
            with tempfile.TemporaryDirectory(dir=cache_folder, prefix=_UNFINISHED_PREFIX) as workspace:
                _publish(_build(sources | _library_sources(), Path(workspace)), build_folder)
        os.utime(build_folder)  # This marks it as recently used.
    except OSError as error:
        message = say("Cannot build the WASI sandbox in %(path)s: %(cause)s", path=cache_folder, cause=error)
        raise SandboxError(message) from error
    return build_folder / _COMPILED_NAME


def _sources() -> dict[str, bytes]:
    """Return the content of each file of ours that goes into the component, by its path there."""
    files = [_PACKAGE / name for name in _GUEST_FILES]
    for folder in _GUEST_FOLDERS:
        files += (_PACKAGE / folder).rglob("*.py")
    sources = {file.relative_to(_PACKAGE.parent).as_posix(): file.read_bytes() for file in files}
    return sources | {"entry.py": _ENTRY.read_bytes(), "guest.wit": _INTERFACE.encode()}


def _library_sources() -> dict[str, bytes]:
    """Return the same for the libraries that the guest imports, which are all written in Python."""
    sources = {}
    for name in GUEST_PACKAGES:
        spec = find_spec(name)
        assert spec and spec.origin
        origin = Path(spec.origin)
        top = origin.parent if spec.submodule_search_locations else origin
        for file in top.rglob("*.py") if top.is_dir() else [top]:
            sources[file.relative_to(top.parent).as_posix()] = file.read_bytes()
    return sources


def _build_name(sources: dict[str, bytes], hash_seed: int) -> str:
    """Return a digest of everything that a build depends on."""
    inputs = (
        [version(name) for name in _DISTRIBUTIONS],
        sys.platform,
        platform.machine(),
        hash_seed,
        _HOST.read_bytes(),
        sorted(sources.items()),
    )
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:_BUILD_NAME_LENGTH]


def _remove_old_builds(cache_folder: Path) -> None:
    """Remove what an interrupted build left, and the builds that nothing has used for a month."""
    for folder in cache_folder.iterdir():
        is_unfinished = folder.name.startswith(_UNFINISHED_PREFIX)
        max_age = _KEEP_UNFINISHED_SECONDS if is_unfinished else _KEEP_UNUSED_SECONDS
        with contextlib.suppress(OSError):
            if time.time() - folder.stat().st_mtime > max_age:
                shutil.rmtree(folder)


def _build(sources: dict[str, bytes], workspace: Path) -> Path:
    """Build and compile the component in `workspace`, and return the folder that holds only the result."""
    from rich.console import Console  # It is slow to import, and most starts build nothing.

    for name, content in sources.items():
        file = workspace / "source" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    output = Path("made", _COMPILED_NAME)
    (workspace / output.parent).mkdir()
    console = Console(stderr=True)
    notice = say("Building the WASI sandbox. It takes about half a minute, this once.")
    console.print(notice[terminal_language()], highlight=False)
    with console.status("1 / 2") as status:
        _run_python(_COMPONENTIZE_SCRIPT, _COMPONENTIZE_ARGUMENTS, workspace)
        status.update("2 / 2")
        _run_python(_COMPILE_SCRIPT, [str(_HOST), str(output)], workspace)
    with (workspace / output).open("rb+") as stream:
        os.fsync(stream.fileno())
    return workspace / output.parent


def _run_python(script: str, arguments: list[str], folder: Path) -> None:
    """Run a script in another Python. If it fails, raise OSError with the end of its output."""
    command = [sys.executable, "-P", "-c", script, *arguments]
    process = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if process.returncode:
        output = (process.stdout + process.stderr).strip()
        raise OSError(output[-_MAX_ERROR_LENGTH:] or f"exit status {process.returncode}")


def _publish(finished: Path, build_folder: Path) -> None:
    """Move a finished build into place. It appears whole or not at all, and of two builds at once the first stays."""
    with contextlib.suppress(OSError):
        build_folder.rmdir()  # This only removes an empty folder, whose file someone deleted.
    with contextlib.suppress(OSError):
        finished.rename(build_folder)
