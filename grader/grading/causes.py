"""Tells an exercise's author why their code failed, and on which line of which file."""

import re

from grader.exercise.problems import Place
from grader.grading import drawings
from grader.i18n import Text, say
from grader.sandbox.guest.policy import FILENAME as PROGRAM_FILENAME
from grader.sandbox.guest.precompiled import PREAMBLE_FILENAME
from grader.sandbox.protocol import End, Error, Outcome

_MAX_QUOTED = 300
_FILES_BY_COMPILED_NAME = {PROGRAM_FILENAME: "solution.py", PREAMBLE_FILENAME: "preamble.py"}


def place_of(outcome: Outcome, otherwise: Place) -> Place:
    """Return the innermost line of the exercise on which a command failed, or `otherwise` if it failed on none."""
    if outcome.place:
        file, line = outcome.place
        return Place(_FILES_BY_COMPILED_NAME.get(file, file), line)
    if outcome.end is End.FORBIDDEN:
        return Place("solution.py", outcome.line)
    return otherwise


def cause(outcome: Outcome) -> Text:
    """Return a sentence on why a command failed. Python's own message follows it, as code."""
    error = outcome.error
    if error is None:
        return _limit(outcome.end)
    if outcome.end is End.DRAWING:
        return drawings.too_large(error.kind)
    if outcome.end is End.FORBIDDEN:
        return _breach(error)
    if error.kind == "MisuseError":
        return _misuse(error.message)
    is_unreadable = outcome.end is End.SYNTAX or "SyntaxError" in error.bases  # A helper raises it when imported.
    explanation = _unreadable(error.message) if is_unreadable else _exception(error)
    python = f"{error.kind}: {error.message}" if error.message else error.kind
    return say("%(cause)s Python says: `%(python)s`", cause=explanation, python=python[:_MAX_QUOTED].replace("`", "'"))


def _limit(end: End) -> Text:
    match end:
        case End.CPU:
            return say("It runs out of time: a loop never ends, or the input is too large.")
        case End.WALL:
            return say("It waits for longer than the time limit: remove its pauses.")
        case End.STEPS:
            return say("It takes more steps than `limits.steps` allows: a loop never ends, or that limit is too low.")
        case End.MEMORY:
            return say("It runs out of memory: something grows without end, or the input is too large.")
        case End.OUTPUT:
            return say("It prints too much: a loop never ends, or `limits.output` is too low.")
        case End.RESULT:
            return say("The value is too large to be sent back. Use a smaller input.")
    return say("It makes Python itself stop.")


def _breach(error: Error) -> Text:
    match error.kind:
        case "ban":
            return say(
                "It uses `%(name)s`, which the front matter of prompt.md forbids. "
                "The solution must follow the same rules as the students.",
                name=error.name,
            )
        case "requires":
            return say(
                "It does not use `%(name)s`, which the front matter of prompt.md requires. "
                "The solution must follow the same rules as the students.",
                name=error.name,
            )
        case "module":
            return say(
                "The module `%(name)s` is not offered. If it is a file of the exercise, list it under `modules`.",
                name=error.name,
            )
    return say("It uses `%(name)s`, which no student's program may use.", name=error.name)


def _misuse(rule: str) -> Text:
    """Say which rule of `grader.cases` was broken. `rule` is the message of its `MisuseError`."""
    match rule:
        case "code":
            return say('A case is code between quotes, as in `show("f(n)", n=3)`.')
        case "judge":
            return say('Name each input, as in `show("f(n)", n=3)`. The expected value comes from solution.py.')
        case "points":
            return say("The points of a section are a number, 0 or more.")
        case "tolerance":
            return say("The tolerance of `.within` is a number, 0 or more.")
        case "stdin":
            return say('`.stdin` takes one text, with a line for each `input()`, as in `.stdin("4\\n10\\n")`.')
        case "file":
            return say("`.file` takes two texts: the name of the file, and what it holds.")
        case "given":
            return say("An input is not plain data, such as a number, a text or a list. Build it in the case's code.")
        case "given_size":
            return say("The inputs of this case are too large. Build them in the case's code.")
    return say("The exercise has no file of tests by this name.")


def _unreadable(message: str) -> Text:
    if message.startswith("expected ':'"):
        return say("A colon is missing.")
    if re.search("indent|tabs", message):
        return say("The indentation is wrong.")
    if re.search("never closed|unmatched|does not match", message):
        return say("A bracket of this line has no partner.")
    if "unterminated" in message:
        return say("A string is never closed.")
    if "character" in message:
        return say("A character cannot be used in code. It may come from a word processor.")
    return say("This code has a syntax error.")


def _exception(error: Error) -> Text:
    if error.kind in ("NameError", "AttributeError") and error.suggestion:
        return say("`%(name)s` does not exist. Did you mean `%(meant)s`?", name=error.name, meant=error.suggestion)
    if error.kind in ("NameError", "AttributeError") and error.name:
        return say("`%(name)s` does not exist.", name=error.name)
    if error.kind == "TypeError" and re.search(r"\(\) (takes|missing|got)", error.message):
        return say("A call does not give a function the arguments that it takes.")
    if error.kind == "TypeError" and "NoneType" in error.message:
        return say("A value is `None`, where another is needed.")
    explanations = {
        "AssertionError": say("An assertion is false."),
        "EOFError": say("`input()` has no line left to read. A case gives its lines with `.stdin(…)`."),
        "FileNotFoundError": say("The exercise has no data file by this name."),
        "ImportError": say("An import fails."),
        "IndexError": say("An index is out of range."),
        "KeyError": say("A key is missing."),
        "RecursionError": say("A recursion never ends, or goes too deep."),
        "SystemExit": say("It calls `exit()`, which only a whole program may do."),
        "TypeError": say("A value has the wrong type."),
        "UnboundLocalError": say("A variable is read before it has a value."),
        "UnicodeDecodeError": say("A file is read with another encoding than it was saved in. Save it as UTF-8."),
        "ZeroDivisionError": say("It divides by zero."),
    }
    return next((explanations[kind] for kind in error.bases if kind in explanations), say("It raises an exception."))
