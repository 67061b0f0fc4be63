"""Makes a section of `cases.py` of each cell of tests in an nbgrader notebook."""

import ast
import math
import re
from typing import cast

from grader.authoring import pycode
from grader.authoring.importing import docstrings, own_tests, statements
from grader.authoring.importing.lifted_tests import literal
from grader.authoring.importing.material import Material
from grader.authoring.importing.notebook_files import Cell
from grader.exercise.model import ExerciseError
from grader.i18n import say

_AUTOTEST = re.compile(r"(?m)^#+ *(HASHED +)?AUTOTEST +(.+)$")
_NOSE_IMPORT = re.compile(r"(?m)^from nose\.tools import ([\w, ]+)$")


def name_of(cell: Cell) -> str:
    return str(cell.grading.get("grade_id") or "")[:80]


def points_of(cell: Cell) -> float:
    try:
        points = float(cell.grading.get("points", 1))
    except (TypeError, ValueError):
        points = math.nan
    if not 0 <= points < math.inf:
        raise ExerciseError(say("The points of %(place)s must be a number, 0 or more.", place=cell.place))
    return points


def without_nose(source: str) -> str:
    """Take nose's assertions from unittest, as nose did. It no longer runs on current Pythons."""

    def from_unittest(found: re.Match[str]) -> str:
        lines = ["import unittest"]
        for name in re.findall(r"\w+", found[1]):
            method = {"eq_": "assert_equal", "ok_": "assert_true"}.get(name, name)
            lines.append(f"{name} = unittest.TestCase().{re.sub(r'_(.)', lambda start: start[1].upper(), method)}")
        return "\n".join(lines)

    return _NOSE_IMPORT.sub(from_unittest, source)


def _autotests(source: str, *, are_shown: bool) -> list[str]:
    """Return a case for each expression after `### AUTOTEST`, whose expected value nbgrader takes from the solution."""
    lines = []
    for found in _AUTOTEST.finditer(source):
        earlier = [
            step for step in statements.of(source[: found.start()], "AUTOTEST") if not own_tests.asserts(step.node)
        ]
        for expression in filter(str.strip, found[2].split(";")):
            code = docstrings.case_code(earlier, statements.of(expression.strip(), "AUTOTEST"))
            lines.append(f"{'show' if are_shown and not found[1] else 'hide'}({literal(code)})")
    return lines


def has_code(source: str) -> bool:
    return any(
        not isinstance(node, ast.Expr) or isinstance(node.value, ast.Call) for node, _ in pycode.statements(source)
    )


class _InProgram(ast.NodeTransformer):
    """Writes `solution.f` for each `f` that the program defines."""

    def __init__(self, names: set[str]) -> None:
        self._names = names

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Attribute(ast.Name("solution", ast.Load()), node.id, node.ctx) if node.id in self._names else node


def _add_file(material: Material, declaring_word: str, name: str, source: str) -> str:
    """Add a file of tests, and return the line of `cases.py` that declares it.

    To see that one function calls another, a cell deletes or replaces that other. Only the program's own module lets a
    test do that, so such a cell becomes a test function.
    """
    tree = ast.parse(source)
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    rebound_names = {node.id for node in names if not isinstance(node.ctx, ast.Load)}
    if rebound_names.isdisjoint(pycode.functions_and_classes(material.texts["solution.py"])):
        material.texts[name] = source
        return f'{declaring_word}("{name}")'
    program_names = pycode.defined(material.texts["solution.py"]) | pycode.defined(material.texts["preamble.py"])
    test_file = ast.parse("import solution\ndef test_cell(): ...")
    cast(ast.FunctionDef, test_file.body[-1]).body = _InProgram(program_names).visit(tree).body
    material.texts[name] = ast.unparse(test_file)
    return f'{declaring_word}("{name}", module="solution")'


def section(material: Material, number: int, test: tuple[Cell, str, str], *, repeats_shown: bool) -> list[str]:
    """Add the files of one cell of tests, and return its lines of `cases.py`.

    Hidden cases run after the shown ones of every cell. With `repeats_shown`, they first run their own cell's again.
    """
    cell, whole, visible = test
    statements.parse(whole, cell.place)
    lines = _autotests(visible, are_shown=True)
    lines += [
        line
        for line in _autotests(whole, are_shown=False)
        if line.replace("hide(", "show(", 1) not in lines and line not in lines
    ]
    has_autotests = bool(lines)

    def checks(source: str) -> bool:
        return (
            any(own_tests.asserts(node) for node, _ in pycode.statements(source)) if has_autotests else has_code(source)
        )

    if checks(visible):
        lines.append(_add_file(material, "show_tests", f"tests_{number}.py", visible))
    if whole != visible and checks(whole):
        shown_code = {step.code for step in statements.of(visible)} if checks(visible) and not repeats_shown else set()
        hidden = [step for step in statements.of(whole) if step.code not in shown_code]
        lines.append(_add_file(material, "hide_tests", f"hidden_tests_{number}.py", statements.joined(hidden)))
    is_graded = cell.grading.get("grade") or whole != visible
    if not lines:
        material.warnings.append(say("There is no test in %(place)s, so its points were left out.", place=cell.place))
        return []
    last_node = pycode.statements(whole)[-1][0] if pycode.statements(whole) else None
    if isinstance(last_node, ast.Expr) and isinstance(last_node.value, ast.Name | ast.BinOp):
        material.warnings.append(say("The partial credit of %(place)s is all or nothing here.", place=cell.place))
    return [f"section({literal(name_of(cell))}, points={points_of(cell) if is_graded else 0:g})", *lines, ""]
