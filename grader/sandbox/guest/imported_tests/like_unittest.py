"""The `unittest` that tests import. It shares no class with the one that a submission can import, and so patch."""

import contextlib
import operator
import re
import sys
import unittest.mock
from collections.abc import Callable, Iterable
from types import ModuleType, TracebackType
from typing import Any, NoReturn, Self

from grader.sandbox.guest.imported_tests.ledger import DATA, Ledger, kind_of

ledger = Ledger()


class SkipTest(BaseException):
    pass


def site() -> str:
    """Of the test's line that called into this package."""
    frame: Any = sys._getframe(1)
    while frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}:"


def _decide(holds: object, message: object) -> None:
    (ledger.held(site()) if holds else ledger.fail(site(), message))


def fail(msg: object = None, **_: object) -> NoReturn:
    ledger.fail(site(), msg)


def skip_now(*_: object) -> NoReturn:
    raise SkipTest


def skip_if(condition: object, *_: object, **__: object) -> Callable[[Any], Any]:
    def mark(test: Any) -> Any:
        test.is_skipped = condition or getattr(test, "is_skipped", False)
        return test

    return mark


def skip(test_or_reason: object = "", **_: object) -> Any:
    return skip_if(True)(test_or_reason) if callable(test_or_reason) else skip_if(True)


class Raises:
    def __init__(self, expected: Any, match: Any = None, msg: object = None) -> None:
        self._expected, self._match, self._message, self._site = expected, match, msg, site()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: Any, error: BaseException | None, _: TracebackType | None) -> bool:
        if error is None:
            ledger.fail(self._site, self._message)
        if not issubclass(kind, self._expected):
            return False
        self.exception = self.value = error
        self.type = kind
        self.match(self._match or "")
        return True

    def match(self, pattern: Any) -> bool:
        if not re.search(pattern, str(self.value)):
            ledger.fail(self._site, self._message or repr(self.value))
        ledger.held(self._site)
        return True


def raises(expected: Any, *call: Any, **options: Any) -> Raises | None:
    if not call:
        return Raises(expected, **options)
    with Raises(expected):
        call[0](*call[1:], **options)
    return None


def _binary(test: Callable[[Any, Any], object]) -> Callable[..., None]:
    def check(_self: object, first: Any, second: Any, msg: object = None) -> None:
        _decide(test(ledger.seen(site() + "<", first), ledger.seen(site() + ">", second)), msg)

    return check


def _same_members(first: Iterable[Any], second: Iterable[Any]) -> bool:
    left = ledger.seen(site() + "members", list(second))
    try:
        for each in ledger.seen(site() + "members", list(first)):
            left.remove(each)
    except ValueError:
        return False
    return not left


def _close(first: Any, second: Any, places: int | None, delta: Any) -> bool:
    if ledger.seen(site() + "<", first) == ledger.seen(site() + ">", second):
        return True
    gap = abs(first - second)
    return bool(round(gap, 7 if places is None else places) == 0 if delta is None else gap <= delta)


class TestCase:
    failureException = AssertionError
    cleanups: contextlib.ExitStack

    def __init__(self, methodName: str = "") -> None:
        self._testMethodName = methodName

    def setUp(self) -> None:
        pass

    tearDown = setUp
    setUpClass = tearDownClass = staticmethod(lambda: None)
    fail, skipTest, assertRaises = staticmethod(fail), staticmethod(skip_now), staticmethod(raises)

    def subTest(self, *_: object, **__: object) -> contextlib.nullcontext[None]:
        return contextlib.nullcontext()

    def addCleanup(self, function: Callable[..., object], /, *arguments: object, **named: object) -> None:
        self.cleanups.callback(function, *arguments, **named)

    def assertRaisesRegex(self, expected: Any, pattern: Any, *call: Any, **options: Any) -> Raises | None:
        if not call:
            return Raises(expected, pattern, **options)
        with Raises(expected, pattern):
            call[0](*call[1:], **options)
        return None

    def assertEqual(self, first: Any, second: Any, msg: object = None) -> None:
        _decide(ledger.equal(site(), first, second), msg)

    assertEquals = assertMultiLineEqual = assertListEqual = assertTupleEqual = assertEqual
    assertDictEqual = assertSetEqual = assertEqual

    def assertSequenceEqual(self, first: Any, second: Any, msg: object = None) -> None:
        self.assertEqual(list(first), list(second), msg)

    def assertIs(self, first: Any, second: Any, msg: object = None) -> None:
        if kind_of([first, second]) == DATA:  # For the values to be sent, and shown.
            ledger.equal(site(), first, second)
        _decide(first is second, msg)

    def assertIsNot(self, first: Any, second: Any, msg: object = None) -> None:
        _decide(first is not second, msg)

    def assertIsNone(self, obj: Any, msg: object = None) -> None:
        self.assertIs(obj, None, msg)

    def assertIsNotNone(self, obj: Any, msg: object = None) -> None:
        _decide(obj is not None, msg)

    def assertTrue(self, expr: Any, msg: object = None) -> None:
        _decide(expr, msg)

    def assertFalse(self, expr: Any, msg: object = None) -> None:
        _decide(not expr, msg)

    def assertIsInstance(self, obj: Any, cls: Any, msg: object = None) -> None:
        _decide(isinstance(obj, cls), msg)

    def assertNotIsInstance(self, obj: Any, cls: Any, msg: object = None) -> None:
        _decide(not isinstance(obj, cls), msg)

    def assertAlmostEqual(
        self, first: Any, second: Any, places: Any = None, msg: Any = None, delta: Any = None
    ) -> None:
        _decide(_close(first, second, places, delta) or ledger.equal(site(), first, second), msg)

    def assertNotAlmostEqual(self, a: Any, b: Any, places: Any = None, msg: Any = None, delta: Any = None) -> None:
        _decide(not _close(a, b, places, delta), msg)

    assertNotEqual, assertCountEqual = _binary(operator.ne), _binary(_same_members)
    assertLess, assertLessEqual = _binary(operator.lt), _binary(operator.le)
    assertGreater, assertGreaterEqual = _binary(operator.gt), _binary(operator.ge)
    assertIn, assertNotIn = _binary(lambda a, b: a in b), _binary(lambda a, b: a not in b)
    assertRegex = _binary(lambda text, pattern: re.search(pattern, text))
    assertNotRegex = _binary(lambda text, pattern: not re.search(pattern, text))


module = ModuleType("unittest")
vars(module).update(
    TestCase=TestCase,
    SkipTest=SkipTest,
    mock=unittest.mock,
    main=lambda *_, **__: None,
    skip=skip,
    skipIf=skip_if,
    skipUnless=lambda condition, reason="": skip_if(not condition),
    expectedFailure=skip,
)
