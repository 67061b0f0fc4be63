"""Explains a TypeError, which means that a value was used as something that it is not."""

import re

from grader.grading.explain.context import Context
from grader.grading.report import Explanation
from grader.i18n import say

# These match Python's own messages, in the wording of every version that we support.
_WRONG_ARGUMENTS = re.compile(
    r"([\w.<>]+?)(?:\(\))? (?:takes|missing|expected|got an unexpected keyword|got multiple values)\b.*argument"
)
_ABOUT_A_FUNCTION = re.compile(r"'(builtin_function_or_method|function|method|type)'")
_NOT_CALLABLE = re.compile(r"'(\w+)' object is not callable")
_NOT_SUBSCRIPTABLE = re.compile(r"'(\w+)' object is not subscriptable")
_IMMUTABLE = re.compile(r"'(tuple|str)' object does(?: not|n't) support item")
_CANNOT_UNPACK = re.compile(r"cannot unpack non-iterable \w+")
_NOT_A_COLLECTION = re.compile(r"'(\w+)' (?:object )?(?:is not (?:a container or )?iterable|has no len)")
_NOT_AN_INTEGER = re.compile(r"indices must be integers.*not '?(\w+)|'(\w+)' object cannot be interpreted as an int")
_MIXED_OPERANDS = re.compile(r"(?:unsupported operand.*:|instances of) '([\w.]+)' and '([\w.]+)'")
_MIXED_CONCATENATION = re.compile(r'can only concatenate (\w+) \(not "(\w+)"')
_UNHASHABLE = re.compile(r"unhashable type: '(\w+)'")


def explain(message: str, code: str, context: Context) -> Explanation | None:
    """Explain the TypeError that the line `code` raised, or return None if its message is not a known one."""
    if _ABOUT_A_FUNCTION.search(message):
        text = say("A function is used here as if it were its result. Call it with `(...)`.")
        return Explanation("function_as_value", text)
    if match := _NOT_CALLABLE.match(message):
        return _not_callable(match[1], code, context)
    if match := _NOT_SUBSCRIPTABLE.match(message):
        text = say("A value of type `%(type)s` has no elements, so `[...]` cannot follow it.", type=match[1])
        return Explanation("not_indexable", text)
    if match := _IMMUTABLE.match(message):
        return immutable(match[1])
    if _CANNOT_UNPACK.match(message):
        return unpacking()
    if match := _NOT_A_COLLECTION.search(message):
        text = say(
            "A list or another collection is needed here, not a value of type `%(type)s`. "
            "To count up to n, use `range(n)`.",
            type=match[1],
        )
        return Explanation("not_a_collection", text)
    if match := _NOT_AN_INTEGER.search(message):
        text = say(
            "A whole number is needed here, not a value of type `%(type)s`. "
            "Note that `/` gives a float and `//` an integer.",
            type=match[1] or match[2],
        )
        return Explanation("integer_needed", text)
    if match := _MIXED_OPERANDS.search(message) or _MIXED_CONCATENATION.match(message):
        text = say(
            "This operation does not work between the types `%(left)s` and `%(right)s`. "
            "Check what each side holds, or convert one.",
            left=match[1],
            right=match[2],
        )
        return Explanation("types_mixed", text)
    if match := _UNHASHABLE.search(message):
        text = say("A `%(type)s` cannot be a key or go in a set. Use a tuple.", type=match[1])
        return Explanation("unhashable", text)
    if function := function_given_wrong_arguments(message):
        text = say("`%(name)s` is called with other arguments than it takes.", name=function)
        return Explanation("arguments", text)
    return None


def _not_callable(type_name: str, code: str, context: Context) -> Explanation:
    called_names = re.findall(r"(\w+)\s*\(", code)
    if clue := context.first_clue("hides_builtin", called_names):
        text = say(
            "Your variable `%(name)s` (line %(line)s) hides Python's function of that name. Rename it.",
            name=clue.name,
            line=clue.line,
        )
        return Explanation("builtin_hidden", text)
    text = say(
        "A value of type `%(type)s` is called like a function. Use `[...]` for an index, `*` to multiply.",
        type=type_name,
    )
    return Explanation("not_callable", text)


def function_given_wrong_arguments(message: str) -> str | None:
    """Return the function's name, such as `Stack.push`, if `message` says that a call's arguments do not fit it."""
    match = _WRONG_ARGUMENTS.match(message)
    return match[1] if match else None


def immutable(type_name: str) -> Explanation:
    """Explain an attempt to change a tuple or a string."""
    text = say("A `%(type)s` cannot be changed. Build a new one, or use a list.", type=type_name)
    return Explanation("immutable", text)


def unpacking() -> Explanation:
    """Explain an assignment such as `a, b = value` that fails."""
    text = say("The number of variables on the left does not match the number of values given to them.")
    return Explanation("unpacking", text)
