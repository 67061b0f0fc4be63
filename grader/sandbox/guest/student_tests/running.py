"""Runs a student's tests up to their first failure: the top level, then each test function and class."""

import inspect
import sys
import traceback
import unittest
from types import FunctionType, ModuleType
from typing import Any

from grader.sandbox.guest.forbidden import Forbidden
from grader.sandbox.guest.guarded_attributes import own_classes
from grader.sandbox.guest.interactive import chance
from grader.sandbox.guest.interactive.clock import Clock
from grader.sandbox.guest.student_tests import plain_pytest, rules, views

PASSED = "passed"
FAILED = "failed"
FORBIDDEN = "forbidden"
ASSERTS_NOTHING = "asserts_nothing"

# The tests always start at noon on 1 January 2026, in nanoseconds.
_STARTED_AT = 1_767_268_800 * 10**9


def run(source: str, visible_names: dict[str, list[str]]) -> tuple[str, int | None]:
    """Return how the tests end, and the line of theirs on which they fail."""
    # Only the program may differ from one run to the next.
    chance.install(seed=0)
    Clock(_STARTED_AT, room=0).install()
    # unittest's results and Python's own reports write tracebacks, which would give the program's lines and variables.
    sys.tracebacklimit = 0
    modules = views.of_program(visible_names)
    program_classes = set(own_classes)
    # It stays empty until code that has an assertion runs.
    marks: set[bool] = set()

    tests = sys.modules["__main__"] = ModuleType("__main__")
    namespace = vars(tests)
    # The tests need no import. The names of `main.py` come last, and so win.
    namespace.update(modules)
    for module in (*modules.values(), modules[views.MAIN]):
        namespace.update({name: getattr(module, name) for name in module.__all__})
    namespace["__builtins__"] = rules.builtins_of_tests(modules, lambda: marks.add(True))
    try:
        exec(rules.compiled(source), namespace)
        for name, value in list(namespace.items()):
            if _is_test_function(name, value) and value.__globals__ is namespace:
                for arguments in _calls_of(value):
                    value(**arguments)
            elif id(value) in own_classes and id(value) not in program_classes:
                _run_class(name, value)
    except Forbidden as breach:
        return FORBIDDEN, breach.line or _line_of_tests(breach, namespace)
    except BaseException as error:
        return FAILED, _line_of_tests(error, namespace)
    return PASSED if marks else ASSERTS_NOTHING, None


def _is_test_function(name: str, value: object) -> bool:
    return name.lower().startswith("test") and isinstance(value, FunctionType)


def _calls_of(test: FunctionType, *, is_method: bool = False) -> list[dict[str, Any]]:
    """Return the arguments of each call of a test. One that needs others is a helper of the tests, and has no call."""
    calls: list[dict[str, Any]] = getattr(test, plain_pytest.CALLS, [{}])
    instance = [None] if is_method else []
    try:
        for arguments in calls[:1]:
            inspect.signature(test).bind(*instance, **arguments)
    except TypeError:
        return []
    return calls


def _run_class(name: str, test_class: Any) -> None:
    """Run a class of unittest, or a plain one as pytest does, with a new instance for each test."""
    if issubclass(test_class, unittest.TestCase):
        result = _FirstFailure()
        unittest.TestLoader().loadTestsFromTestCase(test_class).run(result)
        if result.error:
            raise result.error
    elif name.startswith("Test"):
        for method_name, method in list(vars(test_class).items()):
            if not _is_test_function(method_name, method):
                continue
            for arguments in _calls_of(method, is_method=True):
                instance = test_class()
                if hasattr(instance, "setup_method"):
                    instance.setup_method()
                method(instance, **arguments)


class _FirstFailure(unittest.TestResult):
    """Keeps the first exception of a class of tests, and stops there."""

    error: BaseException | None = None

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.error = self.error or err[1]
        self.stop()

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.addError(test, err)

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err:
            self.addError(test, err)


def _line_of_tests(error: BaseException, namespace: dict[str, Any]) -> int | None:
    """Return the innermost line of the tests that led to `error`. The program's frames have other globals."""
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_globals is namespace]
    return lines[-1] if lines else None
