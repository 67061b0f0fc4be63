"""A student's own tests, which must accept the reference, and earn the share of the wrong attempts that they catch.

Of what a child answers, only how the tests ended and one of their lines is read: see `sandbox/guest/student_tests/`.
"""

import ast
from dataclasses import dataclass, replace

from grader.grading.answer_key import MIN_TIME, AnswerKey
from grader.grading.questions import benches, literals, mistakes_in_tests
from grader.grading.questions.declared import Declaration
from grader.grading.questions.keys import Bench, Marking, QuestionKey, Target
from grader.grading.questions.model import Kind, Question
from grader.grading.source import repair
from grader.i18n import Text, joined, say
from grader.sandbox import runner, values
from grader.sandbox.guest.student_tests import assertions, running
from grader.sandbox.protocol import MEBIBYTE, Call, End, Program, SandboxError

MAX_TESTS = 20_000
# Tests that fail by chance must gain little. So the reference must pass before the attempts and again after them, and
# an attempt is caught only if it fails every time.
_LAYOUTS_OF_REFERENCE = (0, 1, 2)
_LAYOUTS_OF_ATTEMPT = (0, 1)
# An attempt is too slow once it takes this many times as long as the reference did.
_SLOWNESS = 4
# The seconds of processor that tests may take over all their runs, but for the `MIN_TIME` that an attempt always has.
_TOTAL_SECONDS = 60
# About what usual tests take, by which a pace tells the slow ones.
_USUAL_SECONDS = 0.01
_MET_A_LIMIT = "met_a_limit"
_PADDING = "_padding"


@dataclass(frozen=True)
class _Ending:
    """How one run of the tests ended: as `running` says, or at a limit."""

    how: str
    line: int | None = None
    seconds: float = 0

    @property
    def is_failure(self) -> bool:
        return self.how not in (running.PASSED, running.ASSERTS_NOTHING)


def build(key: AnswerKey, declaration: Declaration) -> QuestionKey:
    question = Question(declaration.name, Kind.TESTS, declaration.points)
    return QuestionKey(question, declaration, bench=benches.build(key, declaration))


def why_unreadable(typed: str) -> Text | None:
    """Say what reading the tests shows to be wrong with them. Nothing is run."""
    if len(typed) > MAX_TESTS:
        return say("This answer may have %(most)s characters at most.", most=MAX_TESTS)
    source, _notes = repair(typed)
    try:
        tree = ast.parse(source, literals.FILENAME)
        compile(tree, literals.FILENAME, "exec", dont_inherit=True)  # A misplaced `return` is only found here.
    except literals.UNREADABLE as error:
        if line := getattr(error, "lineno", None):
            return say("Python cannot read line %(line)s of your tests: it has a syntax error.", line=line)
        return say("Python cannot read your tests.")
    if not any(map(assertions.is_assertion, ast.walk(tree))):
        return say("Your tests assert nothing. Write lines such as `assert f(2) == 4`.")
    return mistakes_in_tests.missing_pytest_tool(tree)


def mark(key: AnswerKey, question_key: QuestionKey, typed: str) -> Marking:
    if why := why_unreadable(typed):
        return Marking(0, why)
    bench = question_key.bench
    assert bench
    source, _notes = repair(typed)
    marking = _mark_by_running(key, bench, source)
    tree = ast.parse(source, literals.FILENAME)
    advice = mistakes_in_tests.advice(tree, bench.visible_names, key.exercise.settings.modules)
    if advice and marking.earned < 1:
        return replace(marking, message=joined([marking.message, advice], " "))
    return marking


def _mark_by_running(key: AnswerKey, bench: Bench, source: str) -> Marking:
    trial = _Trial(key, bench, source)
    runs_of_attempts = len(_LAYOUTS_OF_ATTEMPT) * len(bench.attempts)
    seconds = min(key.limits.cpu, _TOTAL_SECONDS / (len(_LAYOUTS_OF_REFERENCE) + _SLOWNESS * runs_of_attempts))

    first_layout, *later_layouts = _LAYOUTS_OF_REFERENCE
    first = trial.run(bench.reference, first_layout, seconds)
    if first.how != running.PASSED:
        return Marking(0, _why_refused(first))
    seconds_of_attempt = max(MIN_TIME, _SLOWNESS * min(first.seconds, seconds))
    caught = sum(
        all(trial.run(attempt, layout, seconds_of_attempt).is_failure for layout in _LAYOUTS_OF_ATTEMPT)
        for attempt in bench.attempts
    )
    if caught:
        for layout in later_layouts:
            # This has the attempts' time at least, so that tests which are merely near their limit are not refused.
            if trial.run(bench.reference, layout, max(seconds, seconds_of_attempt)).how != running.PASSED:
                return Marking(0, say("Your tests accept a right program on one run, and refuse it on another."))
    total = len(bench.attempts)
    message = say(
        "Your tests accept a right program. Wrong programs that they catch: %(caught)s of %(total)s.",
        caught=caught,
        total=total,
    )
    return Marking(caught / total, message)


def _why_refused(ending: _Ending) -> Text:
    if ending.how == running.ASSERTS_NOTHING:
        return say("None of your assertions is run. Put them outside any function, or in one named `test_…`.")
    if ending.how == _MET_A_LIMIT:
        return say("On a right program, your tests take too long, use too much memory or print too much.")
    if ending.line is None:
        return say("Your tests refuse a right program.")
    if ending.how == running.FORBIDDEN:
        return say("Line %(line)s of your tests uses something that tests may not use.", line=ending.line)
    return say("Your tests refuse a right program: they fail on their line %(line)s.", line=ending.line)


@dataclass(frozen=True)
class _Trial:
    """One student's tests. Each run has a child of its own, so that no state passes from a program to the next."""

    key: AnswerKey
    bench: Bench
    source: str

    def run(self, target: Target, layout: int, seconds: float) -> _Ending:
        given = values.encode({"source": self.source, "names": self.bench.visible_names}, MEBIBYTE)
        call = Call(benches.call_of("run(source, names)"), given, reference_seconds=_USUAL_SECONDS)
        limits = benches.limits(self.key, seconds + _SLOWNESS * self.bench.loading_seconds)
        facts = runner.run(self.key.sandbox, _laid_out(target.program, layout), limits, [call], pace=self.key.pace)
        if facts.top_level.end is not End.RETURNED:  # It loaded when the key was built, and no test has run yet.
            raise SandboxError(say("%(file)s could not be loaded to run a student's tests.", file=target.file))
        [outcome] = facts.cases
        if outcome.end is not End.RETURNED:
            return _Ending(_MET_A_LIMIT if outcome.end.is_fatal else running.FAILED)
        try:
            how, line = values.decode(outcome.value)
        except (ValueError, TypeError):
            return _Ending(running.FAILED)
        is_line_of_tests = type(line) is int and 0 < line <= self.source.count("\n") + 1
        return _Ending(str(how), line if is_line_of_tests else None, outcome.cpu)


def _laid_out(program: Program, layout: int) -> Program:
    """Return a program whose objects lie at other addresses, so that `id` and `repr` say nothing of its source."""
    if layout == 0 or program.rules is None:
        return program
    padding = f"_ = [(lambda: 0, object(), [], {{}}, type('', (), {{}})) for _ in range({37 * layout})]"
    rules = replace(program.rules, modules=(*program.rules.modules, _PADDING))
    return replace(program, rules=rules, module_sources={**program.module_sources, _PADDING: padding})
