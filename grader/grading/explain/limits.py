"""Explains which limit a program met, or which rule of the policy it broke."""

from grader.grading.explain.context import Context
from grader.grading.report import Explanation
from grader.i18n import say
from grader.sandbox.protocol import MEBIBYTE, End, Error, Outcome


def forbidden(error: Error, line: int | None) -> Explanation:
    """Explain a breach of the policy. `error.kind` is the rule, and `error.name` is what the program used."""
    if error.kind == "ban":
        return Explanation("banned", say("This exercise asks you to do without `%(name)s`.", name=error.name), line)
    if error.kind == "module":
        return Explanation("module", say("The module `%(name)s` is not available here.", name=error.name), line)
    text = say("`%(name)s` reaches outside your program, so it is not available here.", name=error.name)
    return Explanation("interpreter", text, line)


def explain(outcome: Outcome, context: Context) -> Explanation:
    """Explain why a program was stopped: by the loop that it was stuck in if that is known, or else by the limit."""
    if outcome.end in (End.CPU, End.STEPS, End.MEMORY) and (endless_loop := _endless_loop(outcome, context)):
        return endless_loop
    limits = context.key.limits
    match outcome.end:
        case End.CPU:
            text = say(
                "The program was stopped after %(seconds)s s of computing. Look for work that it does many times over.",
                seconds=f"{limits.cpu:g}",
            )
        case End.WALL:
            text = say(
                "The program was stopped after waiting %(seconds)s s. Remove its pauses.", seconds=f"{limits.wall:g}"
            )
        case End.STEPS:
            text = say(
                "The program takes more than %(steps)s steps (loop turns and calls). It needs a cheaper method.",
                steps=_grouped_by_thousands(limits.steps or 0),
            )
        case End.MEMORY:
            text = say(
                "The program needs more than %(megabytes)s MB. Look for a list that grows without end.",
                megabytes=limits.memory // MEBIBYTE,
            )
        case End.OUTPUT:
            text = say(
                "The program prints more than %(kilobytes)s kB. Look for a `print` in a loop.",
                kilobytes=limits.output // 1024,
            )
        case End.RESULT:
            text = say("The result is too large to be read: more than 1 MB, or nested more than 100 deep.")
        case _:
            text = say("Python itself stopped without an answer. A very deep recursion can do that.")
    return Explanation(outcome.end.value, text, outcome.line)


def _grouped_by_thousands(number: int) -> str:
    return f"{number:,}".replace(",", "\N{NARROW NO-BREAK SPACE}")


def _endless_loop(outcome: Outcome, context: Context) -> Explanation | None:
    """Look for a loop that may never end around the lines that were running, from the innermost call outwards."""
    running_lines = [frame.line for frame in reversed(outcome.stack)]
    for line in running_lines:
        if clue := context.clue_around("frozen_while", line):
            text = say(
                "The loop on line %(line)s never ends: nothing in it changes `%(names)s`.",
                line=clue.line,
                names=clue.name,
            )
            return Explanation("loop_frozen", text, clue.line)
        if clue := context.clue_around("grows_while_looping", line):
            text = say(
                "The loop on line %(line)s runs over `%(name)s` and keeps adding to it, so it may never end.",
                line=clue.line,
                name=clue.name,
            )
            return Explanation("loop_grows", text, clue.line)
    if outcome.end is not End.CPU:
        return None
    for line in running_lines:
        if clue := context.clue_around("while", line):
            text = say(
                "After %(seconds)s s the program was still on line %(at)s, in the `while` loop of line %(line)s. "
                "Check that its condition ends up false.",
                seconds=f"{context.key.limits.cpu:g}",
                at=outcome.line,
                line=clue.line,
            )
            return Explanation("loop_endless", text, clue.line)
    return None
