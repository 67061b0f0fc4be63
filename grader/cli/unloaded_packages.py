"""Keeps the packages of the extra `science` out of a server's own process. They are installed for the sandbox.

openpyxl imports numpy and Pillow when it can, and does without them when it cannot. We use neither through it.
"""

import contextlib
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from grader.sandbox.runtimes import SCIENCE_PACKAGES


class _RefusingLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        raise ImportError(f"{self.name} is for the sandbox, and the server does not load it", name=self.name)


class _Finder:
    """Finds those packages where they are, since the sandbox asks for that, but with a loader that refuses."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target) if name in SCIENCE_PACKAGES else None
        if spec and spec.origin:
            spec.loader = _RefusingLoader(name, spec.origin)
        return spec


@contextlib.contextmanager
def refusing() -> Iterator[None]:
    """Make an import of one of those packages raise ImportError, until the block ends."""
    finder = _Finder()
    sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
