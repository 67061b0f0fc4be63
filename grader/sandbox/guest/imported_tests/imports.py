"""Lets tests import the program and the exercise's modules, which are in memory, and patch what the program uses."""

import _io
import ast
import builtins
import functools
import importlib.abc
import importlib.util
import io
import linecache
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from grader.sandbox.guest import joined_source, modules, own_module_views, policy
from grader.sandbox.guest.files import FOLDER, add_given_file
from grader.sandbox.guest.imported_tests.ledger import NAME, RESTORE_MODULES, compile_test, ledger

# The name of a builtin that only our own code can use, since it is not an identifier.
_RUN_PROGRAM = "<run the program>"
TEST_GLOBALS = {NAME: ledger}

_compile = compile
_exec = exec


def _code_that_runs_the_program() -> CodeType:
    tree = ast.Module([ast.Expr(ast.Call(ast.Name(_RUN_PROGRAM, ast.Load()), [], []))], [])
    return _compile(ast.fix_missing_locations(tree), "<import>", "exec")


_PROGRAM_CODE = _code_that_runs_the_program()


class Importer(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Finds the program under `program_name`, and the modules given to `add`.

    `run_top_level` runs the program, under the policy, in the namespace that it is given.
    """

    def __init__(self, program_name: str, source: str, run_top_level: Callable[[dict[str, Any]], None]) -> None:
        self._program_name = program_name
        self._whole_source = source
        self._source = joined_source.split(source)[0].text
        self._run_top_level = run_top_level
        self.sources: dict[str, str] = {}
        sys.meta_path.insert(0, self)
        vars(builtins)[RESTORE_MODULES] = _restore_modules
        if program_name:
            self._offer_program()

    def _offer_program(self) -> None:
        """Let tests import the program, read its source, and run that source, which is still under the policy."""
        sys.modules.pop(self._program_name, None)
        add_given_file(self._program_name + ".py", self._source.encode())
        for file in joined_source.split(self._whole_source)[1:]:
            add_given_file(file.name, file.text.encode())
        lines = self._whole_source.splitlines(keepends=True)
        linecache.cache[policy.FILENAME] = (len(self._whole_source), None, lines, policy.FILENAME)
        vars(builtins).update({_RUN_PROGRAM: self._run_in_callers_namespace, "compile": self._compile})
        vars(builtins)["exec"] = self._exec
        for module in (io, _io):  # `runpy` and `importlib` read a file of code through it.
            vars(module)["open_code"] = functools.partial(open, mode="rb")

    def add(self, sources: dict[str, str], already_imported: list[str]) -> None:
        """Offer more modules. As in a real folder, one hides a standard module of the same name."""
        for name in sources.keys() - self.sources.keys() - set(already_imported):
            sys.modules.pop(name, None)
        self.sources |= sources

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        if name != self._program_name and name not in self.sources:
            return None
        return importlib.util.spec_from_file_location(name, f"{FOLDER}/{name}.py", loader=self)

    def get_code(self, name: str) -> CodeType:
        """Return a module's code. `runpy` asks for it too."""
        return _PROGRAM_CODE if name == self._program_name else compile_test(self.sources[name], name + ".py")

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ == self._program_name:
            self._run_top_level(vars(module))
        else:
            vars(module).update(TEST_GLOBALS)
            _exec(self.get_code(module.__name__), vars(module))

    def _run_in_callers_namespace(self) -> None:
        namespace = sys._getframe(1).f_globals
        namespace.setdefault("__name__", "builtins")  # That is what code reads in a bare namespace.
        is_a_tests_own = NAME in namespace
        try:
            self._run_top_level(namespace)
        finally:
            if is_a_tests_own:
                namespace["__builtins__"] = builtins

    def _is_program(self, source: object) -> bool:
        return isinstance(source, str | bytes) and source in (self._source, self._source.encode())

    def _compile(self, source: Any, filename: Any, mode: str, flags: int = 0, *others: Any, **named: Any) -> Any:
        if mode == "exec" and not flags & ast.PyCF_ONLY_AST and self._is_program(source):
            return _PROGRAM_CODE
        return _compile(source, filename, mode, flags, *others, **named)

    def _exec(self, code: Any, /, globals: Any = None, locals: Any = None, **named: Any) -> None:
        if globals is None:
            caller = sys._getframe(1)
            globals, locals = caller.f_globals, caller.f_locals if locals is None else locals
        if self._is_program(code) or code is _PROGRAM_CODE:
            globals["__builtins__"] = builtins  # An earlier run there has left the program's own.
            code = _PROGRAM_CODE
        _exec(code, globals, locals, **named)


def _restore_modules() -> None:
    """After `from program import *`, give a test the real modules in place of the program's views of them."""
    namespace = sys._getframe(1).f_globals
    programs_test_case = modules.real["unittest"].TestCase
    for name, value in list(namespace.items()):
        if isinstance(value, ModuleType) and modules.views.get(value.__name__) is value:
            namespace[name] = sys.modules[value.__name__]
        elif own_module_views.is_view(value):
            namespace[name] = own_module_views.module_behind(value)
        elif value is programs_test_case:
            namespace[name] = sys.modules["unittest"].TestCase


def pass_patches_on(program_builtins: dict[str, Any]) -> None:
    """From now on, what a test sets on a standard module or on `builtins` is set on the program's copy of it too."""

    class PatchedModule(ModuleType):
        def __setattr__(self, name: str, value: Any) -> None:
            for copy in copies_of(self):
                # Where the program has a guard or a ban in place of the real thing, that stays.
                if name in copy and copy[name] is getattr(self, name, None):
                    copy[name] = value
            super().__setattr__(name, value)

    def copies_of(module: ModuleType) -> list[dict[str, Any]]:
        if module is builtins:
            return [program_builtins]
        return [vars(view) for name, view in modules.views.items() if modules.real.get(name) is module]

    patchable = {builtins, *modules.real.values()}
    classes = {kind: type("module", (PatchedModule, kind), {}) for kind in set(map(type, patchable))}
    for module in patchable:
        module.__class__ = classes[type(module)]
