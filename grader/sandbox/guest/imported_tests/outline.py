"""Reads the source of a file of tests, to cut it into cases and to describe them."""

import ast
import functools
import inspect
import textwrap
from collections.abc import Iterable
from types import CodeType
from typing import TYPE_CHECKING, Any

from grader.sandbox.guest.names import bound_names, free_names

if TYPE_CHECKING:
    from grader.sandbox.guest.imported_tests.session import TestFunction

MAX_PIECES = 100
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def _first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def _text(source: str, *nodes: ast.stmt) -> str:
    return textwrap.dedent("\n".join(source.split("\n")[_first_line(nodes[0]) - 1 : nodes[-1].end_lineno]))


def _holds_tests(tree: ast.Module) -> bool:
    """Say whether a file is for pytest to collect. A script has assertions, and no test function or class."""
    nodes = list(ast.walk(tree))
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    nested = {inner for function in functions for inner in ast.walk(function) if inner is not function}
    if any(function.name.startswith("test") for function in functions if function not in nested):
        return True
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    if any("Test" in name for node in classes for name in (node.name, *map(ast.unparse, node.bases))):
        return True
    return not any(isinstance(node, ast.Assert) and node not in nested for node in nodes) and not _calls_own(tree)


def _calls_own(tree: ast.Module) -> bool:
    """Say whether a file's top level calls one of its own functions, or one that it imported by name."""
    calls = [node.value for node in tree.body if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)]
    return any(isinstance(call.func, ast.Name) for call in calls)


def units(name: str, source: str, module: str) -> list[dict[str, Any]]:
    """Return one case that stands for a whole file of pytest or unittest tests, or none if the file is a script.

    Only pytest can tell which tests it holds: see `grading/collected_tests.py`.
    """
    if not module or not _holds_tests(ast.parse(source, name + ".py")):
        return []
    return [{"test": "unit", "code": "", "label": name + ".py", "names": []}]


def checks_something(sources: dict[str, str]) -> bool:
    """Say whether these modules have any means of refusing a program."""
    return any(word in source for source in sources.values() for word in ("assert", "raise", "fail", "warns"))


def describe(tests: dict[str, "TestFunction"], sources: dict[str, str], module: str) -> list[dict[str, Any]]:
    """Return the code, label and names of a case for each test that pytest found. `module` is the program's name."""
    trees = {name + ".py": ast.parse(source) for name, source in sources.items()}
    cases = []
    for path, test in tests.items():
        code = getattr(inspect.unwrap(test.items[0].function), "__code__", None)
        label, names = path, set[str]()
        if code and (definition := _definition_of(code, trees)):
            label = _text(sources[code.co_filename.removesuffix(".py")], definition)
            if definition.name != path.rpartition("::")[2]:  # A loop made several tests of one function.
                label = f"# {path}\n{label}"
            names = _names_of_program(definition, trees[code.co_filename], module)
        cases.append({"code": path, "label": label, "names": sorted(names)})
    return cases


def _definition_of(code: CodeType, trees: dict[str, ast.Module]) -> ast.FunctionDef | None:
    for node in ast.walk(trees[code.co_filename]) if code.co_filename in trees else ():
        if isinstance(node, ast.FunctionDef) and _first_line(node) == code.co_firstlineno:
            return node
    return None


def _names_of_program(test: ast.FunctionDef, tree: ast.Module, module: str) -> set[str]:
    """Return the program's names that a test cannot do without. What it only tries, or looks for, is not among them."""
    imported = {
        alias.asname or alias.name: alias.name
        for node in (*tree.body, *test.body)
        if isinstance(node, ast.ImportFrom) and node.module == module
        for alias in node.names
    }
    nodes = list(ast.walk(test))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    names = {name for local_name, name in imported.items() if local_name in used}
    if not any(isinstance(node, ast.If | ast.Try | ast.IfExp) for node in nodes):
        attributes = [node for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)]
        names |= {node.attr for node in attributes if isinstance(node.value, ast.Name) and node.value.id == module}
    return names


def conditional_sites(sites: Iterable[str], sources: dict[str, str]) -> list[str]:
    """Return those of these sites that a right program may never make its test reach."""
    places = {site: site.split(":")[:2] for site in sites}
    return [
        site
        for site, (filename, line) in places.items()
        if int(line) in _conditional_lines(sources.get(filename.removesuffix(".py"), ""))
    ]


@functools.cache
def _conditional_lines(source: str) -> set[int]:
    """Return the lines that are in a branch, after a way out of a test, or in a function that is not a test."""
    tree = ast.parse(source)
    lines: set[int] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            exits = [
                inner.lineno for inner in ast.walk(node) if isinstance(inner, ast.Return | ast.Continue | ast.Break)
            ]
            first_line = min(exits, default=None) if node.name.startswith("test") else node.lineno
            lines.update(range(first_line, (node.end_lineno or 0) + 1) if first_line else ())
            for inner in ast.walk(node):
                if isinstance(inner, ast.If | ast.Try | ast.Match | ast.While):
                    lines.update(range(inner.lineno, (inner.end_lineno or 0) + 1))
    return lines


def pieces(name: str, source: str, bound: set[str]) -> list[dict[str, Any]]:
    """Each ends with a statement that asserts. `bound` gathers the names that the scripts have set so far."""
    body = ast.parse(source, name + ".py").body
    asserts = [node for node in body if any(isinstance(each, ast.Assert) for each in ast.walk(node))]
    helpers = {node.name for node in asserts if isinstance(node, ast.FunctionDef)}
    ends = [
        index + 1
        for index, node in enumerate(body)
        if not isinstance(node, _DEFINITIONS)
        and (node in asserts or any(isinstance(each, ast.Name) and each.id in helpers for each in ast.walk(node)))
        and (node is body[-1] or body[index + 1].lineno > (node.end_lineno or 0))
    ]
    ends = [*ends[: MAX_PIECES - 1][: len(ends) - 1], len(body)] if body else []
    found = []
    for start, end in zip([0, *ends], ends, strict=False):
        code = "\n" * (_first_line(body[start]) - 1) + _text(source, *body[start:end])  # Lines keep their numbers.
        # A script's own functions stay out of the label: they may solve the exercise.
        label = "\n".join(_text(source, node) for node in body[start:end] if not isinstance(node, _DEFINITIONS))
        found.append({"test": "script", "code": code, "label": label, "names": sorted(free_names(code) - bound)})
        bound |= bound_names(code)
    return found
