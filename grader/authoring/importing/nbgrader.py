"""The teacher's version of an nbgrader notebook. Each cell of automatic tests becomes a section, with its points."""

import ast
import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from grader.authoring.importing import (
    lifted_tests,
    nbgrader_tests,
    notebook_files,
    own_tests,
    prose,
    starters,
    statements,
    untested,
)
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Material
from grader.authoring.importing.notebook_files import Cell, Notebook
from grader.authoring.importing.statements import Statement, bound_by
from grader.exercise.model import ExerciseError, imported_names
from grader.i18n import say
from grader.sandbox.guest.modules import SCHOOL
from grader.sandbox.runtimes import packages_imported_by

_SOLUTION, _HIDDEN_TESTS, _MARK_SCHEME = "SOLUTION", "HIDDEN TESTS", "MARK SCHEME"
# A course may set its own marks, and French ones translate them.
_FRENCH_MARK = re.compile(r"(?m)^([ \t]*[#=]+ *)(D[EÉ]BUT|FIN) (?:DE LA |DES )?(SOLUTION|TESTS? CACH[EÉ]S?)\b")
_LEFT_BY_NBGRADER = re.compile(r"# YOUR CODE HERE\s+raise NotImplementedError")


def is_assignment(notebook: Notebook) -> bool:
    is_marked = any(cell.grading.get("grade") or cell.grading.get("solution") for cell in notebook.cells)
    return is_marked or any(f"BEGIN {_SOLUTION}" in _in_english(cell.source) for cell in notebook.code_cells)


def _in_english(source: str) -> str:
    def translated(mark: re.Match[str]) -> str:
        region = _SOLUTION if mark[3] == _SOLUTION else _HIDDEN_TESTS
        return f"{mark[1]}{'END' if mark[2] == 'FIN' else 'BEGIN'} {region}"

    return _FRENCH_MARK.sub(translated, source)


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


def _is_marked_by_hand(cell: Cell) -> bool:
    return bool(cell.grading.get("task") or (cell.grading.get("grade") and cell.grading.get("solution")))


@dataclass
class _Assignment:
    """Gathers the cells of a notebook, in their order."""

    material: Material
    # The global names that the cells of answers read or set.
    names_in_answers: set[str]
    # The modules that are beside the notebook.
    neighbours: set[str]
    # Every word of the cells that give points.
    words_in_tests: set[str]
    prompt: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    preamble: list[str] = field(default_factory=list)
    starter: list[str] = field(default_factory=list)
    solution: list[str] = field(default_factory=list)
    # Each cell of tests, whole and as students see it.
    tests: list[tuple[Cell, str, str]] = field(default_factory=list)
    # The given functions that assert, and what the given cells have done to variables since a test last read them.
    preparation: list[Statement] = field(default_factory=list)
    # The names that are set in the cells that a student edits.
    students_names: set[str] = field(default_factory=set)

    def add(self, cell: Cell) -> None:
        if _is_marked_by_hand(cell):
            text = say(
                "“%(name)s” is marked by hand in nbgrader, out of %(points)s. It earns nothing here.",
                name=nbgrader_tests.name_of(cell),
                points=f"{nbgrader_tests.points_of(cell):g}",
            )
            self.material.warnings.append(text)
        with_scheme, source = _cut(cell, _in_english(cell.source), _MARK_SCHEME)
        if with_scheme != source:
            self.material.warnings.append(say("The mark scheme in %(place)s was left out.", place=cell.place))
        is_answer = bool(cell.grading.get("solution")) or f"BEGIN {_SOLUTION}" in source
        if not cell.is_code:
            self._add_text(cell, source, is_answer=is_answer)
        elif is_answer:
            self._add_answer(cell, source)
        elif cell.grading.get("grade") or f"BEGIN {_HIDDEN_TESTS}" in source:
            self._add_tests(cell, *_cut(cell, nbgrader_tests.without_nose(source), _HIDDEN_TESTS))
        else:
            self._add_given_code(cell, nbgrader_tests.without_nose(source))

    def _add_tests(self, cell: Cell, whole: str, visible: str) -> None:
        """The tests set again the data that they read: a student may change it, and so may a later cell."""
        steps = statements.of(whole, cell.place)
        needed = statements.with_needs(steps, [*self.preparation, *steps])
        data = statements.joined(step for step in self.preparation if step in needed)
        self.preparation = [step for step in self.preparation if step.is_definition or step not in needed]
        if data:
            whole, visible = f"{data}\n{whole}", f"{data}\n{visible}" if nbgrader_tests.has_code(visible) else visible
        self.tests.append((cell, whole, visible))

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
        if f"BEGIN {_SOLUTION}" not in source or outside.strip() == "...":  # All of the cell is the answer.
            outside = starters.derived(whole, bound_by(steps)) or "\n".join(
                f"{name} = ..." for name in sorted(bound_by(steps))
            )
        self.solution.append(whole)
        self.starter.append(outside.strip("\n"))
        self.students_names |= bound_by(step for step in steps if not step.is_import)

    def _can_be_imported(self, step: Statement) -> bool:
        """Say whether the preamble may hold an import. Not every server has numpy, so the tests must need it."""
        if packages_imported_by(step.code):
            return not step.binds.isdisjoint(self.words_in_tests)
        return imported_names(step.code) <= {*SCHOOL, *self.neighbours, "pytest", "unittest"}

    def _add_given_code(self, cell: Cell, source: str) -> None:
        """A locked cell goes in the preamble if it can run before the student's code. Another goes in the starter."""
        steps = statements.of(source, cell.place)
        if any(own_tests.asserts(step.node) and not step.is_definition for step in steps):
            self._add_tests(cell, source, source)  # It checks the work, for no point.
            return
        given, editable = [], []
        for step in steps:
            if isinstance(step.node, ast.Expr) and not step.changes:
                continue  # It only shows a result.
            needs_the_work = not step.is_definition and bool((step.reads | step.changes) & self.students_names)
            is_assertion_helper = "unittest.TestCase()" in step.code
            is_data = not (step.is_import or step.is_definition or is_assertion_helper)
            if (is_data and step.changes.isdisjoint(self.names_in_answers)) or own_tests.asserts(step.node):
                self.preparation.append(step)
            if step.is_import and not self._can_be_imported(step):
                editable.append(step)  # There, it costs nothing until it is used.
            elif step.is_import or is_assertion_helper or (cell.grading.get("locked") and not needs_the_work):
                given.append(step)
            else:
                editable.append(step)
                self.students_names |= step.binds
        self.preamble.append(statements.joined(given))
        self.starter.append(statements.joined(editable))
        self.solution.append(statements.joined(editable))


def readings(collection: Collection, notebook: Notebook) -> Iterator[Material]:
    base = notebook_files.material_of(notebook)
    answers = [cell for cell in notebook.code_cells if cell.grading.get("solution") or _SOLUTION in cell.source]
    steps = [step for cell in answers for step in statements.of(cell.source, cell.place)]
    neighbours = {path.stem for path in collection.folders[notebook.path.parent] if path.suffix == ".py"}
    names_in_answers = statements.read_by(steps) | bound_by(steps)
    tests = "\n".join(cell.source for cell in notebook.code_cells if cell.grading.get("grade"))
    words_in_tests = set(re.findall(r"\w+", tests))
    assignment = _Assignment(base, names_in_answers, neighbours, words_in_tests, preamble=[base.texts["preamble.py"]])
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
            lines += nbgrader_tests.section(material, number, test, repeats_shown=repeats_shown)
        if not lines:
            raise ExerciseError(say("It has no tests."))
        untested.warn(material, lines)
        material.texts["cases.py"] = lifted_tests.cases_file(lines)
        material.take_neighbours(collection, notebook.path.parent)
        yield material
