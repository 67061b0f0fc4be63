"""Lets the files of a program be imported, by one another, by cases and by tests. Python's own machinery does it."""

import contextlib
import importlib.abc
import importlib.util
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from grader.sandbox.guest.joined_source import SourceFile
from grader.sandbox.guest.unwinding import Unwinding


class FaultOfImportedFile(Unwinding):
    """Ends code that imports a file with a syntax error or a breach, which is reported at its own line."""

    def __init__(self, fault: BaseException) -> None:
        self.fault = fault


def importable(files: Iterable[SourceFile], given_modules: Collection[str]) -> frozenset[str]:
    """Return the names by which these files can be imported. None takes the place of a module that we rely on."""
    return frozenset({file.module for file in files} - sys.modules.keys() - set(given_modules))


class OwnModules(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Finds the modules `names`. `run(name, namespace)` runs the top level of one, under the policy."""

    def __init__(self, names: Collection[str], run: Callable[[str, dict[str, Any]], None]) -> None:
        self._names = names
        self._run = run
        if names:
            sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        return importlib.util.spec_from_loader(name, self) if name in self._names else None

    def exec_module(self, module: ModuleType) -> None:
        module.__file__ = module.__name__ + ".py"
        self._run(module.__name__, vars(module))

    def forget(self) -> dict[str, ModuleType]:
        """Have the next import of each file run it afresh. Return the modules that were loaded."""
        return {name: sys.modules.pop(name) for name in self._names if name in sys.modules}

    @contextlib.contextmanager
    def afresh(self) -> Iterator[None]:
        """Inside this block, files are imported as in a new Python. After it, the earlier modules are back."""
        earlier_modules = self.forget()
        try:
            yield
        finally:
            self.forget()
            sys.modules.update(earlier_modules)
