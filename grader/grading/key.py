"""The answer key of a revision and variant: its cases, and what the reference gives for each."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from grader.exercise.model import Exercise, ExerciseError
from grader.grading.report import Section
from grader.grading.teacher_code import Case, Plan, TeacherCode, cause
from grader.i18n import Text, say
from grader.sandbox import runner, values
from grader.sandbox.protocol import MEBIBYTE, Call, End, Limits, Outcome, Program, Rules, Sandbox

VARIANTS = 8
MAX_CASES = 500
MIN_TIME, MAX_TIME, TIME_FACTOR = 1.0, 10.0, 10


@dataclass(frozen=True)
class Entry:
    """`judge_returns` tells that the case's judge accepts by returning true, not by staying silent."""

    case: Case
    reference: Outcome
    judge_returns: bool = False

    @cached_property
    def expected(self) -> Any:
        return values.decode(self.reference.value)

    @cached_property
    def call(self) -> Call:
        case = self.case
        return Call(case.code, case.given, case.stdin, case.seed, whole_output=bool(self.reference.printed))

    @cached_property
    def weight(self) -> int:
        """Orders cases from the smallest input: a number weighs its value, other data its length as text."""
        given = values.decode(self.case.given).values()
        sizes = (min(abs(v), MEBIBYTE) if isinstance(v, int) else len(values.display(v, MEBIBYTE)) for v in given)
        return sum(sizes) + len(self.case.stdin)


@dataclass(frozen=True)
class Key:
    """`entries` are in running order: shown cases, then hidden ones."""

    teacher: TeacherCode
    sections: tuple[Section, ...]
    entries: tuple[Entry, ...]
    reference: Program
    limits: Limits

    @property
    def exercise(self) -> Exercise:
        return self.teacher.exercise

    def program(self, source: str) -> Program:
        return replace(self.reference, source=source)


def build(sandbox: Sandbox, exercise: Exercise, variant: int) -> Key:
    teacher = TeacherCode(sandbox, exercise, variant)
    plan = teacher.plan()
    _require_cases(plan)
    cases = sorted(plan.cases, key=lambda case: not case.shown)
    settings, asked = exercise.settings, exercise.settings.limits
    limits = Limits(asked.time or MAX_TIME, asked.memory * MEBIBYTE, asked.output * 1024, steps=asked.steps)
    rules = Rules(settings.bans, settings.imports)
    reference = Program(exercise.solution, exercise.preamble, rules, compiled=teacher.compiled_preamble())
    calls = [Call(case.code, case.given, case.stdin, case.seed, whole_output=True) for case in cases]
    facts = runner.run(sandbox, reference, limits, calls)
    if facts.top_level.end is not End.RETURNED:
        raise ExerciseError(say("The preamble or the reference fails: %(cause)s", cause=cause(facts.top_level)))
    for case, outcome in zip(cases, facts.cases, strict=True):
        _require_answer(case, outcome)
    entries = _judge_reference(teacher, [Entry(*pair) for pair in zip(cases, facts.cases, strict=True)])
    needed = {name for case in cases for name in case.names} & set(facts.top_level.defined)
    names = needed | (set(plan.preamble_names) & set(facts.top_level.defined))
    slowest = max(outcome.cpu for outcome in (facts.top_level, *facts.cases))
    return Key(
        teacher,
        plan.sections,
        entries,
        replace(reference, names=tuple(sorted(names)), needed=tuple(sorted(needed))),
        replace(limits, cpu=asked.time or round(min(max(TIME_FACTOR * slowest, MIN_TIME), MAX_TIME), 1)),
    )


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
    if '{"opaque":' in outcome.value and not case.judged:
        raise _fails(case, say("its value is not data that can be compared; turn it into a list or a number"))


def _judge_reference(teacher: TeacherCode, entries: list[Entry]) -> tuple[Entry, ...]:
    judged = [entry for entry in entries if entry.case.judged and not entry.case.raises]
    rulings = teacher.judge([(each.case, each.reference.value, each.reference.value) for each in judged])
    returns = set()
    for entry, ruling in zip(judged, rulings, strict=True):
        if ruling.answer is False:
            raise _fails(entry.case, ruling.message or say("its own judge refuses it"))
        if ruling.answer:
            returns.add(entry.case.number)
    return tuple(replace(entry, judge_returns=entry.case.number in returns) for entry in entries)
