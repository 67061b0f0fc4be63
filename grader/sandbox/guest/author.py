"""Runs a teacher's `cases.py`, judges and drawings, in a process that no student's code enters."""

import ast
import contextlib
import importlib.abc
import importlib.util
import inspect
import random
import sys
import textwrap
import zlib
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from grader import cases
from grader.sandbox import values
from grader.sandbox.guest.imported_tests import outline
from grader.sandbox.guest.names import free_names, read_names

FILENAME = "cases.py"
MAX_GIVEN = 1024 * 1024


class _Helpers(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    sources: dict[str, str]

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        return importlib.util.spec_from_loader(name, self) if name in self.sources else None

    def exec_module(self, module: ModuleType) -> None:
        exec(compile(self.sources[module.__name__], module.__name__ + ".py", "exec"), vars(module))


def declare(source: str, helpers: dict[str, str], seed: str) -> None:
    _Helpers.sources, sys.meta_path = helpers, [_Helpers()]
    cases.rng.seed(seed)
    random.seed(seed)
    module = sys.modules["cases"] = ModuleType("cases")
    exec(compile(source, FILENAME, "exec"), vars(module))


def _text(text: object) -> dict[str, str]:
    return {"fr": values.printable(str(text)), "en": values.printable(str(getattr(text, "en", text)))}


def _label(code: str, given: dict[str, Any]) -> str:
    """The case as a student could paste it: numbers in place, other inputs assigned first."""
    tree = ast.parse(code)
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id in given]
    rebound = {node.id for node in names if not isinstance(node.ctx, ast.Load)}
    rebound |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    arguments = {id(argument) for call in calls for argument in call.args}
    lines, assigned = [line.encode() for line in code.split("\n")], []
    inline = {}
    for name, value in given.items():
        shown, uses = values.display(value, 2000), [node for node in names if node.id == name]
        is_atom = value is None or isinstance(value, int | float | str)
        simple = name not in rebound and all(id(node) in arguments for node in uses)
        if simple and len(shown) <= 60 and (is_atom or len(uses) == 1):
            inline[name] = shown.encode()
        elif uses:
            assigned.append(f"{name} = {shown}")
    for node in sorted(names, key=lambda node: -node.col_offset):
        if node.id in inline:
            line = lines[node.lineno - 1]
            lines[node.lineno - 1] = line[: node.col_offset] + inline[node.id] + line[node.end_col_offset :]
    return "\n".join([*assigned, *(line.decode() for line in lines)])


def _surroundings(options: dict[str, Any]) -> str:
    """The typed lines and the files, as comments above the call."""
    lines = [f"input() → {', '.join(map(repr, options['stdin'].splitlines()))}"] if options.get("stdin") else []
    for name, content in options.get("files", ()):
        lines += [f"{name}:", *(f"  {line}" for line in content.splitlines())]
    return "".join(f"# {line[:200]}\n" for line in lines[:30] + ["…"] * (len(lines) > 30))


def _describe(case: cases._Case, bound: set[str]) -> list[dict[str, Any]]:
    if case.module is None:
        code = textwrap.dedent(case.code).strip()
        label = _surroundings(case.options) + _label(code, case.given)
        return [{"code": code, "names": sorted(free_names(code) - case.given.keys()), "label": label}]
    name = case.code.removesuffix(".py")
    if name not in _Helpers.sources:
        raise FileNotFoundError(case.code)
    source = _Helpers.sources[name]
    found = outline.units(name, source, case.module) or outline.pieces(name, source, bound)
    return [each | {"file": name} for each in found]


def plan(preamble: str, solution: str, seed: str) -> dict[str, Any]:
    described: list[dict[str, Any]] = []
    bound: set[str] = set()
    for number, case in enumerate(cases._cases):
        for each in _describe(case, bound):
            described.append(
                {
                    "number": number,
                    "given": values.encode(case.given, MAX_GIVEN, data_only=True),
                    "seed": zlib.crc32(f"{seed}/{len(described)}".encode()),
                    "shown": case.shown,
                    "section": case.section,
                    "judged": case.judge is not None,
                    "drawn": case.draw is not None,
                    "watched": case.watch is not None,
                    **case.options,
                    **each,
                }
            )
    reads = set()
    with contextlib.suppress(SyntaxError):  # Running the reference will report it.
        reads = read_names(solution)
    sections = [
        {"title": _text(each.title), "points": each.points, "hint": each.hint and _text(each.hint) or None}
        for each in cases._sections
    ]
    return {
        "sections": sections,
        "cases": described,
        "preamble_names": sorted(free_names(preamble)),
        "module": next((case.module for case in cases._cases if case.module), ""),
        "shared": sorted(reads & bound),
        "opens": "open" in reads | free_names(preamble),
    }


def _call(function: Callable[..., Any], case: int, *arguments: object) -> Any:
    """With fresh copies of the given values that `function` asks for."""
    given = values.decode(values.encode(cases._cases[case].given, MAX_GIVEN))
    parameters = inspect.signature(function).parameters
    if not any(each.kind is each.VAR_KEYWORD for each in parameters.values()):
        given = {name: value for name, value in given.items() if name in parameters}
    return function(*arguments, **given)


def judge(case: int, got: str, expected: str) -> dict[str, Any]:
    function = cases._cases[case].judge
    assert function is not None
    try:
        answer = _call(function, case, values.decode(got), values.decode(expected))
    except AssertionError as refusal:
        return {"answer": False, "message": _text(refusal.args[0]) if refusal.args else None}
    return {"answer": None if answer is None else bool(answer)}


def _figure(figure: cases.Figure) -> dict[str, Any]:
    return {"title": _text(figure.title), "svg": figure.svg, "text": _text(figure.text)}


def draw(case: int, got: str, expected: str) -> list[dict[str, Any]]:
    function = cases._cases[case].draw
    assert function is not None
    return [_figure(each) for each in _call(function, case, values.decode(got), values.decode(expected))]


def watch(case: int, variables: list[tuple[str, str]]) -> list[dict[str, Any]]:
    function = cases._cases[case].watch
    assert function is not None
    figure = _call(function, case, {name: values.decode(value) for name, value in variables})
    return [_figure(figure)] if figure else []


def illustrate() -> dict[str, list[dict[str, Any]]]:
    return {name: [_figure(each) for each in function()] for name, function in cases._illustrations.items()}
