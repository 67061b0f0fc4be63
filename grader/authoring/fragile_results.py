"""Warns of results that are not what they seem: random draws, sets as text, and text that is cut or unchecked."""

import ast
import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from grader.authoring import pycode
from grader.exercise.model import Exercise, imported_names
from grader.exercise.problems import Place, Problem
from grader.grading import paper_source, verdicts
from grader.grading.answer_key import AnswerKey, KeyEntry
from grader.grading.report import Verdict
from grader.grading.teacher_code import Case
from grader.i18n import say

_DRAWING_FUNCTIONS = set(random.__all__) - {"Random", "SystemRandom", "getstate", "seed", "setstate"}
_BRACES = re.compile(r"\{[^{}\n]{1,2000}\}")
_WALKING_FUNCTIONS = {"enumerate", "join", "list", "map", "tuple", "zip"}
_BACKWARDS_IF_A_SET = "lambda members: [*members][::-1] if type(members) in (set, frozenset) else members"
_MAKES_A_SET = re.compile(r"\b(frozen)?set\b|\.keys\(\)\s*[-&|^]")


class _DrawTwice(ast.NodeTransformer):
    """Makes a program as right as it was, but with other luck: it draws twice, and keeps the second draw."""

    def __init__(self, exercise: Exercise) -> None:
        self._names = set(_DRAWING_FUNCTIONS)
        for source in (exercise.preamble, *exercise.solution_paper.files.values()):
            for node in ast.walk(pycode.tree_of(source)):
                if isinstance(node, ast.FunctionDef):
                    self._names.discard(node.name)
                elif isinstance(node, ast.alias) and node.asname and node.name in _DRAWING_FUNCTIONS:
                    self._names.add(node.asname)
        self.lines_of_draws: list[int] = []

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node.func:
            case ast.Name(name) | ast.Attribute(attr=name) if name in self._names:
                self.lines_of_draws.append(node.lineno)
                return ast.Subscript(ast.List([node, node], ast.Load()), ast.Constant(1), ast.Load())
        return self.generic_visit(node)


class _WalkSetsBackwards(ast.NodeTransformer):
    """Makes a program as right as it was, but which meets the members of each set in another order."""

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        match node:
            case ast.For() | ast.comprehension():
                node.iter = self._backwards(node.iter)
            case ast.Starred(ctx=ast.Load()):
                node.value = self._backwards(node.value)
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in _WALKING_FUNCTIONS:
                node.args = [value if isinstance(value, ast.Starred) else self._backwards(value) for value in node.args]
        return node

    def _backwards(self, members: ast.expr) -> ast.expr:
        return ast.Call(ast.parse(_BACKWARDS_IF_A_SET, mode="eval").body, [members], [])


def _first_wrong_case(key: AnswerKey, program: str) -> Case | None:
    """Return a case with no judge on which a rewritten reference gives another result."""
    # A file of unit tests may replace `random`, and so decides by itself what a draw gives.
    entries = [entry for entry in key.entries if not entry.case.judged and entry.case.test != "unit"]
    more_steps = replace(key.limits, steps=key.limits.steps and 2 * key.limits.steps)
    graded = verdicts.grade_cases(replace(key, limits=more_steps), program, entries)
    return next((case.entry.case for case in graded.cases if case.verdict is Verdict.WRONG), None)


def dependence_on_draws(keys: Iterable[AnswerKey], exercise: Exercise) -> Problem | None:
    """Warn of a case with no judge that a right program fails if it draws in another way than the reference.

    A quicksort may draw its pivot and always give the same result, so the reference is really run with other luck.
    """
    if "random" not in imported_names(paper_source.joined(exercise.solution)) | imported_names(exercise.preamble):
        return None
    rewriting = _DrawTwice(exercise)
    with_other_luck = pycode.rewritten(exercise.solution, rewriting.visit)
    if not with_other_luck or not rewriting.lines_of_draws:
        return None
    for key in keys:
        if case := _first_wrong_case(key, with_other_luck):
            advice = say(
                "The result of `%(call)s` depends on the random draws (%(draw)s): a right program that draws in "
                "another way will fail. Give the case a judge that accepts every possible result, "
                'as in `show("roll()", lambda got, expected: got in range(1, 7))`. '
                "A judge that has a parameter `printed` receives the printed text.",
                call=case.call,
                draw=paper_source.place_in_solution(exercise, min(rewriting.lines_of_draws)).name,
            )
            return case.place.problem(advice)
    return None


def _sets_written_in(text: str) -> Iterator[str]:
    """Yield each part of a text that Python would write for a set of two members or more."""
    for braces in _BRACES.findall(text):
        tree = pycode.parsed(braces)
        match tree.body if tree else None:
            case [ast.Expr(ast.Set([_, _, *_]) as members)] if ast.unparse(members) == braces:
                yield braces


def _handles_sets(exercise: Exercise, entry: KeyEntry) -> bool:
    """Say whether there is a real set in the code or the inputs, since braces may also be written by hand."""
    if re.search(r'\{"(frozen)?set":', entry.case.given):
        return True
    for source in (*exercise.solution_paper.files.values(), exercise.preamble, entry.case.code):
        nodes = ast.walk(pycode.tree_of(source))
        if _MAKES_A_SET.search(source) or any(isinstance(node, ast.Set | ast.SetComp) for node in nodes):
            return True
    return False


def printed_set(exercise: Exercise, entry: KeyEntry) -> str | None:
    """Return a set that the reference prints on a case, or returns within a text, if that text is compared."""
    if entry.case.judged:
        return None
    texts = [entry.reference.printed]
    if isinstance(entry.expected, str):
        texts.append(entry.expected)
    written = next(_sets_written_in("\n".join(texts)), None)
    return written if written and _handles_sets(exercise, entry) else None


def set_as_text(keys: Iterable[AnswerKey], exercise: Exercise) -> Problem | None:
    """Warn of a set in a compared text. The order of its members depends on how the set was filled."""
    for key in keys:
        for entry in key.entries:
            if written := printed_set(exercise, entry):
                advice = say(
                    "On `%(call)s`, the reference prints a set, `%(set)s`. A right program may print its members in "
                    "another order, and fail. Have it print `sorted(…)`, or return the set itself.",
                    call=entry.case.call,
                    set=written[:80],
                )
                return _place_of_printing(exercise, entry).problem(advice)
    return None


def dependence_on_set_order(key: AnswerKey) -> Problem | None:
    """Warn of a result that follows the order of a set of numbers, which another hash seed leaves as it is."""
    exercise = key.exercise
    if not any(_handles_sets(exercise, entry) for entry in key.entries[:1] + key.entries[-1:]):
        return None
    backwards = pycode.rewritten(exercise.solution, _WalkSetsBackwards().visit)
    case = _first_wrong_case(key, backwards) if backwards else None
    if not case:
        return None
    advice = say(
        "The result of `%(call)s` depends on the order of a set, which a right program may not share. "
        "Go through `sorted(…)`, or give the case `.any_order()` or a judge.",
        call=case.call,
    )
    return case.place.problem(advice)


def _place_of_printing(exercise: Exercise, entry: KeyEntry) -> Place:
    """Return the solution's line that prints, if only one does, or else the case's line."""
    lines = [
        node.lineno
        for node in ast.walk(pycode.tree_of(paper_source.joined(exercise.solution)))
        if isinstance(node, ast.Name) and node.id == "print"
    ]
    return paper_source.place_in_solution(exercise, lines[0]) if len(lines) == 1 else entry.case.place


def stop_at_input(key: AnswerKey) -> Problem | None:
    """Warn of a case that gives a whole program too few lines. A last `input("Press Enter")` needs none."""
    statements = pycode.statements(key.exercise.solution_paper.main)
    for entry in key.entries:
        line = entry.reference.ended_at_input
        only_pauses = any(node.lineno == line and text.startswith("input(") for node, text in statements[-1:])
        if line and not only_pauses:
            advice = say(
                "The reference stops at an `input()` (%(place)s), for which this case has no line left. "
                "Only what it has printed by then is compared. Give more lines with `.stdin(…)`.",
                place=paper_source.place_in_solution(key.exercise, line).name,
            )
            return entry.case.place.problem(advice)
    return None


def unjudged_text(key: AnswerKey) -> Problem | None:
    """Warn of a case whose only result is a printed text, which its judge does not see."""
    for entry in key.entries:
        case, reference = entry.case, entry.reference
        if case.judged and not case.judge_reads_output and reference.printed and reference.value == "null":
            advice = say(
                "Nothing checks what `%(call)s` prints, since it has a judge. Give the judge a parameter `printed`.",
                call=case.call,
            )
            return case.place.problem(advice)
    return None
