"""Builds the answer key of one variant of an exercise: its cases, and what the reference gives for each."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from werkzeug.utils import cached_property

from grader.exercise.model import Exercise, ExerciseError, imported_names
from grader.grading import assertions, collected_tests, packages
from grader.grading.assertions import Ledger
from grader.grading.reference_faults import (
    assertion_fails,
    reference_fails,
    require_answer,
    require_cases,
    require_loaded,
)
from grader.grading.report import Section
from grader.grading.teacher_code import Case, Comparison, Plan, Ruling, TeacherCode, cause, load_teacher_code
from grader.i18n import say
from grader.sandbox import runner, values
from grader.sandbox.guest import requirements
from grader.sandbox.pace import Pace
from grader.sandbox.protocol import MEBIBYTE, Call, End, Limits, Outcome, Program, Rules, Sandbox, Subject

VARIANTS = 8
# Unless the exercise sets a time limit, it is `TIME_FACTOR` times the reference's slowest case, within these seconds.
MIN_TIME = 1.0
MAX_TIME = 10.0
TIME_FACTOR = 10


@dataclass(frozen=True)
class KeyEntry:
    """One case of an answer key, with the reference's outcome on it."""

    case: Case
    # What is sent to the child that runs a student's program.
    call: Call
    # What the reference did on it.
    reference: Outcome
    # An imported test has the list of assertions that held for the reference, in place of an expected value.
    ledger: Ledger | None = None
    # Whether the case's judge accepts by returning true. Other judges accept by returning nothing.
    judge_returns: bool = False

    @property
    def is_imported_test(self) -> bool:
        """Whether the case comes from a teacher's existing test file, rather than from a call in `cases.py`."""
        return self.ledger is not None

    def is_accepted_by(self, ruling: Ruling) -> bool:
        """Say whether a ruling accepts. A judge that only asserts returns None, as it did for the reference."""
        return bool(ruling.answer) or (ruling.answer is None and not self.judge_returns)

    @cached_property
    def expected(self) -> Any:
        """The value that the reference returned."""
        return values.decode(self.reference.value)

    @cached_property
    def input_size(self) -> int:
        """A rough size, by which feedback picks the smallest failing case."""
        given = values.decode(self.case.given)
        return sum(_size(value) for value in given.values()) + len(self.case.stdin)


def _size(value: object) -> int:
    """Return the size of an integer itself, and the length of any other value as text."""
    if isinstance(value, int):
        return min(abs(value), MEBIBYTE)
    return len(values.display(value, MEBIBYTE))


@dataclass(frozen=True)
class AnswerKey:
    """All that grading a program on one variant needs."""

    teacher_code: TeacherCode
    sections: tuple[Section, ...]
    # These are in running order: the shown cases, then the hidden ones.
    entries: tuple[KeyEntry, ...]
    reference_program: Program
    limits: Limits

    @property
    def exercise(self) -> Exercise:
        return self.teacher_code.exercise

    @property
    def sandbox(self) -> Sandbox:
        return self.teacher_code.sandbox

    @property
    def pace(self) -> Pace:
        """The pace of every child that is started through this key."""
        return self.teacher_code.pace

    def with_pace(self, pace: Pace) -> "AnswerKey":
        """Return the same key, for use at another pace."""
        return replace(self, teacher_code=replace(self.teacher_code, pace=pace))

    def program(self, source: str, stopped_lines: tuple[int, ...] = ()) -> Program:
        """Return a student's code as a program, with the same preamble, rules and files as the reference.

        `stopped_lines` come from an earlier run of that code, and spare this one the limits that its top level met.
        """
        # Most of loading is compiling, which takes longer for a longer text.
        reference = self.reference_program
        times_longer = max(1, len(source) / max(1, len(reference.source)))
        loading_seconds = (reference.reference_seconds or 0) * times_longer
        return replace(
            reference,
            source=source,
            runtime=packages.runtime_for(self.sandbox, source, at_least=reference.runtime),
            forgiving=True,
            stopped_lines=stopped_lines,
            reference_seconds=loading_seconds,
        )


def build(sandbox: Sandbox, exercise: Exercise, variant: int) -> AnswerKey:
    """Run `cases.py`, then the reference on each case. Raises ExerciseError if either is at fault."""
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
    plan, reference = collected_tests.collect(teacher, plan, _reference_program(teacher, plan), limits)
    require_cases(plan)
    cases = sorted(plan.cases, key=lambda case: not case.shown)
    calls = [_call(exercise, case) for case in cases]

    facts = runner.run(sandbox, reference, limits, calls, stops_at_first_limit=True)
    require_loaded(facts.top_level)
    entries = [
        _entry(exercise, case, replace(call, subject=_subject(case, facts.top_level)), outcome)
        for case, call, outcome in zip(cases, calls, facts.cases, strict=True)
    ]
    if all(entry.ledger and entry.ledger.asserts_nothing for entry in entries):
        raise ExerciseError(say("The tests assert nothing."))

    return AnswerKey(
        teacher,
        plan.sections,
        _judge_reference(teacher, entries),
        _with_what_loading_showed(reference, plan, facts.top_level),
        replace(limits, cpu=exercise.settings.limits.time or _time_limit(facts)),
    )


def runs_program(case: Case) -> bool:
    """Say whether a case runs the whole program, rather than calling something that it defines."""
    return "run_program" in case.names


def line_at(exercise: Exercise, case: Case, site: str) -> str:
    """Return the line of an imported test that `site` names, as in `tests.py:12:4`."""
    file, line_number, *_ = site.split(":")
    lines = exercise.helpers.get(file.removesuffix(".py"), case.code).split("\n")
    if not 0 < int(line_number) <= len(lines):
        return ""
    return lines[int(line_number) - 1].strip()[:200]


def _limits_for_reference(exercise: Exercise) -> Limits:
    settings = exercise.settings.limits
    return Limits(settings.time or MAX_TIME, settings.memory * MEBIBYTE, settings.output * 1024, steps=settings.steps)


def _time_limit(reference_facts: runner.Facts) -> float:
    slowest = max(outcome.cpu for outcome in (reference_facts.top_level, *reference_facts.cases))
    seconds = min(max(TIME_FACTOR * slowest, MIN_TIME), MAX_TIME)
    return round(seconds, 1)


def _reference_program(teacher: TeacherCode, plan: Plan) -> Program:
    exercise = teacher.exercise
    settings = exercise.settings
    shown_tests = [name for case in plan.cases if case.shown for name in collected_tests.modules_of(case)]
    test_sources = [exercise.helpers[name] for name in {case.file for case in plan.cases if case.test}]
    users = [exercise.preamble, *test_sources, *(case.code for case in plan.cases)]
    demands = requirements.demands(settings.requires, exercise.solution, users)
    return Program(
        exercise.solution,
        exercise.preamble,
        Rules(settings.bans, settings.imports, settings.modules, demands),
        compiled_preamble=teacher.compiled_preamble,
        runs_top_level=not all(runs_program(case) for case in plan.cases),
        files={name: content.decode("latin-1") for name, content in exercise.data.items()},
        module_sources=exercise.helpers_of([*settings.modules, *shown_tests]),
        import_name=plan.module,
        shared=plan.shared,
        tested_names=tuple(sorted({name for case in plan.cases for name in case.names})),
        runtime=packages.runtime_of_reference(teacher.sandbox, exercise, [case.code for case in plan.cases]),
    )


def _with_what_loading_showed(reference: Program, plan: Plan, top_level: Outcome) -> Program:
    """Add the names that a student must define too: those of the reference that the cases use."""
    defined = set(top_level.defined)
    used_by_cases = {name for case in plan.cases for name in case.names} & defined
    used_by_preamble = set(plan.preamble_names) & defined
    has_imported_tests = any(case.test for case in plan.cases)
    return replace(
        reference,
        exported_names=tuple(sorted(used_by_cases | used_by_preamble)),
        required_names=tuple(sorted(used_by_cases)),
        tested_names=tuple(sorted(used_by_cases)),
        shared=tuple(sorted(used_by_cases | set(plan.shared))) if has_imported_tests else (),
        reference_seconds=top_level.cpu,
    )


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
