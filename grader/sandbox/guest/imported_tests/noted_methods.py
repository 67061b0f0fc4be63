"""Has the assertion methods of the real `unittest` and `mock` note in the ledger what a test asks of them.

The methods themselves still decide.
"""

import functools
import inspect
import sys
import unittest
from collections.abc import Callable, Iterable
from typing import Any
from unittest import mock

from grader.sandbox.guest.imported_tests.ledger import DATA, is_test_code, kind_of, ledger, site_of

# When one of these fails, its first two arguments are the value got and the one expected, in either order.
_EQUALITIES = {
    f"assert{name}" for name in "Equal Equals MultiLineEqual ListEqual TupleEqual DictEqual SetEqual".split()
}
_NEAR_EQUALITIES = {"assertAlmostEqual", "assertIs", "assertSequenceEqual"}
# These compare nothing, so an object's own rules cannot mislead them.
_NOT_COMPARING = tuple(f"assert{name}" for name in "Is NotIs True False Raises Warns Logs NoLogs HasAttr".split())


def install() -> None:
    for name, method in list(vars(unittest.TestCase).items()):
        if inspect.isfunction(method) and (name.startswith("assert") or name == "fail"):
            setattr(unittest.TestCase, name, _noting(name, method))
    for name, method in list(vars(mock.NonCallableMock).items()):
        if name.startswith("assert_"):
            setattr(mock.NonCallableMock, name, _noting_mock(method))


def _noting(name: str, method: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a method of `TestCase`."""
    parameters = list(inspect.signature(method).parameters)[1:]

    @functools.wraps(method)
    def noting(test: unittest.TestCase, /, *arguments: Any, **named: Any) -> Any:
        caller = sys._getframe(1)
        if not is_test_code(caller):  # One method of `unittest` calls another.
            return method(test, *arguments, **named)
        site = site_of(caller)
        by_name = dict(zip(parameters, arguments, strict=False)) | named
        operands = [by_name[parameter] for parameter in parameters[:2] if parameter in by_name]
        if not name.startswith(_NOT_COMPARING):
            for side, operand in zip("<>", operands, strict=False):
                ledger.seen(site + side, operand)
        try:
            result = method(test, *arguments, **named)
        except AssertionError as error:
            ledger.note_failure(error, site, by_name.get("msg"), _sides_to_show(name, operands))
            raise
        if name in _EQUALITIES or (name == "assertIs" and kind_of(operands) == DATA):
            ledger.note_equality(site, *operands)
        ledger.held(site)
        return result

    return noting


def _sides_to_show(name: str, operands: list[Any]) -> list[Any]:
    if name == "assertIsNone":
        return [operands[0], None]
    return operands if name in _EQUALITIES or name in _NEAR_EQUALITIES else []


def _noting_mock(method: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a method such as `assert_called_with`, which compares what the program gave to the mock."""

    @functools.wraps(method)
    def noting(target: mock.NonCallableMock, /, *arguments: Any, **named: Any) -> Any:
        caller = sys._getframe(1)
        if not is_test_code(caller):
            return method(target, *arguments, **named)
        site = site_of(caller)
        if arguments or named:
            ledger.seen(site + "<", _given_values(target.call_args_list))
        result = method(target, *arguments, **named)
        ledger.held(site)
        return result

    return noting


def _given_values(calls: Iterable[Any]) -> list[Any]:
    return [value for call in calls for value in (*call.args, *call.kwargs.values())]
