"""Has a confined process run an exercise's `cases.py`: its list of cases, its judges and its drawings.

The server never imports that file. `sandbox/guest/teacher_code.py` is the side that runs it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from grader.exercise.model import Exercise, ExerciseError, imported_names
from grader.grading.report import Figure, Section
from grader.i18n import Text, say
from grader.sandbox import runner
from grader.sandbox.guest.precompiled import PREAMBLE_FILENAME
from grader.sandbox.pace import UNHURRIED, Pace
from grader.sandbox.protocol import Command, End, Limits, Outcome, Sandbox, command

MAX_SVG = 300_000

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Case:
    """One case, as `cases.py` declared it."""

    # Which call of `show` or `hide` it comes from. A file of imported tests gives several cases the same number.
    number: int
    code: str
    # The names that `code` takes from the program.
    names: tuple[str, ...]
    # The variables that `code` uses, encoded.
    given: str
    # The case as a student reads it.
    label: str
    seed: int
    shown: bool
    section: int
    # Whether it has a judge, a drawing of its result, and a drawing for each step of a replay.
    judged: bool
    drawn: bool
    watched: bool
    # Whether it expects an exception.
    raises: bool = False
    stdin: str = ""
    # The size of its input, for the plot of a program's cost.
    size: int | None = None
    any_order: bool = False
    strict: bool = False
    # The absolute tolerance for numbers, if the case sets one.
    within: float | None = None
    # Whether its judge has a parameter `printed`, and so decides on the printed text too.
    judge_reads_output: bool = False
    files: tuple[tuple[str, str], ...] = ()
    # For an imported test, `test` is `script` or `unit`, and `file` is the helper that it was cut out of.
    test: str = ""
    file: str = ""


@dataclass(frozen=True)
class Plan:
    """All that `cases.py` declares for one variant, and what reading the exercise's other code tells."""

    sections: tuple[Section, ...]
    cases: tuple[Case, ...]
    # The names that the preamble uses without defining them.
    preamble_names: tuple[str, ...]
    # These two are `import_name` and `shared` of a `Program`.
    module: str
    shared: tuple[str, ...]
    # Whether the preamble or the reference uses `open`.
    opens: bool


class Comparison(NamedTuple):
    """What a judge or a drawing is given: a case, and the encoded values that the program and the reference gave."""

    case: Case
    got: str
    expected: str
    # What the program printed.
    printed: str = ""


@dataclass(frozen=True)
class Ruling:
    """A judge's answer: what it returned as a truth value, None if it returned nothing, False if an assert failed."""

    answer: bool | None
    message: Text | None = None


_STRING = TypeAdapter(str)
_PLAN = TypeAdapter(Plan)
_RULING = TypeAdapter(Ruling)
_FIGURES = TypeAdapter(tuple[Figure, ...])
_ILLUSTRATIONS = TypeAdapter(dict[str, tuple[Figure, ...]])


def cause(outcome: Outcome) -> str:
    """Describe a failure for an exercise's author: what Python said, and where."""
    error = outcome.error
    description = f"{error.kind}: {error.message or error.name}" if error else f"limit: {outcome.end.value}"
    return f"{description} (line {outcome.line})" if outcome.line else description


@dataclass(frozen=True)
class TeacherCode:
    """The teacher's code of one variant of an exercise. Each method runs it afresh in a new child."""

    sandbox: Sandbox
    exercise: Exercise
    variant: int
    # The command that runs the top level of `cases.py`, with which each of those children starts.
    declaration: Command
    # This is empty if the preamble does not compile, which running it will then report.
    compiled_preamble: str
    pace: Pace = UNHURRIED

    def plan(self) -> Plan:
        """Return the sections and the cases."""
        exercise = self.exercise
        seed = _seed(exercise, self.variant)
        planning = command(
            "plan", preamble=exercise.preamble, solution=exercise.solution, helpers=exercise.helpers, seed=seed
        )
        (plan,) = self._ask(_PLAN, [planning])
        return plan

    def judge(self, comparisons: Sequence[Comparison]) -> list[Ruling]:
        """Return the ruling of each case's judge."""
        commands = [
            command(
                "judge",
                case=case.number,
                got=got,
                expected=expected,
                printed=printed if case.judge_reads_output else "",
            )
            for case, got, expected, printed in comparisons
        ]
        return self._ask(_RULING, commands)

    def draw(self, comparisons: Sequence[Comparison]) -> list[tuple[Figure, ...]]:
        """Return the figures that show each result."""
        commands = [
            command("draw", case=case.number, got=got, expected=expected) for case, got, expected, _ in comparisons
        ]
        return [_sanitised(figures) for figures in self._ask(_FIGURES, commands)]

    def watch(self, case: Case, states: Sequence[tuple[tuple[str, str], ...]]) -> list[tuple[Figure, ...]]:
        """Return the figure, if there is one, for each state of the variables in a replay."""
        commands = [command("watch", case=case.number, variables=variables) for variables in states]
        return [_sanitised(figures) for figures in self._ask(_FIGURES, commands)]

    def illustrations(self) -> dict[str, tuple[Figure, ...]]:
        """Return the figures that the prompt may include, by name."""
        (illustrations,) = self._ask(_ILLUSTRATIONS, [command("illustrate")])
        return {name: _sanitised(figures) for name, figures in illustrations.items()}

    def _ask(self, answer_type: TypeAdapter[Answer], commands: Sequence[Command]) -> list[Answer]:
        """Run `commands` after the top level of `cases.py`, and return their answers. Any failure is the exercise's."""
        if not commands:
            return []
        outcomes = runner.ask(self.sandbox, Limits(), self.declaration, *commands, pace=self.pace)
        for outcome in outcomes:
            if outcome.end is not End.RETURNED:
                raise ExerciseError(say("cases.py fails: %(cause)s", cause=cause(outcome)))
        try:
            return [answer_type.validate_json(outcome.value) for outcome in outcomes[1:]]
        except ValidationError as error:
            problem = error.errors()[0]
            place = ".".join(map(str, problem["loc"]))
            raise ExerciseError(say("cases.py fails: %(cause)s", cause=f"{place}: {problem['msg']}")) from error


def load_teacher_code(sandbox: Sandbox, exercise: Exercise, variant: int) -> TeacherCode:
    """Return an exercise's code, whose files are compiled once, to spare each later child that work."""
    cases_source = exercise.read("cases.py")
    imported_helpers = exercise.helpers_of(sorted(imported_names(cases_source)))
    sources = {PREAMBLE_FILENAME: exercise.preamble, "cases.py": cases_source}
    sources |= {f"{name}.py": source for name, source in imported_helpers.items()}
    compiled = _compile(sandbox, sources)
    compiled_preamble = compiled.pop(PREAMBLE_FILENAME, "")
    seed = _seed(exercise, variant)
    # Each judge and each picture is sent this, so a file that is compiled goes without its source.
    helpers = {name: "" if f"{name}.py" in compiled else source for name, source in exercise.helpers.items()}
    source = "" if "cases.py" in compiled else cases_source
    declaration = command("declare", source=source, helpers=helpers, compiled=compiled, seed=seed)
    return TeacherCode(sandbox, exercise, variant, declaration, compiled_preamble)


def _compile(sandbox: Sandbox, sources: dict[str, str]) -> dict[str, str]:
    """Return the compiled form of each source, by file name. One that does not compile is left out."""
    commands = [command("compile", source=source, filename=filename) for filename, source in sources.items()]
    outcomes = runner.ask(sandbox, Limits(), *commands)
    return {
        filename: _STRING.validate_json(outcome.value)
        for filename, outcome in zip(sources, outcomes, strict=False)
        if outcome.end is End.RETURNED
    }


def _seed(exercise: Exercise, variant: int) -> str:
    return f"{exercise.slug}/{variant}"


def _sanitised(figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
    """Keep of each picture what is safe in a page, and nothing of one that is too large."""
    # Markdown's packages are slow to import, and `grader grade` seldom needs them.
    from grader.exercise.markup import clean_svg

    return tuple(replace(figure, svg=clean_svg(figure.svg) if len(figure.svg) <= MAX_SVG else "") for figure in figures)
