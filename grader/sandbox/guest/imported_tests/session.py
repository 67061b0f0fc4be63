"""A session of the real pytest, which is given its test modules from memory and runs one test function at a time.

It is configured and started before any child exists, since that is most of pytest's cost. It uses some of pytest's
private names, which is why pytest's minor version is pinned.
"""

import contextlib
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
from _pytest.config import _prepareconfig

from grader.sandbox.guest.files import FOLDER
from grader.sandbox.guest.imported_tests.ledger import ledger

# Assertions are explained by our ledger, and what is printed goes to the program's console.
_OPTIONS = [
    *("--assert=plain", "--capture=no", "--noconftest", "--disable-plugin-autoload"),
    *(f"--rootdir={FOLDER}", "--basetemp=/tmp/pytest"),
]
# These write reports or files, or need a real process.
_UNUSED_PLUGINS = (
    "cacheprovider doctest faulthandler pastebin setuponly setupplan stepwise terminal threadexception "
    "unraisableexception"
).split()  # fmt: skip
# A program must not slip these into a test module that imports `*` from it.
_NAMES_THAT_PYTEST_OBEYS = (
    "__test__ pytestmark pytest_generate_tests setUpModule setup_function setup_module tearDownModule "
    "teardown_function teardown_module"
).split()  # fmt: skip


@dataclass
class TestFunction:
    """One test function or method. pytest makes an item of it for each set of parameters."""

    items: list[pytest.Function] = field(default_factory=list)
    # The item that comes next in its file, for which pytest keeps the fixtures that they share.
    following: pytest.Function | None = None


@dataclass
class Result:
    """How a test function went."""

    # What the first failure raised.
    error: BaseException | None = None
    # Whether any of its items passed, rather than being skipped or failing as expected.
    has_passed: bool = False


class _ModuleInMemory(pytest.Module):
    """A test module that is imported already."""

    imported: ModuleType

    def _getobj(self) -> ModuleType:
        return self.imported


class _Listener:
    """A plugin that learns from pytest's own reports what failed, and which exception that was."""

    def __init__(self) -> None:
        self.result = Result()
        self.is_excused = False
        self.program: Sequence[ModuleType] = ()

    def is_of_program(self, name: str, value: object) -> bool:
        """Say whether one of the program's files has this value under this name."""
        return any(name in vars(module) and vars(module)[name] is value for module in self.program)

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, name: str, obj: object) -> list[pytest.Item] | None:
        """Collect nothing of the program's own, which a test file may have imported."""
        return [] if self.is_of_program(name, obj) else None

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report = yield
        if report.failed and self.result.error is None:
            # With no exception, a test that was strictly expected to fail has passed.
            self.result.error = call.excinfo.value if call.excinfo else pytest.fail.Exception()
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        is_whole_item = not isinstance(report, pytest.SubtestReport)
        if is_whole_item and (report.skipped or hasattr(report, "wasxfail")):
            self.is_excused = True

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            raise report.call.excinfo.value

    @pytest.fixture
    def capfd(self, capsys: pytest.CaptureFixture[str]) -> pytest.CaptureFixture[str]:
        """A program has no real descriptors: all that it prints goes through `sys`."""
        return capsys

    @pytest.fixture
    def capfdbinary(self, capsysbinary: pytest.CaptureFixture[bytes]) -> pytest.CaptureFixture[bytes]:
        return capsysbinary


def _describe_nothing(*_arguments: object, **_named: object) -> str:
    """Stand in for pytest's description of a failure, which nobody reads and which takes long on a deep stack."""
    return ""


class PytestSession:
    """Collects test modules, and runs their functions."""

    def __init__(self) -> None:
        self._listener = _Listener()
        self._config = _prepareconfig([*_OPTIONS, *(f"-pno:{name}" for name in _UNUSED_PLUGINS)])
        self._config._do_configure()
        self._session = pytest.Session.from_config(self._config)
        self._config.hook.pytest_sessionstart(session=self._session)
        self._config.pluginmanager.register(self._listener)  # It comes last, so that its fixtures replace pytest's.

    def add_conftest(self, conftest: ModuleType) -> None:
        """Take the fixtures and hooks of a `conftest.py`."""
        self._config.pluginmanager.register(conftest, "conftest")

    def collect(self, module: ModuleType, program: Sequence[ModuleType] = ()) -> dict[str, TestFunction]:
        """Return the test functions of a module in pytest's order, by their path in it, such as `Class::test_one`."""
        self._listener.program = program
        for name in _NAMES_THAT_PYTEST_OBEYS:
            if self._listener.is_of_program(name, vars(module).get(name)):
                vars(module).pop(name, None)
        collector = _ModuleInMemory.from_parent(self._session, path=Path(FOLDER, module.__name__ + ".py"))
        collector.imported = module
        items = list(self._session.genitems(collector))
        self._config.hook.pytest_collection_modifyitems(session=self._session, config=self._config, items=items)
        tests: dict[str, TestFunction] = {}
        for item in items:
            if isinstance(item, pytest.Function):
                classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
                tests.setdefault("::".join([*classes, item.originalname]), TestFunction()).items.append(item)
                vars(item).update(repr_failure=_describe_nothing, _repr_failure_py=_describe_nothing)
        in_order = list(tests.values())
        for test, next_test in zip(in_order, in_order[1:], strict=False):
            test.following = next_test.items[0]
        return tests

    def run(self, test: TestFunction) -> Result:
        """Run the items of a test function, up to the first that fails."""
        self._leave_fixtures_not_for(test.items[0])  # The test that was to come next may have been skipped.
        listener = self._listener
        result = listener.result = Result()
        for item, following in zip(test.items, [*test.items[1:], test.following], strict=True):
            with self._without_counting_excused_assertions():
                item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
            if result.error is not None:
                self._leave_fixtures_not_for(test.following)
                break
            result.has_passed = result.has_passed or not listener.is_excused
        return result

    def _leave_fixtures_not_for(self, item: pytest.Function | None) -> None:
        """Tear down what `item` does not use. A failure here belongs to a test that has failed or was skipped."""
        with contextlib.suppress(Exception, BaseExceptionGroup, pytest.fail.Exception):
            self._session._setupstate.teardown_exact(item)

    @contextlib.contextmanager
    def _without_counting_excused_assertions(self) -> Iterator[None]:
        """Nobody must satisfy what held in an item that ends up skipped, or that is expected to fail."""
        self._listener.is_excused = False
        held_before = dict(ledger.facts["held"])
        yield
        if self._listener.is_excused and self._listener.result.error is None:
            ledger.facts["held"] = held_before

    def close(self) -> None:
        self._config._ensure_unconfigure()
