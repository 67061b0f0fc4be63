"""Runs one test function, or the next piece of a script of assertions."""

import builtins
import contextlib
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from grader.sandbox.guest.imported_tests import like_pytest, like_unittest
from grader.sandbox.guest.imported_tests.ledger import NAME, FailedError, compile_test
from grader.sandbox.guest.imported_tests.like_unittest import SkipTest, TestCase, ledger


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
    """`scope` is what cases see. Tests import the submission under the name of `submitted`."""

    def __init__(
        self,
        scope: dict[str, Any],
        submitted: ModuleType,
        program: dict[str, Any],
        import_program: Callable[[dict[str, Any], bool], None],
    ) -> None:
        self._scope, self._variables = scope, _Variables(scope, vars(submitted), program["shared"])
        self._sources: dict[str, str] = dict(program["module_sources"])
        self._modules = {"unittest": like_unittest.module, "pytest": like_pytest.module, submitted.__name__: submitted}
        self._prepared: set[type] = set()
        # Its own copy, which holds the ledger; `mock.patch("builtins.…")` still reaches the submission.
        self._builtins = vars(builtins) | {"__import__": self._import, NAME: ledger}
        scope.update(__builtins__=self._builtins, __USER_CODE__=program["source"])

    def _import(self, name: str, _globals: Any = None, _locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        if name == "unittest.mock" and not fromlist:
            name = "unittest"
        if name not in self._modules and name in self._sources:
            module = ModuleType(name)
            vars(module)["__builtins__"] = self._builtins
            exec(compile_test(self._sources[name], name + ".py"), vars(module))
            self._modules[name] = module
            sys.modules.setdefault(name, module)
        return self._modules.get(name) or __import__(name, fromlist=fromlist)

    def run(self, kind: str, file: str, code: str, sources: list[tuple[str, str]]) -> dict[str, Any]:
        self._sources.update(sources)
        ledger.start()
        try:
            if kind == "script":
                exec(compile_test(code, file + ".py"), self._scope, self._variables)  # type: ignore[arg-type]
            else:
                self._run_unit(*code.split("."))
        except FailedError as error:
            return ledger.facts | {"failure": error.facts}
        except SkipTest:
            pass
        return ledger.facts

    def _run_unit(self, module_name: str, name: str, method: str = "") -> None:
        module = self._import(module_name)
        found = getattr(module, name)
        if not isinstance(found, type):
            self._run_function(vars(module), found, None)
            return
        if found not in self._prepared and not getattr(found, "is_skipped", False):
            self._prepared.add(found)
            getattr(found, "setUpClass", getattr(found, "setup_class", lambda: None))()
        for each in [method] if method else [each for each in dir(found) if each.startswith("test")]:
            self._run_function(vars(module), getattr(found, each), found, each)

    def _run_function(
        self, scope: dict[str, Any], test: Callable[..., Any], owner: type | None, name: str = ""
    ) -> None:
        if any(getattr(each, "is_skipped", False) for each in (test, owner)):
            return
        for given in like_pytest.parameters(test, owner):
            with contextlib.ExitStack() as stack:
                if owner and issubclass(owner, TestCase):
                    case = owner(name)
                    case.cleanups = stack
                    case.setUp()
                    stack.callback(case.tearDown)
                    getattr(case, name)()
                    continue
                instance = owner and owner()
                members = {**vars(owner), "self": instance} if owner else {}
                fixtures = like_pytest.Fixtures(scope | members, given, stack)
                if set_up := getattr(instance, "setup_method", None) if owner else scope.get("setup_function"):
                    set_up(*[test][: set_up.__code__.co_argcount - bool(owner)])
                fixtures.call(getattr(instance, name) if owner else test)
