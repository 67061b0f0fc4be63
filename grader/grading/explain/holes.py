"""Points at a `...` of the starter code that the student has not replaced, if the failing case reached it."""

from grader.grading import paper_source
from grader.grading.explain.context import Clue, Context
from grader.grading.explain.inquiry import Inquiry
from grader.grading.report import Explanation
from grader.i18n import say
from grader.sandbox.protocol import End


def explain(inquiry: Inquiry) -> Explanation | None:
    """Return the explanation if a `...` can account for this failure."""
    if "..." not in inquiry.context.source:
        return None
    hole = _hole_at_fault(inquiry)
    return at_line(hole.line) if hole else None


def at_line(line: int) -> Explanation:
    return Explanation("hole", say("This line still has `...`: replace it with your own code."), line)


def _hole_at_fault(inquiry: Inquiry) -> Clue | None:
    context, outcome = inquiry.context, inquiry.outcome
    holes = [*context.clues("hole"), *(clue for clue in context.clues("leftover") if _is_untouched(clue, context))]
    holes.sort(key=lambda hole: hole.line)
    if not holes:
        return None
    if outcome.end is End.RETURNED:
        return _in_unwritten_function(holes, inquiry) or _first_reached(holes, inquiry)
    if outcome.error and outcome.end is End.RAISED:
        if "ellipsis" not in outcome.error.message.lower():
            return None  # An exception that is due to a None is followed to its origin, which may be a hole.
        values = [hole for hole in holes if context.source_line(hole.line).strip() != "..."]
        on_failing_line = next((hole for hole in values if hole.line == outcome.line), None)
        at_top_level = next((hole for hole in values if not context.clue_around("function", hole.line)), None)
        return on_failing_line or _first_reached(values, inquiry) or at_top_level
    # At a limit, only a hole inside the loop that was running can be what keeps it from ending.
    loops = [loop for frame in outcome.stack if (loop := context.clue_around("while", frame.line))]
    return _first_reached([hole for hole in holes if any(loop.spans(hole.line) for loop in loops)], inquiry)


def _first_reached(holes: list[Clue], inquiry: Inquiry) -> Clue | None:
    return next((hole for hole in holes if hole.line in inquiry.trace.lines_reached), None)


def _in_unwritten_function(holes: list[Clue], inquiry: Inquiry) -> Clue | None:
    """Find a hole in the one function that the case calls, if that has no `return` yet. This needs no trace."""
    function = inquiry.context.first_clue("no_return", [inquiry.called_function or ""])
    if function is None or inquiry.case is None or inquiry.case.entry.expected is None:
        return None
    last_holes = [hole for hole in holes if hole.line == function.last_line]
    return last_holes[0] if last_holes and sum(function.spans(hole.line) for hole in holes) == 1 else None


def _is_untouched(leftover: Clue, context: Context) -> bool:
    """Say whether a `...` among other statements still stands for missing code.

    It does if nothing was written next to it since the starter. With no starter to go by, it does at a function's end.
    """
    starter = _code_lines(paper_source.joined(context.key.exercise.starter))
    if "..." not in starter:
        function = context.clue_around("function", leftover.line)
        return function is not None and function.last_line == leftover.line
    lines = context.source.split("\n")
    before = _code_lines("\n".join(lines[: leftover.line - 1]))[-1:]
    after = _code_lines("\n".join(lines[leftover.line :]))[:1]
    for index, line in enumerate(starter):
        if line == "..." and starter[index - 1 : index] == before and starter[index + 1 : index + 2] in (after, []):
            return True
    return False


def _code_lines(text: str) -> list[str]:
    """List the lines that hold code, without their indentation and their comments."""
    stripped = (line.partition("#")[0].strip() for line in text.split("\n"))
    return [line for line in stripped if line]
