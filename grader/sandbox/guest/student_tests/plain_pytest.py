"""The four tools of pytest that a student's tests may use. The real ones lead to a program's frames, and its source."""

import builtins
import contextlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any, NoReturn

# The attribute of a test function that lists the arguments of each of its calls.
CALLS = "parametrized_calls"


def module() -> SimpleNamespace:
    mark = SimpleNamespace(parametrize=_parametrize)
    return SimpleNamespace(approx=_Approx, fail=_fail, main=_main, mark=mark, raises=_raises)


def _main(*_arguments: object, **_options: object) -> None:
    """Do nothing, since the tests are run whether or not this is called."""


def _fail(reason: str = "") -> NoReturn:
    raise AssertionError(reason)


@contextlib.contextmanager
def _raises(expected: type[BaseException], *, match: str = "") -> Iterator[SimpleNamespace]:
    caught = SimpleNamespace()
    try:
        yield caught
    except expected as error:
        caught.value, caught.type = error, type(error)
        if not re.search(match, str(error)):
            _fail("The message does not match.")
    else:
        _fail("Nothing was raised.")


def _parametrize(names: str | Sequence[str], rows: Iterable[Any], **_options: object) -> Callable[[Any], Any]:
    if isinstance(names, str):
        names = [name.strip() for name in names.split(",") if name.strip()]
        if len(names) == 1:
            rows = [(row,) for row in rows]
    own_calls = [dict(zip(names, row, strict=True)) for row in rows]

    def decorate(test: Any) -> Any:
        setattr(test, CALLS, [earlier | own for earlier in getattr(test, CALLS, [{}]) for own in own_calls])
        return test

    return decorate


class _Approx:
    """Equals a number that is near the expected one, or a sequence or a dictionary of such numbers."""

    def __init__(self, expected: Any, rel: float | None = None, abs: float | None = None) -> None:
        self._expected = expected
        if rel is None:
            rel = 1e-6 if abs is None else 0
        self._relative = rel
        self._absolute = 1e-12 if abs is None else abs

    def __eq__(self, got: object) -> bool:
        return self._is_near(got, self._expected)

    def _is_near(self, got: Any, expected: Any) -> bool:
        if isinstance(expected, dict):
            has_same_keys = isinstance(got, dict) and got.keys() == expected.keys()
            return has_same_keys and all(self._is_near(got[key], expected[key]) for key in expected)
        if isinstance(expected, list | tuple):
            has_same_length = isinstance(got, list | tuple) and len(got) == len(expected)
            return has_same_length and all(map(self._is_near, got, expected))
        if got == expected:
            return True
        try:
            return bool(builtins.abs(got - expected) <= max(self._relative * builtins.abs(expected), self._absolute))
        except TypeError:
            return False
