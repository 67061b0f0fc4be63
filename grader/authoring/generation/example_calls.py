"""Finds, in an exercise's cases and tests, the calls to the solution whose arguments are plain data. Nothing is run."""

import ast
import contextlib
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from grader.authoring import pycode
from grader.grading.answer_key import AnswerKey
from grader.grading.teacher_code import Case
from grader.sandbox import values

Arguments = tuple[Any, ...]

_MOST_ROWS = 30
# Loops inside loops multiply the rows, so the search stops after this many nodes.
_MOST_VISITS = 100_000


@dataclass(frozen=True)
class Callee:
    """One way in which the examples call the solution, such as `Calculator().add` with two arguments."""

    code: str
    parameters: tuple[str, ...]
    # How many of the last parameters are given by name.
    named_count: int = 0
    # What follows `hide(…)`, such as `.any_order()`.
    options: str = ""


@dataclass(frozen=True)
class _Receiver:
    """An object of the solution's, made with no argument."""

    class_name: str


class _NotDataError(Exception):
    """An expression's value cannot be known without running it."""


class _Finder:
    def __init__(self, solution: str) -> None:
        # The names of the parameters, by `function` or by `Class().method`.
        self._signatures: dict[str, list[str]] = {}
        self._classes: set[str] = set()
        for node, _text in pycode.statements(solution):
            if isinstance(node, pycode.FUNCTIONS):
                self._signatures[node.name] = _parameters(node)
            elif isinstance(node, ast.ClassDef):
                self._classes.add(node.name)
                for method in (member for member in node.body if isinstance(member, pycode.FUNCTIONS)):
                    self._signatures[f"{node.name}().{method.name}"] = [
                        name for name in _parameters(method) if name not in ("self", "cls")
                    ]
        self.examples: dict[Callee, list[Arguments]] = defaultdict(list)
        self._variables: dict[str, Any] = {}
        self._options = ""
        self._visits = 0

    def search(self, code: str, variables: dict[str, Any], options: str = "") -> None:
        self._variables, self._options = variables, options
        if tree := pycode.parsed(code):
            self._visit(tree)

    def _value(self, node: ast.expr) -> Any:
        match node:
            case ast.Name() | ast.Attribute() if ast.unparse(node) in self._variables:
                return self._variables[ast.unparse(node)]
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), [], []) if name in self._classes:
                return _Receiver(name)
            case ast.Call(ast.Name("range"), bounds, []):
                with contextlib.suppress(TypeError, ValueError):
                    return list(range(*map(self._value, bounds))[:_MOST_ROWS])
            case ast.List(members):
                return list(map(self._value, members))
            case ast.Tuple(members) | ast.Call(ast.Attribute(_, "param"), members):
                return tuple(map(self._value, members))
            case ast.Call(ast.Name("list"), [inner], []) | ast.Call(ast.Attribute(inner, "copy"), [], []):
                if isinstance(copied := self._value(inner), list):
                    return copied
        with contextlib.suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            return ast.literal_eval(node)
        raise _NotDataError

    def _bind(self, target: ast.expr, value: Any) -> None:
        if not isinstance(target, ast.Tuple | ast.List):
            self._variables[ast.unparse(target)] = value
        elif isinstance(value, tuple | list):
            for inner_target, member in zip(target.elts, value, strict=False):
                self._bind(inner_target, member)

    def _forget(self, target: ast.expr) -> None:
        for name in {ast.unparse(target), *pycode.names(target)}:
            self._variables.pop(name, None)

    def _visit(self, node: ast.AST) -> None:
        self._visits += 1
        if self._visits > _MOST_VISITS or _expects_an_exception(node):
            return
        if table := _table(node):
            self._visit_rows(node, *table)
            return
        for child in ast.iter_child_nodes(node):
            self._visit(child)
        with contextlib.suppress(_NotDataError):
            if isinstance(node, ast.Call):
                self._note(node)
            elif isinstance(node, ast.Assign):
                self._forget(node.targets[0])
                self._bind(node.targets[0], self._value(node.value))

    def _visit_rows(self, node: ast.AST, target: ast.expr, rows_node: ast.expr) -> None:
        """Visit the body of a loop, or of a parametrized test, once for each row of its table."""
        rows: Any = []
        with contextlib.suppress(_NotDataError):
            rows = self._value(rows_node)
        self._forget(target)
        known_rows = rows[:_MOST_ROWS] if isinstance(rows, list | tuple | str) else []
        for index in range(max(1, len(known_rows))):
            if known_rows:
                self._bind(target, known_rows[index])
            for statement in getattr(node, "body", ()):
                self._visit(statement)

    def _called(self, function: ast.expr) -> str:
        if isinstance(function, ast.Attribute):
            with contextlib.suppress(_NotDataError):
                owner = self._value(function.value)
                return f"{owner.class_name}().{function.attr}" if isinstance(owner, _Receiver) else ""
            # Tests may reach a function through its module.
            return function.attr if isinstance(function.value, ast.Name) and function.value.id != "self" else ""
        return function.id if isinstance(function, ast.Name) else ""

    def _note(self, call: ast.Call) -> None:
        code = self._called(call.func)
        names = [keyword.arg or "" for keyword in call.keywords]
        if code not in self._signatures or not all(names) or not (call.args or names):
            return
        arguments = tuple(self._value(node) for node in (*call.args, *(keyword.value for keyword in call.keywords)))
        if all(map(is_literal, arguments)):
            known = [name for name in self._signatures[code] if name != code]
            positional = [*known, *(f"value_{number}" for number in range(len(call.args)))][: len(call.args)]
            self.examples[Callee(code, (*positional, *names), len(names), self._options)].append(arguments)


def is_literal(value: Any) -> bool:
    """Say whether a value is small, and can be written in `cases.py` as it is."""
    with contextlib.suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return bool(ast.literal_eval(values.display(value, 2000)) == value) and value is not Ellipsis
    return False


def _parameters(function: ast.FunctionDef | ast.AsyncFunctionDef) -> list[str]:
    return [parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)]


def _expects_an_exception(node: ast.AST) -> bool:
    """The arguments of a call that must fail are no model for others."""
    if isinstance(node, ast.With):
        return any(re.search(r"(?i)raises", ast.unparse(item)) for item in node.items)
    return isinstance(node, ast.Try) and bool(node.handlers)


def _table(node: ast.AST) -> tuple[ast.expr, ast.expr] | None:
    """Return the variables and the rows of a `for` loop or of `pytest.mark.parametrize`."""
    if isinstance(node, ast.For):
        return node.target, node.iter
    for decorator in node.decorator_list if isinstance(node, pycode.FUNCTIONS) else ():
        match decorator:
            case ast.Call(ast.Attribute(_, "parametrize"), [names_node, rows, *_]):
                names: list[ast.expr] = [ast.Name(name) for name in re.findall(r"\w+", ast.unparse(names_node))]
                return (names[0] if len(names) == 1 else ast.Tuple(names)), rows
    return None


def options_of(case: Case) -> str:
    """Return the options that say how a case's results are compared, as `cases.py` writes them."""
    options = [".any_order()"] if case.any_order else []
    options += [".strict()"] if case.strict else []
    options += [f".within({case.within!r})"] if case.within is not None else []
    return "".join(options)


def plain_cases(key: AnswerKey) -> list[Case]:
    """Return the cases that compare a result with the reference's. One with a judge has several right answers."""
    cases = (entry.case for entry in key.entries)
    return [case for case in cases if not (case.test or case.judged or case.raises or case.files)]


def find(key: AnswerKey) -> dict[Callee, list[Arguments]]:
    """Return the arguments of the examples, for each way in which they call the solution."""
    finder = _Finder(key.reference_program.source)
    for case in plain_cases(key):
        if not case.stdin:
            finder.search(case.code, values.decode(case.given), options_of(case))
    for file in dict.fromkeys(entry.case.file for entry in key.entries if entry.case.test):
        finder.search(key.exercise.helpers.get(file, ""), {})
    return {_with_its_module(key, callee): arguments for callee, arguments in finder.examples.items()}


def _with_its_module(key: AnswerKey, callee: Callee) -> Callee:
    """Write `tools.f` for a function of another file than the main one, unless the cases take it from the main one."""
    name = callee.code.partition("(")[0]
    if name not in key.reference_program.required_names:
        for module in key.reference_program.case_modules:
            if name in pycode.functions_and_classes(key.exercise.solution_paper.files[module + ".py"]):
                return replace(callee, code=f"{module}.{callee.code}")
    return callee
