"""The answer key of a revision and variant: its cases, and what the reference gives for each."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from grader.exercise.model import Exercise, ExerciseError, imported_names
from grader.grading import assertions
from grader.grading.assertions import Ledger
from grader.grading.report import CaseResult, Section
from grader.grading.teacher_code import Case, Plan, TeacherCode, cause
from grader.i18n import Text, say
from grader.sandbox import runner, values
from grader.sandbox.protocol import MEBIBYTE, Call, End, Limits, Outcome, Program, Rules, Sandbox

VARIANTS = 8
MAX_CASES = 500
MIN_TIME, MAX_TIME, TIME_FACTOR = 1.0, 10.0, 10


@dataclass(frozen=True)
class KeyEntry:
    """`judge_returns` tells that the case's judge accepts by returning true, not by staying silent.

    An imported test has a `ledger` in place of an expected value.
    """

    case: Case
    sent: Call
    reference: Outcome
    ledger: Ledger | None = None
    judge_returns: bool = False

    @cached_property
    def expected(self) -> Any:
        return values.decode(self.reference.value)

    @cached_property
    def call(self) -> Call:
        return replace(self.sent, whole_output=bool(self.reference.printed))

    @cached_property
    def passing(self) -> list[CaseResult]:
        """Keeps the report's line for a result that is the reference's very own, once it has been written."""
        return []

    @cached_property
    def weight(self) -> int:
        """Orders cases from the smallest input: a number weighs its value, other data its length as text."""
        given = values.decode(self.case.given).values()
        sizes = (min(abs(v), MEBIBYTE) if isinstance(v, int) else len(values.display(v, MEBIBYTE)) for v in given)
        return sum(sizes) + len(self.case.stdin)


@dataclass(frozen=True)
class AnswerKey:
    """`entries` are in running order: shown cases, then hidden ones."""

    teacher: TeacherCode
    sections: tuple[Section, ...]
    entries: tuple[KeyEntry, ...]
    reference: Program
    limits: Limits

    @property
    def exercise(self) -> Exercise:
        return self.teacher.exercise

    def program(self, source: str) -> Program:
        return replace(self.reference, source=source)


def build(sandbox: Sandbox, exercise: Exercise, variant: int) -> AnswerKey:
    teacher = TeacherCode(sandbox, exercise, variant)
    plan = teacher.plan()
    _require_cases(plan)
    cases = sorted(plan.cases, key=lambda case: not case.shown)
    asked = exercise.settings.limits
    limits = Limits(asked.time or MAX_TIME, asked.memory * MEBIBYTE, asked.output * 1024, steps=asked.steps)
    reference, calls = _program(teacher, plan), [_call(exercise, case) for case in cases]
    facts = runner.run(sandbox, reference, limits, calls)
    waits_for_input = facts.top_level.error and facts.top_level.error.kind == "EOFError"
    if facts.top_level.end is not End.RETURNED and not (waits_for_input and any(map(runs_program, cases))):
        raise ExerciseError(say("The preamble or the reference fails: %(cause)s", cause=cause(facts.top_level)))
    answered = [_entry(exercise, *each) for each in zip(cases, calls, facts.cases, strict=True)]
    if all(each.ledger and not each.ledger.held for each in answered):
        raise ExerciseError(say("The tests assert nothing."))
    entries = _judge_reference(teacher, answered)
    needed = {name for case in cases for name in case.names} & set(facts.top_level.defined)
    names = needed | (set(plan.preamble_names) & set(facts.top_level.defined))
    shared = tuple(sorted(needed | set(plan.shared))) if any(case.test for case in cases) else ()
    slowest = max(outcome.cpu for outcome in (facts.top_level, *facts.cases))
    return AnswerKey(
        teacher,
        plan.sections,
        entries,
        replace(reference, names=tuple(sorted(names)), needed=tuple(sorted(needed)), shared=shared),
        replace(limits, cpu=asked.time or round(min(max(TIME_FACTOR * slowest, MIN_TIME), MAX_TIME), 1)),
    )


def runs_program(case: Case) -> bool:
    return "run_program" in case.names


def _program(teacher: TeacherCode, plan: Plan) -> Program:
    exercise, settings = teacher.exercise, teacher.exercise.settings
    opens = plan.opens or bool(exercise.data) or any(case.files or "open" in case.names for case in plan.cases)
    return Program(
        exercise.solution,
        exercise.preamble,
        Rules(settings.bans, settings.imports, settings.modules, files=opens and "open" not in settings.bans),
        compiled=teacher.compiled_preamble(),
        runs_top_level=not all(map(runs_program, plan.cases)),
        files={name: content.decode("latin-1") for name, content in exercise.data.items()},
        modules=exercise.helpers_of([*settings.modules, *(case.file for case in plan.cases if case.shown)]),
        module=plan.module,
        shared=plan.shared,
    )


def _call(exercise: Exercise, case: Case) -> Call:
    """The sources of a hidden test come with it, and so only after the shown cases."""
    needs = [case.file] if case.test == "unit" else imported_names(case.code) if case.test else []
    modules = () if case.shown else tuple(exercise.helpers_of(needs).items())
    call = Call(case.code, case.given, case.stdin, case.seed, whole_output=True, files=case.files)
    return replace(call, test=case.test, file=case.file, modules=modules)


def line_at(exercise: Exercise, case: Case, site: str) -> str:
    """The line of a test that `site` names."""
    file, number, *_ = site.split(":")
    lines = exercise.helpers.get(file.removesuffix(".py"), case.code).split("\n")
    return "".join(lines[int(number) - 1 :][:1]).strip()[:200]


def _entry(exercise: Exercise, case: Case, call: Call, outcome: Outcome) -> KeyEntry:
    _require_answer(case, outcome)
    if not case.test:
        return KeyEntry(case, call, outcome)
    try:
        ledger = assertions.read(outcome.value)
        failed = ledger.failure and assertions.explain(ledger, ledger, partial(line_at, exercise, case))
    except ValueError as error:
        raise _fails(case, cause(Outcome(End.CRASHED))) from error
    if failed:
        sides = " ≠ ".join(values.display(values.decode(each), 100) for each in failed.sides or ())
        raise _fails(case, sides or failed.message or "")
    return KeyEntry(case, call, replace(outcome, value="null", printed=""), ledger)


def _require_cases(plan: Plan) -> None:
    if not 0 < len(plan.cases) <= MAX_CASES:
        raise ExerciseError(say("cases.py must declare from 1 to %(most)s cases.", most=MAX_CASES))
    for index, section in enumerate(plan.sections):
        if all(case.section != index for case in plan.cases):
            raise ExerciseError(say("The section “%(title)s” has no case.", title=section.title))
    if not any(section.points for section in plan.sections):
        raise ExerciseError(say("No section is worth any point."))


def _fails(case: Case, why: Text | str) -> ExerciseError:
    return ExerciseError(say("The reference fails on `%(call)s`: %(cause)s", call=case.label[-200:], cause=why))


def _require_answer(case: Case, outcome: Outcome) -> None:
    if case.raises and outcome.end is End.RETURNED:
        raise _fails(case, say("the case expects an exception"))
    # An exception with no frame in the reference comes from a slip in the case's own code.
    if outcome.end is not (End.RAISED if case.raises else End.RETURNED) or (case.raises and not outcome.stack):
        raise _fails(case, cause(outcome))
    if '{"opaque":' in outcome.value and not case.judged and not case.test:
        raise _fails(case, say("its value is not data that can be compared; turn it into a list or a number"))


def _judge_reference(teacher: TeacherCode, entries: list[KeyEntry]) -> tuple[KeyEntry, ...]:
    judged = [entry for entry in entries if entry.case.judged and not entry.case.raises]
    rulings = teacher.judge([(each.case, each.reference.value, each.reference.value) for each in judged])
    returns = set()
    for entry, ruling in zip(judged, rulings, strict=True):
        if ruling.answer is False:
            raise _fails(entry.case, ruling.message or say("its own judge refuses it"))
        if ruling.answer:
            returns.add(entry.case.number)
    return tuple(replace(entry, judge_returns=entry.case.number in returns) for entry in entries)
