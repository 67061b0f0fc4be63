"""Writes the notes on the top-level statements that were left out of a program, or skipped while it loaded."""

from collections.abc import Iterator

from grader.grading import explain
from grader.grading.answer_key import runs_program
from grader.grading.explain.context import Context
from grader.grading.graded import VERDICT_OF_END, GradedProgram
from grader.grading.report import Explanation, Verdict
from grader.i18n import Text, say
from grader.sandbox.protocol import End, Omission, Outcome

# This many faults get a note each, and as many skipped statements.
MAX_NOTES = 5
MAX_PYTHON_MESSAGE = 600


def notes(graded: GradedProgram, context: Context) -> tuple[Explanation, ...]:
    """Return the notes for a program whose cases were run."""
    top_level = graded.top_level
    if not top_level.faults and not top_level.skipped:
        return ()
    # A whole program is meant to read and to exit at its top level, and its cases report whatever else happens there.
    is_whole_program = any(runs_program(entry.case) for entry in context.key.entries)
    skipped = [] if is_whole_program else _without_consequences(top_level.skipped)
    return (*_notes_on_faults(graded, context), *_notes_on_skipped(skipped, context))


def python_message(outcome: Outcome) -> str:
    """Return the last line of the traceback that Python would print."""
    error = outcome.error
    if error is None or outcome.end in (End.FORBIDDEN, End.DRAWING):
        return ""
    parts = [part for part in (error.kind, error.message) if part]
    return ": ".join(parts)[:MAX_PYTHON_MESSAGE]


def _notes_on_faults(graded: GradedProgram, context: Context) -> Iterator[Explanation]:
    """Say what the first fault costs, since the report's message explains it, and explain each of the others."""
    if not graded.faults:
        return
    first, *others = graded.faults
    if all(case.verdict is Verdict.PASSED for case in graded.cases):
        text = say(
            "No case needs the faulty code, which starts on line %(line)s. It was left out, and the rest was graded.",
            line=context.line_name(first.line),
        )
    else:
        text = say(
            "The faulty code, which starts on line %(line)s, was left out. "
            "The cases that need it fail, and the others were graded.",
            line=context.line_name(first.line),
        )
    yield Explanation("left_out", text, first.line)
    for fault in others[: MAX_NOTES - 1]:
        assert fault.failure
        explanation = explain.outcome(fault.failure, context)
        line = explanation.line or fault.line
        text = say("Line %(line)s has a fault too. %(why)s", line=context.line_name(line), why=explanation.text)
        yield Explanation("left_out", text, line)
    if unlisted := others[MAX_NOTES - 1 :]:
        line = unlisted[0].line
        text = say("There are more faults, from line %(line)s on.", line=context.line_name(line))
        yield Explanation("left_out", text, line)


def _without_consequences(skipped: tuple[Omission, ...]) -> list[Omission]:
    """Leave out the statements that failed only for want of a name which an earlier one should have bound."""
    causes = []
    unbound_names: set[str] = set()
    for statement in skipped:
        error = statement.failure.error if statement.failure else None
        if not (error and error.kind == "NameError" and error.name in unbound_names):
            causes.append(statement)
        unbound_names.update(statement.names)
    return causes


def _notes_on_skipped(skipped: list[Omission], context: Context) -> Iterator[Explanation]:
    for statement in skipped[:MAX_NOTES]:
        failure = statement.failure
        # In a block such as `if __name__ == "__main__":`, the line that failed says more than the block's first.
        line = failure.stack[0].line if failure and failure.stack else statement.line
        yield Explanation("top_level_stopped", _why_skipped(failure, context.line_name(line)), line)
    if unlisted := skipped[MAX_NOTES:]:
        line = unlisted[0].line
        text = say(
            "More statements outside any function were skipped, from line %(line)s on.", line=context.line_name(line)
        )
        yield Explanation("top_level_stopped", text, line)


def _why_skipped(failure: Outcome | None, line: Text | int | None) -> Text:
    if failure is None:
        return say("Line %(line)s, outside any function, was not run, since an earlier one met a limit.", line=line)
    if failure.error is None or failure.end is End.DRAWING:
        return say(
            "Line %(line)s, outside any function, was stopped (%(verdict)s). The cases ran without it.",
            line=line,
            verdict=VERDICT_OF_END[failure.end].label,
        )
    if "SystemExit" in failure.error.bases:
        return say("Line %(line)s, outside any function, ends the program. The cases ran all the same.", line=line)
    if failure.error.kind == "EOFError":
        return say(
            "Line %(line)s, outside any function, waits for `input()`, and nothing is typed there. "
            "The cases ran all the same.",
            line=line,
        )
    return say(
        "Line %(line)s, outside any function, stopped with `%(error)s`. The cases ran all the same.",
        line=line,
        error=python_message(failure),
    )
