"""Runs a teacher's `cases.py`, judges and drawings, in a child that no student's code enters.

`declare` comes first, and fills the lists of `grader.cases`. `grading/teacher_code.py` is the server's side.
"""

import contextlib
import functools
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
from grader.sandbox.guest import (
    declared_questions,
    labels,
    precompiled,
    student_tests,  # noqa: F401 - A case imports it, and nothing can be loaded once a child is confined.
)
from grader.sandbox.guest.declared_questions import fields_of_text as _text
from grader.sandbox.guest.imported_tests import outline
from grader.sandbox.guest.names import free_names, read_names

FILENAME = "cases.py"
MAX_GIVEN = 1024 * 1024


class _HelperImporter(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Lets `cases.py` import the exercise's helper modules, which are in memory."""

    def __init__(self) -> None:
        # The sources are by module name, and the compiled forms by file name. A compiled module's source is empty.
        self.sources: dict[str, str] = {}
        self.compiled: dict[str, str] = {}

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        return importlib.util.spec_from_loader(name, self) if name in self.sources else None

    def exec_module(self, module: ModuleType) -> None:
        filename = module.__name__ + ".py"
        code = precompiled.code_of(self.sources[module.__name__], filename, self.compiled.get(filename))
        exec(code, vars(module))


_helpers = _HelperImporter()


def declare(source: str, helpers: dict[str, str], compiled: dict[str, str], seed: str) -> None:
    """Run the top level of `cases.py`. The same seed gives the same cases in every child."""
    _helpers.sources = helpers
    _helpers.compiled = compiled
    sys.meta_path = [_helpers]
    cases.rng.seed(seed)
    random.seed(seed)
    module = sys.modules["cases"] = ModuleType("cases")
    exec(precompiled.code_of(source, FILENAME, compiled.get(FILENAME)), vars(module))


def plan(preamble: str, solution: str, helpers: dict[str, str], seed: str) -> dict[str, Any]:
    """Return the fields of a `teacher_code.Plan`. `helpers` are the sources of the exercise's modules, by name."""
    planned_cases: list[dict[str, Any]] = []
    names_set_by_tests: set[str] = set()
    for number, case in enumerate(cases._cases):
        for own_fields in _split(case, helpers, names_set_by_tests):
            common_fields = {
                "number": number,
                "place": _place(case.place),
                "given": _encode_given(case),
                "seed": zlib.crc32(f"{seed}/{len(planned_cases)}".encode()),
                "shown": case.shown,
                "section": case.section,
                "judged": case.judge is not None,
                "judge_reads_output": _judge_reads_output(case),
                "drawn": case.draw is not None,
                "watched": case.watch is not None,
            }
            planned_cases.append(common_fields | case.options | own_fields)
    read_by_solution = set()
    with contextlib.suppress(SyntaxError, ValueError):  # Running the reference will report it.
        read_by_solution = read_names(solution)
    preamble_names = free_names(preamble)
    sections = [
        {"title": _text(section.title), "points": section.points, "hint": _text(section.hint) if section.hint else None}
        for section in cases._sections
    ]
    return {
        "sections": sections,
        "section_places": [_place(section.place) for section in cases._sections],
        "cases": planned_cases,
        "preamble_names": sorted(preamble_names),
        "module": next((case.module for case in cases._cases if case.module), ""),
        "shared": sorted(read_by_solution & names_set_by_tests),
        "questions": [declared_questions.fields_of(question) for question in cases._questions],
        "illustrations": list(cases._illustrations),
    }


def _place(place: tuple[str, int]) -> dict[str, Any]:
    """Return the fields of a `Place`."""
    file, line = place
    return {"file": file, "line": line}


def _encode_given(case: cases._Case) -> str:
    try:
        return values.encode(case.given, MAX_GIVEN, data_only=True)
    except values.TooLargeError:
        raise cases.MisuseError("given_size", case.place) from None
    except TypeError:
        raise cases.MisuseError("given", case.place) from None


def _split(case: cases._Case, helpers: dict[str, str], names_set_by_tests: set[str]) -> list[dict[str, Any]]:
    """Return the code, names and label of a case, or of each test if it is a file of imported tests.

    The variables that a script of tests assigns are added to `names_set_by_tests`.
    """
    if case.module is None:
        code = textwrap.dedent(case.code).strip()
        try:
            names = free_names(code) - case.given.keys()
        except SyntaxError as error:
            error.filename, error.lineno = case.place
            raise
        return [{"code": code, "names": sorted(names), "label": labels.label(code, case.given, case.options)}]
    name = case.code.removesuffix(".py")
    if name not in helpers:
        raise cases.MisuseError("tests", case.place)
    source = helpers[name]
    tests = outline.units(name, source, case.module) or outline.pieces(name, source, names_set_by_tests)
    return [test | {"file": name} for test in tests]


def _judge_reads_output(case: cases._Case) -> bool:
    """Say whether a case's judge asks for the printed text. A given value that is named `printed` comes first."""
    if case.judge is None or "printed" in case.given:
        return False
    return "printed" in list(inspect.signature(case.judge).parameters)[2:]


def judge(case: int, got: str, expected: str, printed: str) -> dict[str, Any]:
    """Run the judge of the case with that number, and return the fields of a `teacher_code.Ruling`."""
    function = cases._cases[case].judge
    assert function is not None
    if _judge_reads_output(cases._cases[case]):
        function = functools.partial(function, printed=printed)
    try:
        answer = _call_with_given(function, case, values.decode(got), values.decode(expected))
    except AssertionError as refusal:
        return {"answer": False, "message": _text(refusal.args[0]) if refusal.args else None}
    return {"answer": None if answer is None else bool(answer)}


def draw(case: int, got: str, expected: str) -> list[dict[str, Any]]:
    """Return the figures that show a result of the case with that number."""
    function = cases._cases[case].draw
    assert function is not None
    figures = _call_with_given(function, case, values.decode(got), values.decode(expected))
    return [_figure(figure) for figure in figures]


def watch(case: int, variables: list[tuple[str, str]]) -> list[dict[str, Any]]:
    """Return the figure, if there is one, that shows the student's variables at one step of a replay."""
    function = cases._cases[case].watch
    assert function is not None
    figure = _call_with_given(function, case, {name: values.decode(value) for name, value in variables})
    return [_figure(figure)] if figure else []


def illustrate() -> dict[str, list[dict[str, Any]]]:
    """Return the figures of each of the prompt's illustrations, by name."""
    return {name: [_figure(figure) for figure in function()] for name, function in cases._illustrations.items()}


def _call_with_given(function: Callable[..., Any], case: int, *arguments: object) -> Any:
    """Call `function` with `arguments`, and with fresh copies of those of the case's variables that it names."""
    given = values.decode(values.encode(cases._cases[case].given, MAX_GIVEN))
    parameters = inspect.signature(function).parameters
    takes_any_name = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    if not takes_any_name:
        given = {name: value for name, value in given.items() if name in parameters}
    return function(*arguments, **given)


def _figure(figure: cases.Figure) -> dict[str, Any]:
    return {"title": _text(figure.title), "svg": figure.svg, "text": _text(figure.text)}
