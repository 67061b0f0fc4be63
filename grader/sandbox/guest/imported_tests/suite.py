"""Runs one test function under pytest, or the next piece of a script of assertions."""

import builtins
import importlib
import random
import sys
import traceback
from collections.abc import Callable
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar

from grader.sandbox.guest import console
from grader.sandbox.guest.imported_tests import imports, outline
from grader.sandbox.guest.imported_tests.imports import TEST_GLOBALS as TEST_GLOBALS
from grader.sandbox.guest.imported_tests.ledger import compile_test, is_test_code, ledger, site_of
from grader.sandbox.guest.policy import FILENAME, SchoolPolicy

if TYPE_CHECKING:
    from grader.sandbox.guest.imported_tests.session import PytestSession, TestFunction


class _Variables:
    """A script's globals. Those named in `shared` are the submission's own, as when both ran in one namespace."""

    def __init__(self, own: dict[str, Any], theirs: dict[str, Any], shared: list[str]) -> None:
        self._own, self._theirs, self._shared = own, theirs, frozenset(shared)

    def __getitem__(self, name: str) -> Any:
        return self._theirs[name] if name in self._shared and name in self._theirs else self._own[name]

    def __contains__(self, name: str) -> bool:
        return name in self._own

    def __setitem__(self, name: str, value: Any) -> None:
        self._own[name] = value
        if name in self._shared and not isinstance(value, ModuleType):
            self._theirs[name] = value

    def __delitem__(self, name: str) -> None:
        del self._own[name]


class Suite:
    """The imported tests of this process. `scope` is what cases see, and `submitted` is the loaded program.

    `import_program(namespace, forgiving)` runs the program's top level again, for a test that imports it.
    """

    # The runtime for tests starts it before any child exists.
    session: ClassVar["PytestSession | None"] = None

    def __init__(
        self,
        scope: dict[str, Any],
        submitted: ModuleType,
        program: dict[str, Any],
        import_program: Callable[[dict[str, Any], bool], None],
    ) -> None:
        self._scope = scope
        self._variables = _Variables(scope, vars(submitted), program["shared"])
        self._given_modules = program["rules"]["modules"] if program["rules"] else []
        self._program_name = program["import_name"]
        self._import_program = import_program
        self._is_reference = program["exported_names"] is None
        # A program that is not run at loading is tested as a whole, so its faults are the tests' to see.
        self._is_forgiving = program["runs_top_level"]
        self._tests: dict[str, dict[str, TestFunction] | BaseException] = {}
        self._random_state: tuple[Any, ...] | None = None
        self._importer = imports.Importer(program["import_name"], program["source"], self._run_top_level)
        self._importer.add(program["module_sources"], self._given_modules)
        scope.update(TEST_GLOBALS, __USER_CODE__=program["source"])
        if self.session:
            imports.pass_patches_on(vars(submitted)["__builtins__"])

    def _run_top_level(self, namespace: dict[str, Any]) -> None:
        self._import_program(namespace, self._is_forgiving)

    def run(self, kind: str, file: str, code: str, sources: list[tuple[str, str]]) -> Any:
        """Run a case of the kind `script` or `unit` and return its ledger, or with `collect`, list a file's tests."""
        self._importer.add(dict(sources), self._given_modules)
        if kind == "collect":
            return outline.describe(self._tests_of(file), self._importer.sources, code)
        ledger.start()
        try:
            if kind == "script":
                exec(compile_test(code, file + ".py"), self._scope, self._variables)  # type: ignore[arg-type]
            else:
                self._run_function(file, code)
        except BaseException as error:
            if failure := _failed_assertion(error):
                return ledger.facts | {"failure": failure}
            raise
        return ledger.facts

    def _run_function(self, file: str, path: str) -> None:
        assert self.session
        if self._random_state:  # Under pytest nothing seeds `random` between two tests.
            random.setstate(self._random_state)
        try:
            test = self._tests_of(file).get(path)
            ledger.facts["held"] = {}  # What a module asserts as it is imported belongs to no test.
            if test is None:
                raise LookupError(path)
            result = self.session.run(test)
        finally:
            self._random_state = random.getstate()
        if result.error is not None:
            raise result.error
        ledger.facts["can_fail"] = result.has_passed and outline.checks_something(self._importer.sources)
        if self._is_reference:
            ledger.facts["optional"] = outline.conditional_sites(ledger.facts["held"], self._importer.sources)

    def _tests_of(self, file: str) -> dict[str, "TestFunction"]:
        """Return the test functions of a file. If it cannot be collected, each of its tests meets that same error."""
        if file not in self._tests:
            try:
                self._tests[file] = self._collect(file)
            except BaseException as error:
                self._tests[file] = error
        tests = self._tests[file]
        if isinstance(tests, BaseException):
            raise tests
        return tests

    def _collect(self, file: str) -> dict[str, "TestFunction"]:
        assert self.session
        if not self._tests:
            vars(builtins)["input"] = console.PYTHONS_INPUT  # It prints its prompt, and tests may look for that.
            if "conftest" in self._importer.sources:
                self.session.add_conftest(importlib.import_module("conftest"))
        module = importlib.import_module(file)
        own_names = [self._program_name, *SchoolPolicy.own_modules]
        return self.session.collect(module, [sys.modules[name] for name in own_names if name in sys.modules])


def _failed_assertion(error: BaseException) -> dict[str, Any] | None:
    """Return the fields of an `assertions._Failure` if `error` is a test's refusal, rather than the program's error."""
    frames = list(traceback.walk_tb(error.__traceback__))
    test_places = [index for index, (frame, _) in enumerate(frames) if is_test_code(frame)]
    inner_frames = [frame for frame, _ in frames[test_places[-1] + 1 :]] if test_places else []
    if any(frame.f_code.co_filename == FILENAME for frame in inner_frames):
        return None
    if noted := ledger.failure_of(error):
        return noted
    pytest = sys.modules.get("pytest")
    is_pytests = pytest is not None and isinstance(error, pytest.fail.Exception)
    if not (isinstance(error, AssertionError) or is_pytests):
        return None
    if not test_places:
        return ledger.describe_failure("", None, ())
    # The libraries' own words are English only, so only those of the test's author are kept.
    is_worded_by_author = all(frame.f_globals.get("__name__") == "_pytest.outcomes" for frame in inner_frames)
    frame, line = frames[test_places[-1]]
    return ledger.describe_failure(site_of(frame, line), str(error) if is_worded_by_author else None, ())
