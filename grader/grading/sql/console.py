"""Answers a query that is typed in the console. Its child gets neither the solution nor any case."""

from collections.abc import Sequence
from dataclasses import replace

from grader.exercise.model import Exercise
from grader.grading.report import Detail
from grader.grading.sql import errors, key, programs, replies, tables
from grader.grading.sql.replies import ConsoleReply
from grader.grading.sql.script import Script
from grader.i18n import Text, say
from grader.sandbox import runner, values
from grader.sandbox.pace import UNHURRIED, Pace
from grader.sandbox.protocol import MAX_REPLY, MEBIBYTE, Call, End, Limits, Sandbox

SHOWN_ROWS = 50
# For the database and all the statements together. Each entry also has its own budget of steps.
_SECONDS = 5


def run(sandbox: Sandbox, exercise: Exercise, statements: Sequence[str], pace: Pace = UNHURRIED) -> Detail:
    """Run the entries in order on a fresh database, and return what the last one gives.

    An entry may hold several statements. An explanation's line is counted in the last entry. An earlier entry that
    fails leaves what it had done until then, and one that only reads is not run again. Raises ExerciseError if
    `database.sql` is at fault.
    """
    if not statements:
        return Detail()
    database = key.repaired(exercise.database)
    entries = [key.repaired(entry) for entry in statements]
    limits = Limits(_SECONDS, exercise.settings.limits.memory * MEBIBYTE, result=MAX_REPLY // 2)
    call = Call("run(entries)", values.encode({"entries": entries}, 8 * MAX_REPLY), reference_seconds=0)
    program = replace(programs.of_console(database), reference_seconds=0)
    facts = runner.run(sandbox, program, limits, [call], pace=pace)
    outcome = facts.cases[0] if facts.top_level.end is End.RETURNED else facts.top_level
    if outcome.end is not End.RETURNED:
        return Detail(errors.of_end(outcome.end, entries[-1]))
    try:
        reply = replies.read(replies.CONSOLE_REPLY, outcome)
    except ValueError:
        return Detail(errors.of_end(End.CRASHED, entries[-1]))
    if reply.database_failure:
        raise key.database_error(reply.database_failure, database)
    results = tuple(
        tables.plain(_title(result), result.columns, result.rows, most=SHOWN_ROWS, total=result.row_count)
        for result in reply.results
    )
    detail = errors.detail(reply.failure, Script(entries[-1])) if reply.failure else Detail()
    return replace(detail, tables=results, summary=_summary(reply))


def _title(result: replies.Rows) -> Text:
    return say("Rows in the result: %(count)s", count=result.row_count)


def _summary(reply: ConsoleReply) -> Text | None:
    if reply.changed_rows == 1:
        return say("1 row changed.")
    if reply.changed_rows:
        return say("%(count)s rows changed.", count=reply.changed_rows)
    return None if reply.results or reply.failure else say("Done. No row changed.")
