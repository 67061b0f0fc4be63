"""Groups an exercise's cases into families, whose members differ only by their input. A new case joins one."""

import ast
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.authoring import pycode
from grader.authoring.generation import example_calls, proposals
from grader.authoring.generation.example_calls import Arguments
from grader.authoring.generation.killing import lifting
from grader.authoring.generation.killing.cases_file import CasesFile, NewCase, is_declaration
from grader.exercise.model import Exercise, ExerciseError
from grader.grading.answer_key import AnswerKey, KeyEntry
from grader.grading.teacher_code import CASES_FILE, Case, load_teacher_code
from grader.sandbox import values
from grader.sandbox.protocol import MEBIBYTE

_LONGEST_OPTIONS = 1000
_MOST_EXAMPLES = 200
_MARK = "'a place for a case'"


@dataclass(frozen=True)
class Pattern:
    """What the cases of a family have in common. An input has a value for each variable, then the typed lines."""

    code: str
    variables: tuple[str, ...]
    has_typed_lines: bool
    # These two are as `cases.py` writes them.
    judge: str
    options: str

    def line(self, arguments: Arguments) -> str:
        """Return the line of `cases.py` that declares a hidden case on this input."""
        given = zip(self.variables, arguments, strict=False)
        words = [
            _quoted(self.code),
            self.judge,
            *(f"{name}={values.display(value, MEBIBYTE)}" for name, value in given),
        ]
        line = f"hide({', '.join(filter(None, words))})"
        if self.has_typed_lines:
            typed = "".join(f"{typed_line}\n" for typed_line in arguments[-1])
            line += f".stdin({_quoted(typed)})"
        return line + self.options


@dataclass(frozen=True, eq=False)
class Family:
    """The cases of one section that have the same pattern."""

    pattern: Pattern
    # One of them, in the first variant.
    model: KeyEntry
    # The index of the statement of `cases.py` that a new one follows.
    after: int
    # Their inputs, in every variant.
    examples: list[Arguments] = field(default_factory=list)

    def new_case(self, arguments: Arguments) -> NewCase:
        return NewCase(self.pattern.line(arguments), self.after)


def with_cases_source(exercise: Exercise, source: str) -> Exercise:
    return Exercise(exercise.slug, {**exercise.files, CASES_FILE: source.encode()})


def _quoted(text: str) -> str:
    written = repr(text)
    return written if '"' in text else f'"{written[1:-1]}"'


def _judge_of(case: Case, cases_file: CasesFile) -> str | None:
    """Return a case's judge as it is written, or None if that text might mean something else on another line."""
    if not case.judged:
        return ""
    if case.place.file != CASES_FILE:
        return None
    judges = {
        ast.unparse(node.args[1]): node.args[1]
        for node in ast.walk(cases_file.tree)
        if isinstance(node, ast.Call) and is_declaration(node) and node.args[1:] and node.lineno == case.place.line
    }
    if len(judges) != 1:
        return None
    [(text, judge)] = judges.items()
    return None if pycode.reads(judge) & _changing_names(cases_file, case, judge) else text


def _changing_names(cases_file: CasesFile, case: Case, judge: ast.expr) -> set[str]:
    """Return the names that are set several times, or by the loop or the function that declares a case."""
    bindings = Counter(name for node in cases_file.statements for name in pycode.binds(node))
    names = {name for name, count in bindings.items() if count > 1}
    for statement in cases_file.statements:
        if statement.lineno <= (case.place.line or 0) <= (statement.end_lineno or 0):
            names |= _set_within(statement)
    return names - _set_within(judge)


def _set_within(tree: ast.AST) -> set[str]:
    nodes = list(ast.walk(tree))
    assigned = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return assigned | {node.arg for node in nodes if isinstance(node, ast.arg)}


def _pattern_and_input(case: Case, judge: str, signatures: lifting.Signatures) -> tuple[Pattern, Arguments] | None:
    """Split a case in two, unless it has no input that can be written as plain data."""
    code, variables = lifting.lifted(case.code, values.decode(case.given), signatures)
    arguments: list[Any] = list(variables.values())
    if case.stdin:
        arguments.append([proposals.typed_value(line) for line in case.stdin.splitlines()])
    options = "".join(f".file({_quoted(name)}, {_quoted(content)})" for name, content in case.files)
    options += ".raises()" if case.raises else ""
    options += example_calls.options_of(case)
    if not arguments or len(options) > _LONGEST_OPTIONS or not example_calls.is_literal(arguments):
        return None
    return Pattern(code, tuple(variables), bool(case.stdin), judge, options), tuple(arguments)


def _ends_of_sections(key: AnswerKey, cases_file: CasesFile) -> dict[int, int]:
    """Return, by section, the statement after which a case joins it. Some sections that a loop declares have none.

    A function may declare sections too, so the file is run with a mark after each statement that might declare a case.
    """
    marks = [
        NewCase(f'__import__("grader.cases").cases.hide("{_MARK}", after={index})', index)
        for index, node in enumerate(cases_file.statements)
        if cases_file.ends_its_line(index) and not isinstance(node, (*pycode.DEFINITIONS, ast.Import, ast.ImportFrom))
    ]
    try:
        marked = load_teacher_code(key.sandbox, with_cases_source(key.exercise, cases_file.with_lines(marks)), 0).plan()
    except ExerciseError:
        return {}
    own_cases = iter(key.teacher_code.plan().cases)
    ends: dict[int, int] = {}
    # The section of the last real case, as the marked file numbers it and as the real one does.
    marked_section, section = -1, -1
    for case in marked.cases:
        if case.code != _MARK:
            marked_section, section = case.section, next(own_cases, case).section
            ends.pop(section, None)
        elif case.section == marked_section:
            ends.setdefault(section, values.decode(case.given)["after"])
    return ends


def find(keys: Sequence[AnswerKey], cases_file: CasesFile) -> list[Family]:
    """Return the families that a case can be added to, given the key of each variant. The largest come first."""
    signatures = lifting.signatures_in(keys[0].reference_program.source)
    ends = _ends_of_sections(keys[0], cases_file)
    plain_entries = [(key, entry) for key in keys for entry in key.entries if not entry.case.test]
    cases_by_place = {entry.case.place: entry.case for _key, entry in plain_entries if entry.case.judged}
    judges = {place: _judge_of(case, cases_file) for place, case in cases_by_place.items()}
    families: dict[tuple[Pattern, int], Family] = {}
    for key, entry in plain_entries:
        case = entry.case
        judge = judges[case.place] if case.judged else ""
        split = None if judge is None or case.section not in ends else _pattern_and_input(case, judge, signatures)
        if not split:
            continue
        pattern, arguments = split
        if key is keys[0]:
            families.setdefault((pattern, case.section), Family(pattern, entry, ends[case.section]))
        family = families.get((pattern, case.section))
        if family and len(family.examples) < _MOST_EXAMPLES and arguments not in family.examples:
            family.examples.append(arguments)
    return _in_turns(list(families.values()))


def _in_turns(families: Sequence[Family]) -> list[Family]:
    """Order families so that each function has its largest before any has a second."""
    counts: Counter[frozenset[str]] = Counter()
    turns = {}
    for family in sorted(families, key=lambda family: -len(family.examples)):
        functions = family.model.call.subject.functions
        turns[family] = counts[functions]
        counts[functions] += 1
    return sorted(turns, key=turns.__getitem__)
