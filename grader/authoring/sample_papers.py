"""Checks the attempts of an exercise that has questions: those that have answers, and those that tests must catch."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from grader.authoring import pycode, sample_programs
from grader.exercise.model import Attempt
from grader.exercise.paper import ANSWERS_FILE, Paper
from grader.exercise.paper_folders import SOLUTION
from grader.exercise.problems import Place, Problem
from grader.grading import verdicts
from grader.grading.answer_key import AnswerKey
from grader.grading.engine import Engine
from grader.grading.questions import answers, student_tests
from grader.grading.questions.declared import about
from grader.grading.questions.keys import QuestionKey
from grader.grading.report import Report, Verdict
from grader.grading.source import repair
from grader.i18n import Text, say
from grader.sandbox.protocol import Rules

_VERDICTS = [verdict for verdict in Verdict if verdict is not Verdict.SKIPPED]


def attempt_problem(engine: Engine, attempt: Attempt, key: AnswerKey) -> Problem | None:
    """Refuse an attempt that misses its verdict. Its answers count only if it has an `answers.json`."""
    paper = Paper.unpacked(attempt.source)
    is_well_named = attempt.verdict in _VERDICTS
    if is_well_named and _has_answers(key, attempt):
        if _is_like_first_variant(engine, key):
            return _problem_of_whole_paper(engine, attempt, key)
        if attempt.verdict == Verdict.WRONG:  # The wrong part may be an answer, which was written for variant 0.
            return None
    code_alone = replace(attempt, source=Paper(paper.files).packed())
    problem = sample_programs.attempt_problem(engine.for_programs_alone(), code_alone, key)
    if problem and is_well_named and _is_left_to_tests(engine.key(key.exercise, 0), attempt):
        return None
    return problem


def attempt_warnings(engine: Engine, key: AnswerKey) -> Iterator[Problem]:
    yield from sample_programs.attempt_warnings(engine.for_programs_alone(), key)
    for question_key, attempt in _unproven_attempts(key):
        advice = say(
            "Nothing shows that tests can tell this attempt from the solution. "
            "Add an attempt whose answers.json has tests that catch it."
        )
        yield Place(attempt.file).problem(about(question_key.declaration.name, advice))


def solution_answers_problem(engine: Engine, key: AnswerKey) -> Problem | None:
    """Refuse the answers that a solution's folder may have, unless they are right."""
    file = SOLUTION + ANSWERS_FILE
    folder = key.exercise.folders.papers.get(SOLUTION)
    if not folder or not folder.answers:
        return None
    paper = Paper(key.exercise.solution_paper.files, folder.answers)
    report = engine.grade(key.exercise, paper.packed())
    wrong = [result for result in report.questions if result.falls_short and result.question.name in folder.answers]
    faults = [
        *answers.notes_on_ignored(key, folder.answers),
        *(about(result.question.name, result.message) for result in wrong if result.message),
    ]
    return Place(file).problem(faults[0]) if faults else None


def uncatchable_attempt(key: AnswerKey) -> Problem | None:
    """Refuse an attempt of `against` that no test should be expected to catch."""
    for question_key, attempt in _unproven_attempts(key):
        changed_names = _changed_names(key.exercise.solution_paper, Paper.unpacked(attempt.source))
        tested_names = {name for entry in key.entries for name in entry.call.subject.words}
        if attempt.verdict == Verdict.PASSED or not changed_names or changed_names & tested_names:
            advice = say(
                "Tests must catch this attempt, but it behaves like the solution wherever it was tried. "
                "Make it wrong, add a case that it fails, or take it out of `against`."
            )
            return Place(attempt.file, 1).problem(about(question_key.declaration.name, advice))
    return None


def _has_answers(key: AnswerKey, attempt: Attempt) -> bool:
    return bool(attempt.folder) and attempt.folder + ANSWERS_FILE in key.exercise.files


def _is_like_first_variant(engine: Engine, key: AnswerKey) -> bool:
    """Say whether answers that were written for variant 0 fit this variant too."""

    def asked(answer_key: AnswerKey) -> list[object]:
        return [question_key.declaration for question_key in answer_key.teacher_code.questions]

    return asked(key) == asked(engine.key(key.exercise, 0))


def _problem_of_whole_paper(engine: Engine, attempt: Attempt, key: AnswerKey) -> Problem | None:
    answers_place = Place(attempt.folder + ANSWERS_FILE)
    if ignored := answers.notes_on_ignored(key, Paper.unpacked(attempt.source).answers):
        return answers_place.problem(ignored[0])
    if attempt.verdict in (Verdict.TIMEOUT, Verdict.MEMORY) and key.teacher_code.variant > 0:
        return None  # Each run would wait for the limit.
    report = engine.grade(key.exercise, attempt.source, key.teacher_code.variant)
    if report.verdict == attempt.verdict:
        return None
    advice = say(
        "This attempt must get the verdict `%(wanted)s`, as its name says, but it gets `%(verdict)s`. %(cause)s "
        "If it no longer fits the exercise, rewrite it, rename it or remove it.",
        wanted=attempt.verdict,
        verdict=report.verdict.value,
        cause=_why(report),
    )
    if report.program_passed:
        return answers_place.problem(advice)
    return Place(attempt.folder + report.file if report.file else attempt.file, report.line or 1).problem(advice)


def _why(report: Report) -> Text:
    for result in report.questions:
        if report.program_passed and result.falls_short and result.message:
            return about(result.question.name, result.message)
    return report.message


def _attempts_to_catch(key: AnswerKey) -> Iterator[tuple[QuestionKey, Attempt]]:
    for question_key in key.teacher_code.questions:
        files = [target.file for target in question_key.bench.attempts] if question_key.bench else []
        yield from ((question_key, attempt) for attempt in key.exercise.attempts if attempt.file in files)


def _is_left_to_tests(key: AnswerKey, attempt: Attempt) -> bool:
    """Say whether an attempt is for tests to catch, while the cases miss it. `uncatchable_attempt` then decides."""
    is_to_be_caught = any(attempt == to_catch for _question_key, to_catch in _attempts_to_catch(key))
    return is_to_be_caught and _passes_every_case(key, attempt)


def _passes_every_case(key: AnswerKey, attempt: Attempt) -> bool:
    code = repair(Paper(Paper.unpacked(attempt.source).files).packed())[0]
    return verdicts.grade_cases(key, code, key.entries).verdict is Verdict.PASSED


def _unproven_attempts(key: AnswerKey) -> Iterator[tuple[QuestionKey, Attempt]]:
    """Yield each attempt of an `against` that neither the cases nor the author's own tests tell from the reference."""
    # As for a student's tests, no ban holds and no step is counted.
    reference = replace(key.reference_program, rules=Rules(modules=key.exercise.settings.modules))
    relaxed_key = replace(key, reference_program=reference, limits=replace(key.limits, steps=None))
    for question_key, attempt in _attempts_to_catch(key):
        if _passes_every_case(relaxed_key, attempt) and not _is_caught_by_a_sample(key, question_key, attempt):
            yield question_key, attempt


def _is_caught_by_a_sample(key: AnswerKey, question_key: QuestionKey, attempt: Attempt) -> bool:
    bench = question_key.bench
    assert bench
    targets = tuple(target for target in bench.attempts if target.file == attempt.file)
    against_it_alone = replace(question_key, bench=replace(bench, attempts=targets))
    samples = [paper.answers.get(question_key.question.name) for paper in key.exercise.folders.papers.values()]
    return any(student_tests.mark(key, against_it_alone, tests).earned for tests in samples if isinstance(tests, str))


def _changed_names(first: Paper, second: Paper) -> set[str]:
    """Return the names of the definitions that differ in two papers. An empty name stands for other statements."""
    differing = _statements(first) ^ _statements(second)
    return {name for _file, name, _dump in differing}


def _statements(paper: Paper) -> set[tuple[str, str, str]]:
    """Return the file, the name and the tree of each top-level statement. Comments and docstrings do not count."""
    statements = set()
    for file, source in paper.files.items():
        tree = pycode.tree_of(source)
        for node in ast.walk(tree):
            if isinstance(node, (ast.Module, *pycode.DEFINITIONS)) and ast.get_docstring(node) is not None:
                del node.body[0]
        statements |= {(file, getattr(node, "name", ""), ast.dump(node)) for node in tree.body}
    return statements
