"""Has a confined process run an exercise's `cases.py`: its list of cases, its judges and its drawings.

The server never imports that file. `sandbox/guest/teacher_code.py` is the side that runs it.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError
from werkzeug.utils import cached_property

from grader import cases
from grader.exercise.model import Exercise, imported_names
from grader.exercise.problems import ExerciseError, Place
from grader.grading import packages
from grader.grading.causes import cause as cause
from grader.grading.causes import place_of
from grader.grading.questions import declared
from grader.grading.questions.declared import Declaration
from grader.grading.questions.keys import QuestionKey
from grader.grading.report import Figure, Section
from grader.i18n import Text, say
from grader.sandbox import runner
from grader.sandbox.guest.precompiled import PREAMBLE_FILENAME
from grader.sandbox.pace import UNHURRIED, Pace
from grader.sandbox.protocol import Command, End, Limits, Outcome, Sandbox, command
from grader.sandbox.runtimes import Runtime

CASES_FILE = "cases.py"
MAX_SVG = 300_000
_MAX_QUOTED_CALL = 200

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
    # The line that declares it.
    place: Place = Place(CASES_FILE)

    @property
    def call(self) -> str:
        """The end of its label, by which a message to the teacher names it."""
        return self.label[-_MAX_QUOTED_CALL:].replace("`", "'")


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
    # The line that declares each section.
    section_places: tuple[Place, ...]
    questions: tuple[Declaration, ...] = ()
    # The names of the prompt's illustrations.
    illustrations: tuple[str, ...] = ()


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


@dataclass(frozen=True)
class TeacherCode:
    """The teacher's code of one variant of an exercise. Each method runs it afresh in a new child."""

    sandbox: Sandbox
    exercise: Exercise
    variant: int
    # The command that runs the top level of `cases.py`, with which each of those children starts.
    declaration: Command
    compiled_preamble: str
    runtime: Runtime
    pace: Pace = UNHURRIED
    # Its questions with their right answers, which are added once the reference has run.
    questions: tuple[QuestionKey, ...] = ()

    @property
    def seed(self) -> str:
        return _seed(self.exercise, self.variant)

    def plan(self) -> Plan:
        """Return the sections, the cases and the questions. Only the first call takes a child."""
        return self._plan

    @cached_property
    def _plan(self) -> Plan:
        exercise = self.exercise
        planning = command(
            "plan", preamble=exercise.preamble, solution=exercise.solution, helpers=exercise.helpers, seed=self.seed
        )
        (plan,) = self._ask(_PLAN, [planning])
        declared.require_sound(exercise, plan.questions, plan.illustrations)
        if exercise.is_sql and plan.questions and not plan.cases:
            advice = say('An SQL exercise needs a case beside its questions, such as `show("run_query()")`.')
            raise Place(CASES_FILE, 1).error(advice)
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
        return self._ask(_RULING, commands, [comparison.case for comparison in comparisons])

    def draw(self, comparisons: Sequence[Comparison]) -> list[tuple[Figure, ...]]:
        """Return the figures that show each result."""
        commands = [
            command("draw", case=case.number, got=got, expected=expected) for case, got, expected, _ in comparisons
        ]
        drawn_cases = [comparison.case for comparison in comparisons]
        return [_sanitised(figures) for figures in self._ask(_FIGURES, commands, drawn_cases)]

    def watch(self, case: Case, states: Sequence[tuple[tuple[str, str], ...]]) -> list[tuple[Figure, ...]]:
        """Return the figure, if there is one, for each state of the variables in a replay."""
        commands = [command("watch", case=case.number, variables=variables) for variables in states]
        return [_sanitised(figures) for figures in self._ask(_FIGURES, commands)]

    def illustrations(self) -> dict[str, tuple[Figure, ...]]:
        """Return the figures that the prompt may include, by name."""
        (illustrations,) = self._ask(_ILLUSTRATIONS, [command("illustrate")])
        return {name: _sanitised(figures) for name, figures in illustrations.items()}

    def _ask(
        self, answer_type: TypeAdapter[Answer], commands: Sequence[Command], about: Sequence[Case] = ()
    ) -> list[Answer]:
        """Run `commands` after the top level of `cases.py`, and return their answers. Any failure is the exercise's.

        If each command is `about` a case, that case is blamed for a failure that has no line of its own.
        """
        if not commands:
            return []
        top_level, *outcomes = runner.ask(
            self.sandbox, Limits(), self.declaration, *commands, pace=self.pace, runtime=self.runtime
        )
        if top_level.end is not End.RETURNED:
            raise self._failed_declaration(top_level)
        answers = []
        for index, outcome in enumerate(outcomes):
            place = about[index].place if about else Place(CASES_FILE)
            if outcome.end is not End.RETURNED:
                raise place_of(outcome, place).error(_cause(outcome))
            try:
                answers.append(answer_type.validate_json(outcome.value))
            except ValidationError as error:
                raise _wrong_value(error, outcome.value, place) from error
        return answers

    def _failed_declaration(self, outcome: Outcome) -> ExerciseError:
        """Return the error for a top level of `cases.py` that fails. Two unknown names have a known remedy."""
        place = place_of(outcome, Place(CASES_FILE))
        name = outcome.error.name if outcome.error and outcome.error.kind == "NameError" else ""
        if name in cases.__all__:
            return place.error(say("Import `%(name)s` first: `from grader.cases import %(name)s`.", name=name))
        if name and re.search(rf"^(def|class) {re.escape(name)}\b", self.exercise.solution, re.MULTILINE):
            advice = say('Only a case can use `%(name)s`, in code between quotes: `show("%(name)s(…)")`.', name=name)
            return place.error(advice)
        return place.error(_cause(outcome))


def _cause(outcome: Outcome) -> Text:
    misuse_of_question = declared.misuse(outcome.error) if outcome.error else None
    return misuse_of_question or cause(outcome)


def _wrong_value(error: ValidationError, answer: str, place: Place) -> ExerciseError:
    """Return the error for an option of a case, or a part of a figure, whose value has the wrong type."""
    path = error.errors()[0]["loc"]
    if path[:1] == ("cases",):
        place = Place(**json.loads(answer)["cases"][path[1]]["place"])
    names = [step for step in path if isinstance(step, str)]
    return place.error(say("The value of `%(name)s` has the wrong type.", name=names[-1] if names else "Figure"))


def load_teacher_code(sandbox: Sandbox, exercise: Exercise, variant: int) -> TeacherCode:
    """Return an exercise's code, whose files are compiled once, to spare each later child that work."""
    cases_source = exercise.read(CASES_FILE)
    imported_helpers = exercise.helpers_of(sorted(imported_names(cases_source)))
    sources = {PREAMBLE_FILENAME: exercise.preamble, CASES_FILE: cases_source}
    sources |= {f"{name}.py": source for name, source in imported_helpers.items()}
    compiled = _compile(sandbox, sources)
    compiled_preamble = compiled.pop(PREAMBLE_FILENAME)
    seed = _seed(exercise, variant)
    # Each judge and each picture is sent this, so a file that is compiled goes without its source.
    helpers = {name: "" if f"{name}.py" in compiled else source for name, source in exercise.helpers.items()}
    source = "" if CASES_FILE in compiled else cases_source
    declaration = command("declare", source=source, helpers=helpers, compiled=compiled, seed=seed)
    runtime = packages.runtime_for(sandbox, cases_source, *imported_helpers.values())
    return TeacherCode(sandbox, exercise, variant, declaration, compiled_preamble, runtime)


def _compile(sandbox: Sandbox, sources: dict[str, str]) -> dict[str, str]:
    """Return the compiled form of each source, by file name.

    A helper that does not compile is left out: that is a fault only if it comes to be imported.
    """
    commands = [command("compile", source=source, filename=filename) for filename, source in sources.items()]
    outcomes = runner.ask(sandbox, Limits(), *commands)
    compiled = {}
    for filename, outcome in zip(sources, outcomes, strict=False):
        if outcome.end is End.RETURNED:
            compiled[filename] = _STRING.validate_json(outcome.value)
        elif filename == PREAMBLE_FILENAME:
            raise Place("preamble.py", outcome.line).error(cause(outcome))
    return compiled


def _seed(exercise: Exercise, variant: int) -> str:
    return f"{exercise.slug}/{variant}"


def _sanitised(figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
    """Keep of each picture what is safe in a page, and nothing of one that is too large."""
    # Markdown's packages are slow to import, and `grader grade` seldom needs them.
    from grader.exercise.markup import clean_svg

    return tuple(replace(figure, svg=clean_svg(figure.svg) if len(figure.svg) <= MAX_SVG else "") for figure in figures)
