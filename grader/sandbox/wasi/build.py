"""Builds the component and compiles it for this machine, once, into a private cache."""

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

_WORLD = (
    "package grader:guest;\nworld guest { import reply: func(line: string); export serve: func(request: string); }\n"
)
_PACKAGE = Path(__file__).resolve().parents[2]
_COMPILED = "guest.cwasm"
_DAY = 24 * 3600


def cache() -> Path:
    return Path(os.environ.get("GRADER_CACHE") or platformdirs.user_cache_path("grader", appauthor=False)) / "wasi"


def _sources() -> dict[str, bytes]:
    """All that the guest gets of this machine."""
    spec = find_spec("RestrictedPython")
    assert spec and spec.origin
    policy = Path(spec.origin).parent
    ours = ["__init__.py", "cases.py", "sandbox/__init__.py"]
    paths = [_PACKAGE / name for name in ours]
    for folder in ("sandbox/values", "sandbox/guest"):
        paths += (_PACKAGE / folder).rglob("*.py")
    files = {path.relative_to(_PACKAGE.parent).as_posix(): path for path in paths}
    files |= {path.relative_to(policy.parent).as_posix(): path for path in policy.rglob("*.py")}
    files["entry.py"] = Path(__file__).with_name("entry.py")
    return {name: files[name].read_bytes() for name in sorted(files)} | {"guest.wit": _WORLD.encode()}


def _run(*arguments: object, folder: Path) -> None:
    command = [sys.executable, "-P", "-c", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise OSError((done.stdout + done.stderr).strip()[-1000:] or f"exit status {done.returncode}")


def _build(sources: dict[str, bytes], folder: Path) -> None:
    from rich.console import Console

    for name, content in sources.items():
        (folder / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "source" / name).write_bytes(content)
    (folder / "made").mkdir()
    console, language = Console(stderr=True), terminal_language()
    console.print(say("Building the WASI sandbox. It takes about half a minute, this once.")[language], highlight=False)
    with console.status("1 / 2") as status:
        options = "-d source/guest.wit -w guest componentize entry -p source -o guest.wasm".split()
        _run("import componentize_py; componentize_py.script()", *options, folder=folder)
        status.update("2 / 2")
        compile_it = (
            "import pathlib, runpy, sys; from wasmtime.component import Component; "
            "made = Component.from_file(runpy.run_path(sys.argv[1])['engine'](), 'guest.wasm'); "
            "pathlib.Path(sys.argv[2]).write_bytes(made.serialize())"
        )
        _run(compile_it, Path(__file__).with_name("host.py"), Path("made", _COMPILED), folder=folder)
    with (folder / "made" / _COMPILED).open("rb+") as stream:
        os.fsync(stream.fileno())


def _sweep(top: Path) -> None:
    """What an interruption left, and builds that no version has used for a month."""
    for each in top.iterdir():
        with contextlib.suppress(OSError):
            if time.time() - each.stat().st_mtime > _DAY * (1 if each.name.startswith("building-") else 30):
                shutil.rmtree(each)


def compiled(hash_seed: int) -> Path:
    """Python draws its hash seed at build time, so each `hash_seed` stands for a build of its own."""
    sources, top = _sources(), cache()
    host = Path(__file__).with_name("host.py").read_bytes()
    facts = (
        version("wasmtime"),
        version("componentize-py"),
        sys.platform,
        platform.machine(),
        hash_seed,
        host,
        sources,
    )
    target = top / hashlib.sha256(repr(facts).encode()).hexdigest()[:20]
    try:
        top.mkdir(0o700, parents=True, exist_ok=True)
        top.chmod(0o700)  # It holds machine code. This fails on another user's folder.
        if not (target / _COMPILED).is_file():
            _sweep(top)
            with tempfile.TemporaryDirectory(dir=top, prefix="building-") as folder:
                _build(sources, Path(folder))
                # A folder appears whole or not at all, and never replaces another: of two starts, the first wins.
                with contextlib.suppress(OSError):
                    target.rmdir()
                with contextlib.suppress(OSError):
                    Path(folder, "made").rename(target)
        os.utime(target)
    except OSError as error:
        raise SandboxError(
            say("Cannot build the WASI sandbox in %(path)s: %(cause)s", path=top, cause=error)
        ) from error
    return target / _COMPILED
