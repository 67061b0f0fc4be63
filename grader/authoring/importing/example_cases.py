"""Turns the `>>>` examples of a statement into ordinary cases, once the solution has agreed with each."""

import ast
import contextlib
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, replace

from grader.authoring import pycode
from grader.authoring.importing import transcript
from grader.authoring.importing.material import Material
from grader.authoring.importing.transcript import Example
from grader.exercise.model import ExerciseError
from grader.exercise.problems import Place
from grader.grading import packages
from grader.grading.compare import difference
from grader.grading.reference_faults import MAX_CASES
from grader.grading.teacher_code import cause
from grader.i18n import Text, say
from grader.sandbox import runner, values
from grader.sandbox.protocol import Call, End, Limits, Outcome, Sandbox

# An example must hold on so many seeds if it may draw at random.
_SEEDS = 20
_LONGEST_QUOTATION = 200


class _DisagreementError(ExerciseError):
    """The solution does not give what the statement shows."""


@dataclass(frozen=True)
class Sources:
    """Gives the place, in the teacher's files, of a line of the statement or of the solution."""

    in_statement: Callable[[int | None], Place]
    in_solution: Callable[[int | None], Place]


@dataclass(frozen=True)
class _Case:
    # Its line in `cases.py`.
    text: str
    prints: bool
    setup: list[Example]


def _shown(written: Outcome) -> str:
    """Return what a console would show, from the outcome of a call that returns a `repr`."""
    value = values.decode(written.value)
    return written.printed + ("" if value in ("None", None) else value)


def _agrees(example: Example, value: Outcome, written: Outcome) -> bool:
    if example.raises or written.end is not End.RETURNED:
        return example.raises and bool(value.error and value.stack and value.error.kind in example.want)
    shown, wanted = re.sub(r"\s", "", _shown(written)), re.sub(r"\s", "", example.want)
    is_cut_short = wanted.endswith("...") and len(wanted) > len("...") and shown.startswith(wanted.removesuffix("..."))
    if is_cut_short or shown in (wanted, wanted.translate(transcript.STRAIGHT_QUOTES)):
        return True
    with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return not difference(values.decode(value.value), ast.literal_eval(example.want))
    return False


def _call_of_show(code: str) -> str:
    needs_escapes = "\\" in code or '"""' in code or code.endswith('"') or ("\n" not in code and '"' in code)
    if needs_escapes:
        return f"show({code!r})"
    if "\n" in code:
        return 'show("""\n' + textwrap.indent(code, "    ") + '\n""")'
    return f'show("{code}")'


def _disagreement(example: Example, written: Outcome) -> Text:
    is_returned = written.end is End.RETURNED
    return say(
        "For `%(call)s` the statement has `%(want)s`, and the solution gives `%(got)s`.",
        call=example.code[:_LONGEST_QUOTATION],
        want=example.want[:_LONGEST_QUOTATION],
        got=(_shown(written).strip()[:_LONGEST_QUOTATION] or "None") if is_returned else cause(written),
    )


def _forms(example: Example) -> list[tuple[str, str]]:
    """Return the ways to run an example. Each is the code that gives its value, and the code that gives its text."""
    if isinstance(example.node, ast.Expr):
        return [(example.code, f"repr(({example.code}))")]
    return [(code, code) for code in dict.fromkeys([example.code, transcript.echoing(example.code)])]


class _Trial:
    """Runs examples on one solution."""

    def __init__(self, sandbox: Sandbox, material: Material, sources: Sources) -> None:
        # The exercise's bans are left to the check that follows, which says which one the solution breaks, and where.
        self._program = material.program(sandbox, material.texts["solution.py"])
        self._sandbox = sandbox
        self._material = material
        self._sources = sources

    def _outcomes(self, codes: list[str]) -> list[tuple[Outcome, Outcome]]:
        """Run a pair of codes, on several seeds if they may draw at random."""
        may_draw = "random" in self._program.source + self._program.preamble + codes[0]
        calls = [
            Call(code, seed=seed, whole_output=True) for seed in range(_SEEDS if may_draw else 1) for code in codes
        ]
        runtime = packages.runtime_for(self._sandbox, *codes, at_least=self._program.runtime)
        facts = runner.run(self._sandbox, replace(self._program, runtime=runtime), Limits(cpu=2), calls)
        if any(outcome.end is not End.RETURNED for outcome in (facts.top_level, *facts.cases)):
            self._material.blame_missing_packages(self._sandbox)
        if facts.top_level.end is not End.RETURNED:
            problem = say("The solution fails: %(cause)s", cause=cause(facts.top_level))
            raise self._sources.in_solution(facts.top_level.line).error(problem)
        return list(zip(facts.cases[::2], facts.cases[1::2], strict=True))

    def case(self, example: Example, setups: list[list[Example]]) -> _Case:
        """Return a case with the first of `setups` after which the solution always agrees with the statement."""
        for setup in setups:
            for form in _forms(example):
                codes = ["\n".join([*(step.code for step in setup), last]) for last in form]
                outcomes = self._outcomes(codes)
                differing = [written for value, written in outcomes if not _agrees(example, value, written)]
                if not differing:
                    value = outcomes[0][0]
                    # The statement gives an object's text, and not its attributes.
                    is_an_object = re.search(r'\{"(object|opaque)":', value.value)
                    text = _call_of_show(codes[1] if is_an_object else codes[0])
                    return _Case(text + (".raises()" if example.raises else ""), bool(value.printed), setup)
        raise _DisagreementError(self._sources.in_statement(example.line).problem(_disagreement(example, differing[0])))


def write(
    sandbox: Sandbox, material: Material, sources: Sources, context: list[Example], examples: list[Example]
) -> None:
    """Give `material` its `cases.py`, and a warning for each example that is left out.

    `context` is the code, around the examples, that may set their variables.
    """
    if not any(example.want for example in examples):
        raise sources.in_statement(None).error(say("It has no tests."))
    trial = _Trial(sandbox, material, sources)
    variables = {name for example in context + examples for name in pycode.binds(example.node)}
    cases: dict[int, _Case] = {}

    def add_case(index: int) -> None:
        example = examples[index]
        printing = [examples[number] for number, case in cases.items() if case.prints]
        earlier = [step for step in context + examples[:index] if step not in printing]
        silent = [step for step in earlier if not step.want]
        cases[index] = trial.case(example, [transcript.setup(steps, example, variables) for steps in (silent, earlier)])

    def leave_out(example: Example, reason: Text) -> None:
        material.warnings.append(sources.in_statement(example.line).problem(reason))

    with_output = [index for index, example in enumerate(examples) if example.want]
    for index in with_output[:MAX_CASES]:
        try:
            add_case(index)
        except _DisagreementError as error:
            if isinstance(examples[index].node, ast.Expr):
                raise
            # What follows a block or an assignment may be mere prose, so the exercise is not refused for it.
            material.warnings.append(error.text)
            leave_out(examples[index], say("This example is left out."))
    for index in with_output[MAX_CASES:][:1]:
        too_many = say(
            "An exercise has %(most)s cases at most: the examples from here on are left out.", most=MAX_CASES
        )
        leave_out(examples[index], too_many)
    # A call that shows nothing, and prepares no other example, says that the result is None.
    setups = [step for case in cases.values() for step in case.setup]
    functions = pycode.defined(material.texts["solution.py"])
    for index, example in enumerate(examples):
        is_a_call = isinstance(example.node, (ast.Expr, ast.For, ast.While)) and pycode.names(example.node) & functions
        if example.line and not example.want and is_a_call and example not in setups and len(cases) < MAX_CASES:
            try:
                add_case(index)
            except _DisagreementError:
                leave_out(example, say("This example shows no result, and is left out."))
    if not cases:
        raise ExerciseError(material.warnings[-2])
    lines = [cases[index].text for index in sorted(cases)]
    material.texts["cases.py"] = "\n".join(["from grader.cases import show", "", *lines])
