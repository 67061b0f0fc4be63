"""The teacher's version of an nbgrader notebook. Each cell of automatic tests becomes a section, with its points."""

import ast
import copy
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from grader.authoring import pycode
from grader.authoring.importing import docstrings, lifted_tests, notebook_files, own_tests, prose, starters, statements
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.lifted_tests import literal
from grader.authoring.importing.material import Material
from grader.authoring.importing.notebook_files import Cell, Notebook
from grader.authoring.importing.statements import Statement, bound_by
from grader.exercise.model import ExerciseError
from grader.i18n import say

_SOLUTION, _HIDDEN_TESTS, _MARK_SCHEME = "SOLUTION", "HIDDEN TESTS", "MARK SCHEME"
_AUTOTEST = re.compile(r"(?m)^#+ *(HASHED +)?AUTOTEST +(.+)$")
_LEFT_BY_NBGRADER = re.compile(r"# YOUR CODE HERE\s+raise NotImplementedError")
_NOSE_IMPORT = re.compile(r"(?m)^from nose\.tools import ([\w, ]+)$")


def is_assignment(notebook: Notebook) -> bool:
    is_marked = any(cell.grading.get("grade") or cell.grading.get("solution") for cell in notebook.cells)
    return is_marked or any(f"BEGIN {_SOLUTION}" in cell.source for cell in notebook.code_cells)


def _cut(cell: Cell, source: str, region: str, stub: str = "") -> tuple[str, str]:
    """Return a text as the teacher has it, and as students get it, with `stub` in place of each marked region."""
    whole, outside = [], []
    is_inside = False
    for line in source.split("\n"):
        if f"BEGIN {region}" in line:
            is_inside = True
            outside += [line.removesuffix(line.lstrip()) + stub] if stub else []
        elif f"END {region}" in line:
            is_inside = False
        else:
            whole.append(line)
            outside += [] if is_inside else [line]
    if is_inside:
        raise ExerciseError(say("`BEGIN %(region)s` has no end, in %(place)s.", region=region, place=cell.place))
    return "\n".join(whole).strip("\n"), "\n".join(outside).strip("\n")


def _name(cell: Cell) -> str:
    return str(cell.grading.get("grade_id") or "")[:80]


def _points(cell: Cell) -> float:
    try:
        points = float(cell.grading.get("points", 1))
    except (TypeError, ValueError):
        points = math.nan
    if not 0 <= points < math.inf:
        raise ExerciseError(say("The points of %(place)s must be a number, 0 or more.", place=cell.place))
    return points


def _is_marked_by_hand(cell: Cell) -> bool:
    return bool(cell.grading.get("task") or (cell.grading.get("grade") and cell.grading.get("solution")))


def _without_nose(source: str) -> str:
    """Take nose's assertions from unittest, as nose did. It no longer runs on current Pythons."""

    def from_unittest(found: re.Match[str]) -> str:
        lines = ["import unittest"]
        for name in re.findall(r"\w+", found[1]):
            method = {"eq_": "assert_equal", "ok_": "assert_true"}.get(name, name)
            lines.append(f"{name} = unittest.TestCase().{re.sub(r'_(.)', lambda start: start[1].upper(), method)}")
        return "\n".join(lines)

    return _NOSE_IMPORT.sub(from_unittest, source)


@dataclass
class _Assignment:
    """Gathers the cells of a notebook, in their order."""

    material: Material
    prompt: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    preamble: list[str] = field(default_factory=list)
    starter: list[str] = field(default_factory=list)
    solution: list[str] = field(default_factory=list)
    # Each cell of tests, whole and as students see it.
    tests: list[tuple[Cell, str, str]] = field(default_factory=list)
    imports: list[Statement] = field(default_factory=list)
    # The names that are set in the cells that a student edits.
    students_names: set[str] = field(default_factory=set)

    def add(self, cell: Cell) -> None:
        if _is_marked_by_hand(cell):
            text = say(
                "“%(name)s” is marked by hand in nbgrader, out of %(points)s. It earns nothing here.",
                name=_name(cell),
                points=f"{_points(cell):g}",
            )
            self.material.warnings.append(text)
        with_scheme, source = _cut(cell, cell.source, _MARK_SCHEME)
        if with_scheme != source:
            self.material.warnings.append(say("The mark scheme in %(place)s was left out.", place=cell.place))
        is_answer = bool(cell.grading.get("solution")) or f"BEGIN {_SOLUTION}" in source
        if not cell.is_code:
            self._add_text(cell, source, is_answer=is_answer)
        elif is_answer:
            self._add_answer(cell, source)
        elif cell.grading.get("grade") or f"BEGIN {_HIDDEN_TESTS}" in source:
            self.tests.append((cell, *_cut(cell, _without_nose(source), _HIDDEN_TESTS)))
        else:
            self._add_given_code(cell, _without_nose(source))

    def _add_text(self, cell: Cell, source: str, *, is_answer: bool) -> None:
        whole, outside = _cut(cell, source, _SOLUTION)
        if is_answer:
            self.remarks.append(whole)
        if not is_answer or whole != outside:
            self.prompt.append(outside)

    def _add_answer(self, cell: Cell, source: str) -> None:
        if _LEFT_BY_NBGRADER.search(source) and f"BEGIN {_SOLUTION}" not in source:
            raise ExerciseError(say("This is the students' version of the notebook. Import the one in `source/`."))
        steps = statements.of(source, cell.place)
        whole, outside = _cut(cell, source, _SOLUTION, stub="...")
        if f"BEGIN {_SOLUTION}" not in source:  # All of the cell is the answer.
            outside = starters.derived(whole, bound_by(steps)) or "\n".join(
                f"{name} = ..." for name in sorted(bound_by(steps))
            )
        self.solution.append(whole)
        self.starter.append(outside.strip("\n"))
        self.students_names |= bound_by(step for step in steps if not step.is_import)
        self.imports += [step for step in steps if step.is_import and step.code in outside]

    def _add_given_code(self, cell: Cell, source: str) -> None:
        """A locked cell goes in the preamble if it can run before the student's code. Another goes in the starter."""
        steps = statements.of(source, cell.place)
        self.imports += [step for step in steps if step.is_import]
        if any(own_tests.asserts(step.node) and not step.is_definition for step in steps):
            self.tests.append((cell, source, source))  # It checks the work, for no point.
            return
        given, editable = [], []
        for step in steps:
            if isinstance(step.node, ast.Expr) and not step.changes:
                continue  # It only shows a result.
            needs_the_work = not step.is_definition and bool((step.reads | step.changes) & self.students_names)
            is_assertion_helper = "unittest.TestCase()" in step.code
            if step.is_import or is_assertion_helper or (cell.grading.get("locked") and not needs_the_work):
                given.append(step)
            else:
                editable.append(step)
                self.students_names |= step.binds
        self.preamble.append(statements.joined(given))
        self.starter.append(statements.joined(editable))
        self.solution.append(statements.joined(editable))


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


def _has_code(source: str) -> bool:
    return any(
        not isinstance(node, ast.Expr) or isinstance(node.value, ast.Call) for node, _ in pycode.statements(source)
    )


def _section(material: Material, number: int, test: tuple[Cell, str, str], *, repeats_shown: bool) -> list[str]:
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
            any(own_tests.asserts(node) for node, _ in pycode.statements(source))
            if has_autotests
            else _has_code(source)
        )

    if checks(visible):
        material.texts[f"tests_{number}.py"] = visible
        lines.append(f'show_tests("tests_{number}.py")')
    if whole != visible and checks(whole):
        shown_code = {step.code for step in statements.of(visible)} if checks(visible) and not repeats_shown else set()
        hidden = [step for step in statements.of(whole) if step.code not in shown_code]
        material.texts[f"hidden_tests_{number}.py"] = statements.joined(hidden)
        lines.append(f'hide_tests("hidden_tests_{number}.py")')
    is_graded = cell.grading.get("grade") or whole != visible
    if not lines:
        material.warnings.append(say("There is no test in %(place)s, so its points were left out.", place=cell.place))
        return []
    last_node = pycode.statements(whole)[-1][0] if pycode.statements(whole) else None
    if isinstance(last_node, ast.Expr) and isinstance(last_node.value, ast.Name | ast.BinOp):
        material.warnings.append(say("The partial credit of %(place)s is all or nothing here.", place=cell.place))
    return [f"section({literal(_name(cell))}, points={_points(cell) if is_graded else 0:g})", *lines, ""]


def readings(collection: Collection, notebook: Notebook) -> Iterator[Material]:
    base = notebook_files.material_of(notebook)
    assignment = _Assignment(base, preamble=[base.texts["preamble.py"]])
    for cell in notebook.cells:
        assignment.add(cell)
    if not any(map(str.strip, assignment.solution)):
        raise ExerciseError(say("It has no solution."))
    prose.add(base, "prompt.md", collection, notebook.path, prose.take_heading(base, "\n\n".join(assignment.prompt)))
    prose.add(base, "remarks.md", collection, notebook.path, "\n\n".join(assignment.remarks))
    for name, pieces in (
        ("preamble", assignment.preamble),
        ("starter", assignment.starter),
        ("solution", assignment.solution),
    ):
        base.texts[f"{name}.py"] = "\n\n\n".join(filter(None, pieces))
    for repeats_shown in (True, False):
        material = copy.deepcopy(base)
        lines = []
        for number, test in enumerate(assignment.tests, start=1):
            lines += _section(material, number, test, repeats_shown=repeats_shown)
        if not lines:
            raise ExerciseError(say("It has no tests."))
        material.texts["cases.py"] = lifted_tests.cases_file(lines)
        material.take_neighbours(collection, notebook.path.parent)
        yield material
