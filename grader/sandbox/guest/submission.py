"""Loads a preamble and a submission, then runs cases beside them, each in its own namespace."""

import ast
import binascii
import builtins
import contextlib
import functools
import marshal
import random
import sys
import types
from collections.abc import Callable
from types import CodeType
from typing import Any

from grader.sandbox import values
from grader.sandbox.guest import guards, policy, steps
from grader.sandbox.guest.files import Files
from grader.sandbox.guest.imported_tests.suite import Suite

RUN_PROGRAM = "run_program"

_MISSING = object()


@functools.cache
def compile_cell(code: str) -> tuple[CodeType | None, CodeType | None]:
    """Statements, then the last expression, as in a notebook."""
    with contextlib.suppress(SyntaxError):  # Most are one expression, which compiles faster without a tree.
        return None, compile(code, "<case>", "eval")
    body = ast.parse(code, "<case>").body
    last = body.pop().value if body and isinstance(body[-1], ast.Expr) else None  # type: ignore[attr-defined]
    return (
        compile(ast.Module(body, []), "<case>", "exec") if body else None,
        compile(ast.Expression(last), "<case>", "eval") if last else None,
    )


def preamble_code(source: str, compiled: str = "") -> CodeType:
    code: CodeType = marshal.loads(binascii.a2b_base64(compiled)) if compiled else compile(source, "<preamble>", "exec")
    return code


def compile_preamble(source: str) -> str:
    return binascii.b2a_base64(marshal.dumps(preamble_code(source))).decode()


class Submission:
    def __init__(self, exhausted: Callable[[], object]) -> None:
        self._exhausted = exhausted
        self._budget: int | None = None
        self._builtins: dict[str, Any] = {}
        self._given: dict[str, Any] = {"__name__": "__main__", "__builtins__": builtins}
        self._module = types.ModuleType("__main__")
        self._own: dict[str, Any] = {}
        self._program: dict[str, Any] = {}
        self._files: Files | None = None
        self._suite: Suite | None = None
        self.counter: steps.Counter | None = None

    def _compile(self, source: str, rules: dict[str, Any] | None) -> CodeType:
        policy.SchoolPolicy.count_steps = self._budget is not None
        if rules is None:  # Only to prove that the kernel holds by itself.
            self._builtins = dict(vars(builtins))
            return compile(source, policy.FILENAME, "exec")
        self._builtins = guards.enforce(**rules)
        return policy.compile_submission(source)

    def load(self, program: dict[str, Any]) -> None:
        """`program` has the fields of `protocol.Program`, `limits`, and `stop_after` when WASI seeks a line."""
        self._program, self._budget, rules = program, program["limits"]["steps"], program["rules"]
        code = self._compile(program["source"], rules)
        self._builtins["input"] = _through_builtins("input")
        if rules and rules["files"]:
            self._files = Files(program["files"])
            vars(builtins)["open"], self._builtins["open"] = self._files.open, _through_builtins("open")
        if program["module"]:
            self._builtins["print"] = _through_builtins("print")
        self._restart(0)
        for name in rules["modules"] if rules else ():
            given = sys.modules[name] = types.ModuleType(name)
            exec(compile(program["modules"][name], name + ".py", "exec"), vars(given))
        exec(preamble_code(program["preamble"], program["compiled"]), self._given)
        fresh = self._given | {"__builtins__": self._builtins}
        self._given[RUN_PROGRAM] = lambda: exec(code, dict(fresh))
        vars(self._module).update(fresh, __name__=program["module"] or "__main__")
        sys.modules["__main__"] = self._module
        sys.modules.setdefault(self._module.__name__, self._module)
        if program["runs_top_level"]:
            try:
                exec(code, vars(self._module))
            finally:
                self._take(program["names"])

    def _take(self, names: list[str] | None) -> None:
        self._own = {
            name: value
            for name, value in vars(self._module).items()
            if not name.startswith("__") and self._given.get(name, _MISSING) is not value
        }
        taken = self._own.keys() - _imported(self._program["source"]) if names is None else self._own.keys() & names
        self._given.update({name: self._own[name] for name in taken})
        if names is None:
            self._own = {name: self._own[name] for name in taken}

    @property
    def defined(self) -> list[str]:
        return sorted(filter(str.isidentifier, self._own))

    def _restart(self, seed: int) -> None:
        random.seed(seed)
        if self._budget is not None:
            self.counter = steps.Counter(self._budget, self._exhausted, self._program.get("stop_after"))
            self._builtins[steps.TICK] = self.counter.tick

    def run(self, call: dict[str, Any]) -> object:
        """`call` has the fields of `protocol.Call` that are not empty."""
        self._restart(call["seed"])
        if self._files:
            self._files.reset(call.get("files", []))
        if "test" in call:
            self._suite = self._suite or Suite(self._given, self._module, self._program)
            return self._suite.run(call["test"], call["file"], call["code"], call.get("modules", []))
        statements, expression = compile_cell(call["code"])
        scope = self._given | values.decode(call["given"])
        if statements:
            exec(statements, scope)
        return eval(expression, scope) if expression else None


def _through_builtins(name: str) -> Callable[..., Any]:
    """Looked up at each call, since a test may patch it."""
    return lambda *arguments, **named: vars(builtins)[name](*arguments, **named)


def _imported(source: str) -> set[str]:
    """A reference's imports are its own business: a case must not need a student to repeat them."""
    names: set[str] = set()
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            names |= {alias.asname or alias.name.partition(".")[0] for alias in node.names}
            if isinstance(node, ast.ImportFrom) and "*" in names:
                names |= set(dir(sys.modules.get(node.module or "")))
    return names
