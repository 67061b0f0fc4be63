"""Checks the programs that come with an exercise against its cases: the starter, the attempts and an empty solution."""

import ast
import re
from collections.abc import Iterator

from grader.authoring import pycode
from grader.exercise.model import Attempt, Exercise, imported_names
from grader.exercise.paper import MAIN, Paper
from grader.exercise.problems import Place, Problem
from grader.grading import paper_source, verdicts
from grader.grading.answer_key import AnswerKey, KeyEntry
from grader.grading.engine import Engine
from grader.grading.graded import GradedProgram
from grader.grading.report import Verdict
from grader.i18n import say

_SLOW = (Verdict.TIMEOUT, Verdict.MEMORY)
# The verdicts that a program does not get for a fault that grading forgives.
_FORGIVABLE = (*_SLOW, Verdict.ERROR, Verdict.FORBIDDEN, Verdict.OUTPUT_LIMIT)
_EXITS = re.compile(r"\b(exit|quit|SystemExit)\b")
_VERDICTS = [verdict for verdict in Verdict if verdict is not Verdict.SKIPPED]
_ASKS_TO_RETURN = re.compile(r"\b(renvo[iy]|retourn|return)", re.IGNORECASE)
_ASKS_TO_PRINT = re.compile(r"\b(affich|imprim|print|display|output)", re.IGNORECASE)


def _grade(key: AnswerKey, code: str) -> GradedProgram:
    source, _notes = paper_source.of_paper(key.exercise, Paper.unpacked(code), key.reference_program.import_name)
    return verdicts.grade_cases(key, source, key.entries)


def starter_problem(key: AnswerKey) -> Problem | None:
    """Refuse a starter that earns points, unless `starter_warning` is enough for it."""
    if key.exercise.settings.source:
        return None
    graded = _grade(key, key.exercise.starter)
    return None if _was_forgiven(key.exercise, key.exercise.starter, graded) else _points_of_starter(key, graded)


def starter_warning(key: AnswerKey) -> Problem | None:
    """Warn of points that an imported starter earns, or that the sound part of a faulty one does.

    An imported exercise was not written for our rule, and a starter with holes is not meant to be run as it is.
    """
    return _points_of_starter(key, _grade(key, key.exercise.starter))


def _was_forgiven(exercise: Exercise, code: str, graded: GradedProgram) -> bool:
    """Say whether grading may have passed over a fault of a program, on which its author may have counted.

    That is a statement left out, an early end, or an import that the solution does without.
    """
    if exercise.is_sql:
        return False
    code, solution = paper_source.joined(code), paper_source.joined(exercise.solution)
    has_omissions = bool(graded.top_level.faults or graded.top_level.skipped)
    ends_early = bool(_EXITS.search(code)) or any(case.outcome.ended_at_input for case in graded.cases)
    has_other_imports = bool(imported_names(code) - imported_names(solution))
    return has_omissions or ends_early or has_other_imports


def _points_of_starter(key: AnswerKey, graded: GradedProgram) -> Problem | None:
    if not graded.loaded:
        return None
    for index, section in enumerate(key.sections):
        if index in graded.failed_sections or not section.points:
            continue
        entries = [entry for entry in key.entries if entry.case.section == index]
        if not any(map(_has_result, entries)):
            names = {_function_called(entry) for entry in entries}
            for function in _idle_functions(key):
                if function.name in names:
                    return _returns_nothing(key.exercise, function)
        if _stripped(key.exercise.starter_paper) == _stripped(key.exercise.solution_paper):
            return Place(key.exercise.starter_file, 1).problem(
                say("The starter earns points, since it is the solution. Leave in it only what students start from.")
            )
        advice = say(
            "The starter earns points, since it passes every case of the section that has this line. "
            "Add a case that it fails, or take the answer out of %(file)s.",
            file=key.exercise.starter_file.removesuffix(MAIN),
        )
        return entries[0].case.place.problem(advice)
    return None


def _stripped(paper: Paper) -> dict[str, str]:
    return {name: text.strip() for name, text in paper.files.items()}


def _has_result(entry: KeyEntry) -> bool:
    """Say whether the reference returns, prints, draws or raises anything on a case."""
    reference = entry.reference
    has_value = reference.value != "null" or bool(reference.drawings)
    return entry.is_imported_test or entry.case.raises or has_value or bool(reference.printed)


def _function_called(entry: KeyEntry) -> str:
    """Return the name of the function or method whose result is the case's value, or nothing if there is none."""
    tree = None if entry.is_imported_test else pycode.parsed(entry.case.code)
    last_statement = tree.body[-1] if tree and tree.body else None
    match last_statement:
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name))):
            return name
    return ""


def _functions_with_their_entries(key: AnswerKey) -> Iterator[tuple[ast.FunctionDef, list[KeyEntry]]]:
    """Yield each function of the solution that gives some cases their value, with those cases."""
    entries_by_function: dict[str, list[KeyEntry]] = {}
    for entry in key.entries:
        entries_by_function.setdefault(_function_called(entry), []).append(entry)
    tree = pycode.parsed(paper_source.joined(key.exercise.solution))
    for node in ast.walk(tree) if tree else ():
        if isinstance(node, ast.FunctionDef) and node.name in entries_by_function:
            yield node, entries_by_function.pop(node.name)


def _idle_functions(key: AnswerKey) -> Iterator[ast.FunctionDef]:
    """Yield the solution's functions that give no result on any of their cases, which empty functions then pass."""
    for function, entries in _functions_with_their_entries(key):
        if any(map(_has_result, entries)):
            continue
        files = {name: pycode.hollow(text) or text for name, text in key.exercise.solution_paper.files.items()}
        emptied = verdicts.grade_cases(key, Paper(files).packed(), entries)
        if emptied.verdict is Verdict.PASSED:
            yield function


def _returns_nothing(exercise: Exercise, function: ast.FunctionDef) -> Problem:
    advice = say(
        "`%(name)s` returns nothing on any of its cases, so an empty function passes them. Give it a `return`. "
        "If it changes its argument instead, end each case with that argument, as in `%(name)s(t); t`.",
        name=function.name,
    )
    return paper_source.place_in_solution(exercise, function.lineno).problem(advice)


def missing_returns(key: AnswerKey) -> Iterator[Problem]:
    """Warn of each function of the solution that gives nothing to compare, or prints what it should return."""
    for function in _idle_functions(key):
        yield _returns_nothing(key.exercise, function)
    prompt = key.exercise.prompt("fr")
    if _ASKS_TO_PRINT.search(prompt) or not _ASKS_TO_RETURN.search(prompt):
        return
    for function, entries in _functions_with_their_entries(key):
        if all(entry.reference.value == "null" and entry.reference.printed for entry in entries):
            advice = say(
                "`%(name)s` prints its result and has no `return`, while the prompt asks to return it. "
                "A student who returns it will fail.",
                name=function.name,
            )
            yield paper_source.place_in_solution(key.exercise, function.lineno).problem(advice)


def attempt_problem(engine: Engine, attempt: Attempt, key: AnswerKey) -> Problem | None:
    """Refuse an attempt that does not get the verdict with which its name starts, unless a warning is enough."""
    if attempt.verdict not in _VERDICTS and attempt.folder:
        advice = say("The name of this folder must start with a verdict, as in `wrong.idea`.")
        return Place(attempt.folder).problem(advice)
    if attempt.verdict not in _VERDICTS:
        advice = say(
            "The name of this file must start with a verdict, as in `%(example)s`. The verdicts are: %(verdicts)s.",
            example="wrong.idea" + key.exercise.suffix,
            verdicts=", ".join(_VERDICTS),
        )
        return Place(attempt.file).problem(advice)
    if attempt.verdict in _SLOW and key.teacher_code.variant > 0 and not key.limits.steps:
        return None  # Each run would wait for the time limit.
    graded = _grade(key, attempt.source)
    if graded.verdict == attempt.verdict or _counts_on_forgiven_fault(key.exercise, attempt, graded):
        return None
    return _missed_verdict(engine, attempt, key)


def attempt_warnings(engine: Engine, key: AnswerKey) -> Iterator[Problem]:
    """Warn of each attempt that misses its verdict because its fault is one that grading forgives."""
    for attempt in key.exercise.attempts:
        statements = pycode.statements(paper_source.joined(attempt.source))
        only_defines = all(isinstance(node, pycode.DEFINITIONS) for node, _text in statements)
        if attempt.verdict not in _FORGIVABLE or (attempt.verdict in _SLOW and only_defines):
            continue
        if _grade(key, attempt.source).verdict != attempt.verdict:
            yield _missed_verdict(engine, attempt, key)


def _counts_on_forgiven_fault(exercise: Exercise, attempt: Attempt, graded: GradedProgram) -> bool:
    if attempt.verdict == Verdict.FORBIDDEN and not exercise.is_sql:
        # A program may open files, and may have a method of its own with a banned name.
        words = set(re.findall(r"\w+", paper_source.joined(attempt.source)))
        if words & {"open", *(ban.lstrip(".") for ban in exercise.settings.bans)}:
            return True
    return attempt.verdict in _FORGIVABLE and _was_forgiven(exercise, attempt.source, graded)


def _missed_verdict(engine: Engine, attempt: Attempt, key: AnswerKey) -> Problem:
    """Say what an attempt gets in place of its verdict, why, and what to do."""
    report = engine.grade(key.exercise, attempt.source, key.teacher_code.variant)
    if report.verdict is Verdict.PASSED:
        advice = say(
            "This attempt must get the verdict `%(wanted)s`, as its name says, but it passes every case. "
            "Add a case that it fails. If it no longer fits the exercise, remove it.",
            wanted=attempt.verdict,
        )
        return Place(attempt.file, 1).problem(advice)
    why = report.message
    if report.lead is not None and report.is_sql:
        why = say("On the case of %(case)s: %(cause)s", case=key.entries[report.lead].case.place.name, cause=why)
    elif report.lead is not None:
        why = say("On `%(call)s`: %(cause)s", call=key.entries[report.lead].case.call, cause=why)
    advice = say(
        "This attempt must get the verdict `%(wanted)s`, as its name says, but it gets `%(verdict)s`. %(cause)s "
        "If it no longer fits the exercise, rewrite it, rename it or remove it.",
        wanted=attempt.verdict,
        verdict=report.verdict.value,
        cause=why,
    )
    if report.file in ("", MAIN):
        return Place(attempt.file, report.line or 1).problem(advice)
    has_that_file = bool(attempt.folder) and attempt.folder + report.file in key.exercise.files
    place = Place(attempt.folder + report.file, report.line) if has_that_file else Place(attempt.file, 1)
    return place.problem(advice)
