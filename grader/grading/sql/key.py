"""Builds the answer key of an SQL exercise, and tells its author the file and the line of a fault."""

import math
from dataclasses import dataclass, field, replace

from werkzeug.utils import cached_property

from grader.exercise.model import Exercise
from grader.exercise.problems import ExerciseError, Place
from grader.grading import source
from grader.grading.answer_key import MAX_TIME, TIME_FACTOR, AnswerKey, KeyEntry, time_limit_for
from grader.grading.causes import cause
from grader.grading.reference_faults import require_cases
from grader.grading.report import Explanation
from grader.grading.sql import errors, programs, replies, rows, rules
from grader.grading.sql.replies import Definition, Description, Expectation, Failure, Tie
from grader.grading.sql.script import Script
from grader.grading.teacher_code import Case, load_teacher_code
from grader.i18n import Text, say
from grader.sandbox import runner, values
from grader.sandbox.guest.sql import limits as sql_limits
from grader.sandbox.protocol import MEBIBYTE, Call, End, Limits, Outcome, Program, Sandbox

DATABASE_FILE = "database.sql"
SOLUTION_FILE = "solution.sql"
# A reply is JSON inside JSON, and the reference's may hold a whole database.
_MAX_REPLY = 4 * MEBIBYTE
_MAX_REPLY_OF_REFERENCE = 6 * MEBIBYTE


@dataclass(frozen=True)
class SqlEntry(KeyEntry):
    expectation: Expectation = Expectation("")
    # What may stand at each place of the result. There are none if its order does not count.
    ties: tuple[Tie, ...] = ()
    # The tables with which the case starts, by their names in lower case.
    tables_before: dict[str, Definition] = field(default_factory=dict)

    @property
    def names_before(self) -> dict[str, tuple[str, ...]]:
        return {table.name: table.column_names for table in self.tables_before.values()}

    @cached_property
    def input_size(self) -> int:
        return len(self.expectation.setup)


@dataclass(frozen=True)
class SqlKey(AnswerKey):
    database: Description = field(default_factory=Description)
    step_budget: int = sql_limits.STEPS_PER_SECOND

    @property
    def sql_entries(self) -> list[SqlEntry]:
        return [entry for entry in self.entries if isinstance(entry, SqlEntry)]

    def program(self, source: str, stopped_lines: tuple[int, ...] = ()) -> Program:
        program = programs.of_answer(self.database.packed_image, source, self.step_budget)
        return replace(program, reference_seconds=self.reference_program.reference_seconds)


def repaired(script: str) -> str:
    """Return a teacher's SQL as a student's would be read."""
    return source.repair(script, is_sql=True)[0]


def build(sandbox: Sandbox, exercise: Exercise, variant: int) -> SqlKey:
    """Run `cases.py`, make the database, then run the solution on each case. Raises ExerciseError."""
    teacher = load_teacher_code(sandbox, exercise, variant)
    plan = teacher.plan()
    require_cases(plan)
    cases = sorted(plan.cases, key=lambda case: not case.shown)
    for case in cases:
        _require_plain(case)
    database, solution = repaired(exercise.database), repaired(exercise.solution)
    rules.require_kept_by_solution(exercise, solution)

    settings = exercise.settings.limits
    limits = Limits(MAX_TIME, settings.memory * MEBIBYTE, result=_MAX_REPLY_OF_REFERENCE)
    calls = [Call("session.describe()"), *(Call(case.code, case.given, seed=case.seed) for case in cases)]
    facts = runner.run(sandbox, programs.of_reference(database, solution), limits, calls, stops_at_first_limit=True)
    described, *outcomes = facts.cases
    description = _description(described if facts.top_level.end is End.RETURNED else facts.top_level, database)
    entries = tuple(_entry(case, outcome, solution, description) for case, outcome in zip(cases, outcomes, strict=True))
    if not any(entry.expectation.reply.result or entry.expectation.reply.changes for entry in entries):
        advice = say("It gives no result and changes no table on any case, so there is nothing to compare.")
        raise Place(SOLUTION_FILE, 1).error(advice)

    slowest = max(outcome.cpu for outcome in outcomes)
    most_steps = max(entry.expectation.steps for entry in entries)
    seconds = settings.time or time_limit_for(max(slowest, most_steps / sql_limits.STEPS_PER_SECOND))
    steps_of_variant = min(max(TIME_FACTOR * most_steps, sql_limits.STEPS_PER_SECOND), sql_limits.TEACHERS_STEPS)
    return SqlKey(
        teacher,
        plan.sections,
        entries,
        Program(solution, reference_seconds=facts.top_level.cpu),
        replace(limits, cpu=seconds, result=_MAX_REPLY),
        description,
        math.ceil(settings.time * sql_limits.STEPS_PER_SECOND) if settings.time else steps_of_variant,
    )


def _how_to_write_a_case(case: Case) -> ExerciseError:
    advice = say(
        'A case of an SQL exercise is `show("run_query()")` or `hide("run_query(setup)", setup="INSERT …")`. '
        "Its only options are `.within` and `.any_order`."
    )
    return case.place.error(advice)


def _require_plain(case: Case) -> None:
    has_python_option = case.judged or case.drawn or case.watched or case.raises or case.strict or case.stdin
    if has_python_option or case.files or case.test or case.names != ("run_query",):
        raise _how_to_write_a_case(case)


def _cause(failure: Failure, script: str) -> Explanation:
    """Explain a failure to the author, with SQLite's own words after ours."""
    explanation = errors.explain(failure, Script(script))
    if failure.kind != "sqlite":
        return explanation
    message = failure.message[:200].replace("`", "'")
    return replace(
        explanation, text=say("%(cause)s SQLite says: `%(message)s`", cause=explanation.text, message=message)
    )


def database_error(failure: Failure, database: str) -> ExerciseError:
    explanation = _cause(failure, database)
    return Place(DATABASE_FILE, explanation.line).error(explanation.text)


def _description(outcome: Outcome, database: str) -> Description:
    if outcome.end is End.RESULT:
        raise Place(DATABASE_FILE).error(say("The database is too large. Keep fewer rows."))
    if outcome.end is not End.RETURNED:
        raise Place(DATABASE_FILE).error(errors.of_end(outcome.end, database).text)
    description = replies.read(replies.DESCRIPTION, outcome)
    if description.failure:
        raise database_error(description.failure, database)
    return description


def _solution_fails(case: Case, why: Text, line: int | None = None) -> ExerciseError:
    text = say("The solution fails on the case of %(case)s. %(cause)s", case=case.place.name, cause=why)
    return Place(SOLUTION_FILE, line).error(text)


def _expectation(case: Case, outcome: Outcome, solution: str) -> Expectation:
    if outcome.end.is_fatal:
        raise _solution_fails(case, errors.of_end(outcome.end, solution).text)
    if outcome.end is not End.RETURNED:
        raise case.place.error(say("The case `%(call)s` cannot run. %(cause)s", call=case.call, cause=cause(outcome)))
    try:
        expectation = replies.read(replies.EXPECTATION, outcome)
    except ValueError as error:
        raise _how_to_write_a_case(case) from error
    if expectation.setup_failure:
        why = _cause(expectation.setup_failure, expectation.setup)
        text = say("The setup of this case fails on its line %(line)s. %(cause)s", line=why.line or 1, cause=why.text)
        raise case.place.error(text)
    if failure := expectation.reply.failure:
        why = _cause(failure, solution)
        raise _solution_fails(case, why.text, why.line)
    if any(change.is_too_large for change in expectation.reply.changes):
        raise _solution_fails(case, say("It changes too many rows to compare them."))
    return expectation


def _entry(case: Case, outcome: Outcome, solution: str, database: Description) -> SqlEntry:
    expectation = _expectation(case, outcome, solution)
    definitions = expectation.definitions
    if definitions is None:
        definitions = tuple(table.definition for table in database.tables)
    tables_before = {definition.name.lower(): definition for definition in definitions}
    expectation = replace(expectation, reply=expectation.reply.with_definitions(tables_before))
    # Whatever code made the setup, a student's child gets only its text.
    given = values.encode({"setup": expectation.setup}, _MAX_REPLY_OF_REFERENCE)
    call = Call("run_query(setup)", given, reference_seconds=outcome.cpu)
    reference = Outcome(End.RETURNED, cpu=outcome.cpu)
    case = replace(case, label=expectation.setup.strip() or case.code)
    return SqlEntry(
        case, call, reference, expectation=expectation, ties=_ties(case, expectation), tables_before=tables_before
    )


def _ties(case: Case, expectation: Expectation) -> tuple[Tie, ...]:
    result = expectation.reply.result
    if not result or not expectation.is_ordered:
        return ()
    ties = expectation.ties
    if rows.first_misplaced(result.rows, ties, case.within) is not None:  # They could not be told.
        ties = tuple(Tie((row,), 1) for row in result.rows)
    return ties
