"""Loads a preamble and a submission, then runs cases beside them, each in its own namespace."""

import ast
import binascii
import builtins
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

_MISSING = object()


@functools.cache
def compile_cell(code: str) -> tuple[CodeType | None, CodeType | None]:
    """Statements, then the last expression, as in a notebook."""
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
        self.counter: steps.Counter | None = None

    def load(
        self,
        source: str,
        preamble: CodeType,
        rules: dict[str, Any] | None,
        names: list[str] | None,
        budget: int | None,
    ) -> None:
        self._budget = budget
        policy.SchoolPolicy.count_steps = budget is not None
        if rules is None:  # Only to prove that the kernel holds by itself.
            self._builtins, code = dict(vars(builtins)), compile(source, policy.FILENAME, "exec")
        else:
            self._builtins, code = guards.enforce(**rules), policy.compile_submission(source)
        self._builtins["input"] = input
        self._restart(0)
        exec(preamble, self._given)
        scope = vars(self._module)
        scope.update(self._given, __builtins__=self._builtins)
        sys.modules["__main__"] = self._module
        try:
            exec(code, scope)
        finally:
            self._own = {
                name: value
                for name, value in scope.items()
                if not name.startswith("__") and self._given.get(name, _MISSING) is not value
            }
            taken = self._own.keys() - _imported(source) if names is None else self._own.keys() & names
            self._given.update({name: self._own[name] for name in taken})
            if names is None:
                self._own = {name: self._own[name] for name in taken}

    @property
    def defined(self) -> list[str]:
        return sorted(filter(str.isidentifier, self._own))

    def _restart(self, seed: int) -> None:
        random.seed(seed)
        if self._budget is not None:
            self.counter = steps.Counter(self._budget, self._exhausted)
            self._builtins[steps.TICK] = self.counter.tick

    def run(self, code: str, given: str, seed: int) -> object:
        statements, expression = compile_cell(code)
        scope = self._given | values.decode(given)
        self._restart(seed)
        if statements:
            exec(statements, scope)
        return eval(expression, scope) if expression else None


def _imported(source: str) -> set[str]:
    """A reference's imports are its own business: a case must not need a student to repeat them."""
    names: set[str] = set()
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            names |= {alias.asname or alias.name.partition(".")[0] for alias in node.names}
            if isinstance(node, ast.ImportFrom) and "*" in names:
                names |= set(dir(sys.modules.get(node.module or "")))
    return names
