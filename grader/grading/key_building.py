"""Builds an answer key, by running `cases.py` and then the reference."""

import re
from dataclasses import replace
from functools import partial

from grader.exercise.model import Exercise, ExerciseError, imported_names
from grader.grading import assertions, collected_tests, packages, reference_program
from grader.grading.answer_key import MAX_TIME, AnswerKey, KeyEntry, line_at, runs_program, time_limit_for
from grader.grading.assertions import Ledger
from grader.grading.questions import building
from grader.grading.reference_faults import (
    assertion_fails,
    reference_fails,
    require_answer,
    require_cases,
    require_loaded,
)
from grader.grading.teacher_code import Case, Comparison, TeacherCode, cause, load_teacher_code
from grader.i18n import say
from grader.sandbox import runner, values
from grader.sandbox.protocol import MEBIBYTE, Call, End, Limits, Outcome, Sandbox, Subject


def build(sandbox: Sandbox, exercise: Exercise, variant: int) -> AnswerKey:
    """Run `cases.py`, then the reference on each case and question. Raises ExerciseError if either is at fault."""
    key = _key_of_cases(sandbox, exercise, variant)
    questions = building.build(key, key.teacher_code.plan().questions)
    return replace(key, teacher_code=replace(key.teacher_code, questions=questions))


def _key_of_cases(sandbox: Sandbox, exercise: Exercise, variant: int) -> AnswerKey:
    if exercise.is_sql:
        from grader.grading.sql import key

        return key.build(sandbox, exercise, variant)
    try:
        return _build(sandbox, exercise, variant)
    except ExerciseError:
        packages.require_offered(sandbox, exercise)
        raise


def _build(sandbox: Sandbox, exercise: Exercise, variant: int) -> AnswerKey:
    teacher = load_teacher_code(sandbox, exercise, variant)
    plan = teacher.plan()
    limits = _limits_for_reference(exercise)
    plan, reference = collected_tests.collect(teacher, plan, reference_program.of_plan(teacher, plan), limits)
    require_cases(plan)
    if not plan.cases:
        reference = replace(reference, runs_top_level=True)
    cases = sorted(plan.cases, key=lambda case: not case.shown)
    calls = [_call(exercise, case) for case in cases]

    facts = runner.run(sandbox, reference, limits, calls, stops_at_first_limit=True)
    require_loaded(exercise, facts.top_level)
    entries = [
        _entry(exercise, case, replace(call, subject=_subject(case, facts.top_level)), outcome)
        for case, call, outcome in zip(cases, calls, facts.cases, strict=True)
    ]
    if entries and all(entry.ledger and entry.ledger.asserts_nothing for entry in entries):
        raise ExerciseError(say("The tests assert nothing."))

    return AnswerKey(
        teacher,
        plan.sections,
        _judge_reference(teacher, entries),
        reference_program.with_what_loading_showed(reference, plan, facts.top_level),
        replace(limits, cpu=exercise.settings.limits.time or _time_limit(facts)),
    )


def _limits_for_reference(exercise: Exercise) -> Limits:
    settings = exercise.settings.limits
    return Limits(settings.time or MAX_TIME, settings.memory * MEBIBYTE, settings.output * 1024, steps=settings.steps)


def _time_limit(reference_facts: runner.Facts) -> float:
    slowest = max(outcome.cpu for outcome in (reference_facts.top_level, *reference_facts.cases))
    return time_limit_for(slowest)


def _call(exercise: Exercise, case: Case) -> Call:
    """Return the call that runs `case` on the reference."""
    return Call(
        case.code,
        case.given,
        case.stdin,
        case.seed,
        whole_output=True,
        draws=not case.test,
        returns_given=case.strict and not case.test and bool(values.decode(case.given)),
        raises=case.raises and runs_program(case),
        files=case.files,
        test=case.test,
        file=case.file,
        modules=tuple(_sources_of_hidden_test(exercise, case).items()),
    )


def _subject(case: Case, reference_top_level: Outcome) -> Subject:
    """Return what a case is about. One that names nothing of the program's reaches it through its other names."""
    names = frozenset(case.names)
    code = case.label if case.test else case.code
    functions = names.intersection(reference_top_level.defined) or names
    return Subject(case.section, functions, words=names.union(re.findall(r"\w+", code)))


def _sources_of_hidden_test(exercise: Exercise, case: Case) -> dict[str, str]:
    """Return the modules that a hidden test needs. They travel with it, so a child gets them after the shown cases."""
    if case.shown or not case.test:
        return {}
    return exercise.helpers_of(collected_tests.modules_of(case) if case.test == "unit" else imported_names(case.code))


def _entry(exercise: Exercise, case: Case, call: Call, outcome: Outcome) -> KeyEntry:
    require_answer(case, outcome)
    ledger = None
    if case.test:
        ledger = _ledger_of_reference(exercise, case, outcome)
        outcome = replace(outcome, value="null", printed="")
    # What a student prints counts only if the reference prints too, or if the judge reads it.
    whole_output = bool(outcome.printed) or case.judge_reads_output
    students_call = replace(
        call, whole_output=whole_output, draws=bool(outcome.drawings), reference_seconds=outcome.cpu
    )
    return KeyEntry(case, students_call, outcome, ledger)


def _ledger_of_reference(exercise: Exercise, case: Case, outcome: Outcome) -> Ledger:
    """Read what an imported test asserted about the reference, all of which must hold."""
    try:
        ledger = assertions.read(outcome.value)
        if not ledger.failure:
            return ledger
        mismatch = assertions.explain(ledger, ledger, partial(line_at, exercise, case))
    except ValueError as error:
        raise reference_fails(case, cause(Outcome(End.CRASHED))) from error
    sides = " ≠ ".join(values.display(values.decode(side), 100) for side in mismatch.sides or ())
    raise assertion_fails(case, ledger.failure.site, sides or mismatch.message or "")


def _judge_reference(teacher: TeacherCode, entries: list[KeyEntry]) -> tuple[KeyEntry, ...]:
    """Require that each judge accepts the reference, and note in the entries how it says so."""
    judged = [entry for entry in entries if entry.case.judged and not entry.case.raises]
    rulings = teacher.judge(
        [
            Comparison(entry.case, entry.reference.value, entry.reference.value, entry.reference.printed)
            for entry in judged
        ]
    )
    accepted_by_returning = set()
    for entry, ruling in zip(judged, rulings, strict=True):
        if ruling.answer is False:
            raise reference_fails(entry.case, ruling.message or say("its own judge refuses it"))
        if ruling.answer:
            accepted_by_returning.add(entry.case.number)
    return tuple(replace(entry, judge_returns=entry.case.number in accepted_by_returning) for entry in entries)
