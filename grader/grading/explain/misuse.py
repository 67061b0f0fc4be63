"""Why a program raised a TypeError: a value was used as something that it is not."""

import re
from collections.abc import Iterator

from grader.grading.explain.context import Context
from grader.i18n import Text, say

Rules = Iterator[tuple[str, Text]]

ARGUMENTS = re.compile(
    r"([\w.<>]+?)(?:\(\))? (?:takes|missing|expected|got an unexpected keyword|got multiple values)\b.*argument"
)


def immutable(kind: str) -> Text:
    return say("A `%(type)s` cannot be changed. Build a new one, or use a list.", type=kind)


def unpacking() -> Text:
    return say("The number of variables on the left does not match the number of values given to them.")


def rules(message: str, code: str, context: Context) -> Rules:
    if re.search(r"'(builtin_function_or_method|function|method|type)'", message):
        yield ("function_as_value", say("A function is used here as if it were its result. Call it with `(...)`."))
    if found := re.match(r"'(\w+)' object is not callable", message):
        if clue := context.first_clue("hides_builtin", re.findall(r"(\w+)\s*\(", code)):
            yield (
                "builtin_hidden",
                say(
                    "Your variable `%(name)s` (line %(line)s) hides Python's function of that name. Rename it.",
                    name=clue.name,
                    line=clue.line,
                ),
            )
        yield (
            "not_callable",
            say(
                "A value of type `%(type)s` is called like a function. Use `[...]` for an index, `*` to multiply.",
                type=found[1],
            ),
        )
    if found := re.match(r"'(\w+)' object is not subscriptable", message):
        yield (
            "not_indexable",
            say("A value of type `%(type)s` has no elements, so `[...]` cannot follow it.", type=found[1]),
        )
    if found := re.match(r"'(tuple|str)' object does(?: not|n't) support item", message):
        yield "immutable", immutable(found[1])
    if found := re.match(r"cannot unpack non-iterable (\w+)", message):
        yield "unpacking", unpacking()
    if found := re.search(r"'(\w+)' (?:object )?(?:is not (?:a container or )?iterable|has no len)", message):
        yield (
            "not_a_collection",
            say(
                "A list or another collection is needed here, not a value of type `%(type)s`. "
                "To count up to n, use `range(n)`.",
                type=found[1],
            ),
        )
    if found := re.search(
        r"indices must be integers.*not '?(\w+)|'(\w+)' object cannot be interpreted as an int", message
    ):
        yield (
            "integer_needed",
            say(
                "A whole number is needed here, not a value of type `%(type)s`. "
                "Note that `/` gives a float and `//` an integer.",
                type=found[1] or found[2],
            ),
        )
    if found := re.search(r"(?:unsupported operand.*:|instances of) '([\w.]+)' and '([\w.]+)'", message) or (
        found := re.match(r'can only concatenate (\w+) \(not "(\w+)"', message)
    ):
        yield (
            "types_mixed",
            say(
                "This operation does not work between the types `%(left)s` and `%(right)s`. "
                "Check what each side holds, or convert one.",
                left=found[1],
                right=found[2],
            ),
        )
    if found := re.search(r"unhashable type: '(\w+)'", message):
        yield "unhashable", say("A `%(type)s` cannot be a key or go in a set. Use a tuple.", type=found[1])
    if found := ARGUMENTS.match(message):
        yield "arguments", say("`%(name)s` is called with other arguments than it takes.", name=found[1])
