"""Explains which limit a program met, or which rule of the policy it broke."""

from grader.grading import drawings
from grader.grading.explain import recursion
from grader.grading.explain.context import Clue
from grader.grading.explain.inquiry import Inquiry
from grader.grading.report import Explanation
from grader.grading.wording import grouped_by_thousands, short, then, with_changes
from grader.i18n import Text, say
from grader.sandbox.guest.tracing import MAX_TRACED_DEPTH
from grader.sandbox.protocol import MEBIBYTE, End, Error, Limits

# A loop or a recursion that never ends meets one of these.
_RUNAWAY_ENDS = (End.CPU, End.STEPS, End.MEMORY, End.OUTPUT, End.DRAWING, End.CRASHED)
# A loop that has made this many turns without coming closer to its end is taken not to have one.
_MANY_TURNS = 200


def forbidden(error: Error, line: int | None) -> Explanation:
    """Explain a breach of the policy. `error.kind` is the rule, and `error.name` is what the program used or lacks."""
    if error.kind == "ban":
        return Explanation("banned", say("This exercise asks you to do without `%(name)s`.", name=error.name), line)
    if error.kind == "requires" and error.name == "recursion":
        text = say("This exercise asks you to use recursion: a function that calls itself.")
        return Explanation("recursion_required", text, line)
    if error.kind == "requires":
        return Explanation("required", say("This exercise asks you to use `%(name)s`.", name=error.name), line)
    if error.kind == "module":
        return Explanation("module", say("The module `%(name)s` is not available here.", name=error.name), line)
    text = say("`%(name)s` reaches outside your program, so it is not available here.", name=error.name)
    return Explanation("interpreter", text, line)


def explain(inquiry: Inquiry) -> Explanation:
    """Explain why a program was stopped: by what kept it running if that is known, or else by the limit."""
    outcome = inquiry.outcome
    if outcome.end in _RUNAWAY_ENDS and (runaway := _runaway(inquiry)):
        return runaway
    if outcome.end is End.DRAWING:
        return Explanation("drawing", drawings.too_large(outcome.error.kind if outcome.error else ""), outcome.line)
    text = _limit_met(outcome.end, inquiry.context.key.limits)
    loops = _running(inquiry, "while")
    if outcome.end in (End.CPU, End.STEPS) and outcome.stack and (not loops or _is_only_slow(inquiry, loops[0])):
        text = then(text, say("It needs a cheaper method."))
    elif outcome.end in _RUNAWAY_ENDS and loops:
        doubt = say(
            "It was in the `while` loop of line %(line)s, which either never ends or makes too many turns.",
            line=inquiry.context.line_name(loops[0].line),
        )
        return Explanation("stopped_in_loop", then(text, doubt), loops[0].line)
    return Explanation(outcome.end.value, text, outcome.line)


def _limit_met(end: End, limits: Limits) -> Text:
    match end:
        case End.CPU:
            return say("The program was stopped after %(seconds)s s of computing.", seconds=f"{limits.cpu:g}")
        case End.WALL:
            return say(
                "The program was stopped after waiting %(seconds)s s. Remove its pauses.", seconds=f"{limits.wall:g}"
            )
        case End.STEPS:
            return say(
                "The program takes more than %(steps)s steps (loop turns and calls).",
                steps=grouped_by_thousands(limits.steps or 0),
            )
        case End.MEMORY:
            return say("The program needs more than %(megabytes)s MB.", megabytes=limits.memory // MEBIBYTE)
        case End.OUTPUT:
            return say("The program prints more than %(kilobytes)s kB.", kilobytes=limits.output // 1024)
        case End.RESULT:
            return say("The result is too large to be read: more than 1 MB, or nested too deep.")
    return say("Python itself stopped without an answer.")


def _running(inquiry: Inquiry, kind: str) -> list[Clue]:
    """List the loops of that kind around the lines that were running, from the innermost call outwards."""
    around = (inquiry.context.clue_around(kind, frame.line) for frame in reversed(inquiry.outcome.stack))
    return [loop for loop in around if loop]


def _runaway(inquiry: Inquiry) -> Explanation | None:
    """Look for the loop or the recursion that keeps the program from ending."""
    for loop in _running(inquiry, "frozen_while"):
        text = say(
            "The loop on line %(line)s never ends: nothing in it changes `%(names)s`.",
            line=inquiry.context.line_name(loop.line),
            names=loop.name,
        )
        return Explanation("loop_frozen", text, loop.line)
    trace = inquiry.trace
    if trace.recursion and trace.recursion.depth >= MAX_TRACED_DEPTH:
        return recursion.endless(inquiry)
    return _endless_while(inquiry) or _growing_for(inquiry)


def _endless_while(inquiry: Inquiry) -> Explanation | None:
    loop = inquiry.trace.loop
    if loop is None:
        return None
    if loop.repeats:
        text = say(
            "The loop on line %(line)s never ends: it comes back to the same values for ever.",
            line=inquiry.context.line_name(loop.line),
        )
        unchanged = [change for change in loop.changes if change.first == change.last]
        return Explanation("loop_repeats", with_changes(text, unchanged), loop.line)
    stack = inquiry.outcome.stack
    clue = inquiry.context.clue_around("while", loop.line)
    was_still_running = clue is not None and (not stack or any(clue.spans(frame.line) for frame in stack))
    if not was_still_running or loop.advances or loop.turns < _MANY_TURNS or _measures_cost(inquiry):
        return None
    what = say(
        "The loop on line %(line)s does not seem to end: it was still turning when the program was stopped.",
        line=inquiry.context.line_name(loop.line),
    )
    text = then(with_changes(what, loop.changes), say("Check what should make it stop."))
    return Explanation("loop_endless", text, loop.line)


def _growing_for(inquiry: Inquiry) -> Explanation | None:
    loops = _running(inquiry, "grows_while_looping")
    if not loops or _running(inquiry, "while") or _measures_cost(inquiry):
        return None
    text = say(
        "The loop on line %(line)s runs over `%(name)s` and keeps adding to it, so it may never end.",
        line=inquiry.context.line_name(loops[0].line),
        name=short(loops[0].name),
    )
    return Explanation("loop_grows", text, loops[0].line)


def _measures_cost(inquiry: Inquiry) -> bool:
    """Say whether the case is one of the large ones by which the exercise measures a method's cost."""
    return inquiry.case is not None and inquiry.case.entry.case.size is not None


def _is_only_slow(inquiry: Inquiry, innermost_loop: Clue) -> bool:
    """Say whether the trace saw the running loop on its way to its end."""
    loop = inquiry.trace.loop
    return loop is not None and loop.advances and (loop.line == innermost_loop.line or _measures_cost(inquiry))
