"""The `pytest` that tests import: marks, `raises`, `approx`, and fixtures that last for one test."""

import contextlib
import inspect
import io
import itertools
import pkgutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple
from unittest import mock

from grader.sandbox.guest.imported_tests.like_unittest import fail, raises, skip, skip_if, skip_now


@dataclass(eq=False)
class approx:
    expected: Any
    rel: float | None = None
    abs: float | None = None

    def __eq__(self, got: Any) -> bool:
        wanted = self.expected
        if isinstance(wanted, dict):
            alike = isinstance(got, dict) and got.keys() == wanted.keys()
            return alike and all(approx(each, self.rel, self.abs) == got[key] for key, each in wanted.items())
        if isinstance(wanted, list | tuple):
            return isinstance(got, list | tuple) and [approx(each, self.rel, self.abs) for each in wanted] == list(got)
        relative = self.rel if self.rel is not None else 1e-6 if self.abs is None else 0
        try:
            tolerance = max(relative * abs(wanted), 1e-12 if self.abs is None else self.abs)
            return bool(got == wanted or abs(got - wanted) <= tolerance)
        except TypeError:
            return bool(got == wanted)


@dataclass
class _Param:
    values: tuple[Any, ...]


def _parametrize(names: Any, rows: Any, **_: object) -> Callable[[Any], Any]:
    listed = names.replace(",", " ").split() if isinstance(names, str) else list(names)
    is_bare = isinstance(names, str) and len(listed) == 1
    rows = [row.values if isinstance(row, _Param) else (row,) if is_bare else row for row in rows]

    def mark(test: Any) -> Any:
        test.tables = [*getattr(test, "tables", ()), [dict(zip(listed, row, strict=True)) for row in rows]]
        return test

    return mark


def parameters(*marked: object) -> Iterator[dict[str, Any]]:
    for rows in itertools.product(*(table for each in marked for table in getattr(each, "tables", ()))):
        yield {name: value for row in rows for name, value in row.items()}


class _Marks:
    parametrize, skipif = staticmethod(_parametrize), staticmethod(skip_if)
    skip = xfail = staticmethod(skip)

    def __getattr__(self, _name: str) -> Callable[..., Any]:
        return lambda *given, **_: given[0] if given and callable(given[0]) else lambda test: test


@dataclass
class _Fixture:
    function: Callable[..., Any]
    autouse: bool


def _fixture(function: Any = None, *, autouse: bool = False, **_: object) -> Any:
    return _Fixture(function, autouse) if function else lambda later: _Fixture(later, autouse)


class _Output(NamedTuple):
    out: str
    err: str


def _capsys(stack: contextlib.ExitStack) -> object:
    streams = [
        stack.enter_context(each(io.StringIO())) for each in (contextlib.redirect_stdout, contextlib.redirect_stderr)
    ]

    def readouterr() -> _Output:
        read = _Output(*(stream.getvalue() for stream in streams))
        for stream in streams:
            stream.truncate(stream.seek(0))
        return read

    return SimpleNamespace(readouterr=readouterr)


def _monkeypatch(stack: contextlib.ExitStack) -> object:
    def set_attribute(target: Any, *rest: Any, raising: bool = True) -> None:
        if isinstance(target, str):
            owner, _, name = target.rpartition(".")
            target, rest = pkgutil.resolve_name(owner), (name, *rest)
        stack.enter_context(mock.patch.object(target, rest[0], rest[1], create=not raising))

    return SimpleNamespace(setattr=set_attribute)


class Fixtures:
    """`known` starts as the test's parameters."""

    def __init__(self, scope: dict[str, Any], known: dict[str, Any], stack: contextlib.ExitStack) -> None:
        self._declared = {name: each for name, each in scope.items() if isinstance(each, _Fixture)}
        self._known, self._stack = known | {"self": scope.get("self")}, stack
        for name, each in self._declared.items():
            if each.autouse:
                self._value(name)

    def call(self, function: Callable[..., Any]) -> Any:
        wanted = [n for n, each in inspect.signature(function).parameters.items() if each.default is each.empty]
        injected = sum(each.new is mock.DEFAULT for each in getattr(function, "patchings", ()))
        return function(**{name: self._value(name) for name in wanted[injected:]})

    def _value(self, name: str) -> Any:
        if name in self._known:
            return self._known[name]
        if name in self._declared:
            function = self._declared[name].function
            value = made = self.call(function)
            if inspect.isgeneratorfunction(function):
                value = next(made)
                self._stack.callback(next, made, None)
        elif name in ("capsys", "capfd", "monkeypatch"):
            value = (_monkeypatch if name == "monkeypatch" else _capsys)(self._stack)
        else:
            raise LookupError(f"the fixture {name!r} is not available")
        return self._known.setdefault(name, value)


module = ModuleType("pytest")
vars(module).update(
    approx=approx,
    fail=fail,
    fixture=_fixture,
    main=lambda *_: 0,
    mark=_Marks(),
    param=lambda *values, **_: _Param(values),
    raises=raises,
    skip=skip_now,
)
