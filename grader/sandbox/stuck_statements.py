"""Finds the top-level statement on which a program met a limit, so that the next child can load it without that one."""

import time
from dataclasses import replace

from grader.sandbox.guest import joined_source
from grader.sandbox.pace import Pace
from grader.sandbox.protocol import End, Frame, Limits, Omission, Outcome, Program, Sandbox, command

# After this many limits at its top level, a program is given up. `guest/top_level.py` tries less after each.
MAX_STOPPED_STATEMENTS = 3


def line_to_skip(sandbox: Sandbox, program: Program, limits: Limits, top_level: Outcome, pace: Pace) -> int | None:
    """Return a line of the statement to skip after loading ended with `top_level`, or None if nothing should be."""
    if not top_level.end.is_fatal or not program.forgiving or not program.runs_top_level:
        return None
    if len(program.stopped_lines) >= MAX_STOPPED_STATEMENTS:
        return None
    line = top_level.statement_line or _line_in_imported_file(program, top_level)
    line = line or _slowest_statement(sandbox, program, limits, pace)
    return None if line in program.stopped_lines else line


def _line_in_imported_file(program: Program, top_level: Outcome) -> int | None:
    """Return the top-level line of another file than the main one, if the stack ends there.

    Only the main file can be run one statement at a time, and skipping its `import` would lose all of the other.
    """
    main = joined_source.split(program.source)[0]
    lines = [frame.line for frame in top_level.stack if frame.function == "<module>"]
    return lines[-1] if lines and lines[-1] not in main.lines else None


def _slowest_statement(sandbox: Sandbox, program: Program, limits: Limits, pace: Pace) -> int | None:
    """Run the top level again, one statement at a time, and return the line of the one that stops it or lasts most.

    This is for a child that could not tell its line: one under WASI, or one that is deep in a builtin.
    """
    seconds_by_line: dict[int, float] = {}
    with sandbox.child(limits.memory, in_background=pace.in_background, runtime=program.runtime) as child:
        deadline = time.monotonic() + limits.wall
        child.send([program.load_command(limits, stepwise=True)])
        outcome = child.receive(limits, pace.longest)
        while (line := outcome.statement_line) and outcome.end is End.RETURNED and time.monotonic() < deadline:
            started_at = time.monotonic()
            child.send([command("statement")])
            outcome = child.receive(limits, pace.longest)
            if outcome.end.is_fatal:
                return line
            seconds_by_line[line] = time.monotonic() - started_at
    return max(seconds_by_line, key=seconds_by_line.__getitem__, default=None)


def with_stops(top_level: Outcome, stops: dict[int, Outcome]) -> Outcome:
    """Add to the last outcome of loading the limits that earlier children met, which `stops` gives by line."""
    if not stops:
        return top_level
    if top_level.end is not End.RETURNED:
        return next(iter(stops.values()))
    return replace(top_level, skipped=tuple(_with_its_stop(skipped, stops) for skipped in top_level.skipped))


def _with_its_stop(skipped: Omission, stops: dict[int, Outcome]) -> Omission:
    own_lines = range(skipped.line, skipped.last_line + 1)
    for line, stop in stops.items():
        if line in own_lines:
            # Under WASI a stack is a guess, which may be about an earlier statement.
            stack = _from_statement(stop.stack, own_lines) or (Frame(line, "<module>"),)
            return replace(skipped, failure=replace(stop, stack=stack))
    return skipped


def _from_statement(stack: tuple[Frame, ...], own_lines: range) -> tuple[Frame, ...]:
    """Return a stack without the imports that led to the statement on these lines, or nothing if it is not there."""
    for index, frame in enumerate(stack):
        if frame.line in own_lines and (index == 0 or frame.function == "<module>"):
            return stack[index:]
    return ()
