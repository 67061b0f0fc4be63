"""Explains a TypeError, which means that a value was used as something that it is not."""

import re

from grader.grading.explain import causes
from grader.grading.explain.context import Clue, Context
from grader.grading.explain.inquiry import Inquiry
from grader.grading.report import Explanation
from grader.grading.wording import short, then
from grader.i18n import say
from grader.sandbox.protocol import Error

# These match Python's own messages, in the wording of every version that we support.
_WRONG_ARGUMENTS = re.compile(
    r"([\w.<>]+?)(?:\(\))? (?:takes|missing|expected|got an unexpected keyword|got multiple values)\b.*argument"
)
_ABOUT_A_FUNCTION = re.compile(r"""['"](builtin_function_or_method|function|method)['"]""")
_ABOUT_A_TYPE = re.compile(r"'type' object|type '\w+' is not subscriptable|(?:and|of|:|type) 'type'")
_TEXT_FOR_NUMBER = re.compile(
    r"""(operand|instances of|concatenate|integer|real number).*\bstr\b|sequence by|formatting|'str'.*an int"""
)
_NOT_CALLABLE = re.compile(r"'(\w+)' object is not callable")
_NOT_SUBSCRIPTABLE = re.compile(r"'(\w+)' object is not subscriptable")
_IMMUTABLE = re.compile(r"'(tuple|str)' object does(?: not|n't) support item")
_CANNOT_UNPACK = re.compile(r"cannot unpack non-iterable (\w+)")
_NOT_A_COLLECTION = re.compile(r"'(\w+)' (?:object )?(?:is not (?:a container or )?iterable|has no len)")
_NOT_AN_INTEGER = re.compile(r"indices must be integers.*not '?(\w+)|'(\w+)' object cannot be interpreted as an int")
_MIXED_OPERANDS = re.compile(r"(?:unsupported operand.*:|instances of) '([\w.]+)' and '([\w.]+)'")
_MIXED_CONCATENATION = re.compile(r'can only concatenate (\w+) \(not "(\w+)"')
_UNHASHABLE = re.compile(r"unhashable type: '(\w+)'")
# The turtle's methods are defined in classes that no lesson names.
_INNER_CLASS_OF_TURTLE = re.compile(r"^(TNavigator|TPen|RawTurtle|TurtleScreen|TurtleScreenBase|_Screen)\.")
# These match the student's line.
_ADDS_ONE_VALUE = re.compile(r"\s*[\w.]+(\s*\+=[^(]*|\.extend\([^(]*)")
_LOOP_OVER_COUNT = re.compile(r"\s*for \w+ in (\w+|len\(.*\))\s*:.*")


def explain(error: Error, inquiry: Inquiry) -> Explanation | None:
    """Explain a TypeError that the student's line raised, or return None if its message is not a known one."""
    message = error.message
    if error.operation == "BitXor" and "float" in message:
        return Explanation("caret_on_float", causes.caret_for_power())
    if "input" in inquiry.context.source and _TEXT_FOR_NUMBER.search(message):
        origin = inquiry.trace.origin
        if origin and origin.kind == "input":
            return Explanation("input_is_text", causes.input_gives_text(origin.line, inquiry.context), origin.line)
    if match := _NOT_CALLABLE.match(message):
        return _not_callable(match[1], error, inquiry)
    if function := function_given_wrong_arguments(message):
        name = _INNER_CLASS_OF_TURTLE.sub("", function)
        text = say("`%(name)s` is called with other arguments than it takes.", name=name)
        return self_missing(function, message, inquiry.context) or Explanation("arguments", text)
    return _function_as_value(error) or _wrong_container(error, inquiry) or _wrong_operand(message)


def _function_as_value(error: Error) -> Explanation | None:
    is_function, is_type = _ABOUT_A_FUNCTION.search(error.message), _ABOUT_A_TYPE.search(error.message)
    if (is_function or is_type) and "subscriptable" in error.message and error.expression:
        text = say(
            "`%(name)s` is a function or a type, and has no elements: it takes `(...)`, not `[...]`.",
            name=short(error.expression),
        )
        return Explanation("function_indexed", text)
    if is_function and error.expression:
        text = say(
            "`%(name)s` holds a function, not its result. A `(...)` is missing, here or where it got its value.",
            name=short(error.expression),
        )
        return Explanation("function_in_variable", text)
    if is_function:
        text = say("This line uses a function itself where a value is needed. A function gives a value when called.")
        return Explanation("function_as_value", text)
    if is_type:
        text = say("This line uses the name of a type, such as `list`, where a value is needed.")
        return Explanation("type_as_value", text)
    return None


def _wrong_container(error: Error, inquiry: Inquiry) -> Explanation | None:
    message = error.message
    if match := _NOT_SUBSCRIPTABLE.match(message):
        text = say(
            "`%(name)s` is of type `%(type)s`, which `[...]` cannot follow.",
            name=short(error.expression) or "…",
            type=match[1],
        )
        return Explanation("not_indexable", text)
    if match := _IMMUTABLE.match(message):
        return immutable(match[1])
    if match := _CANNOT_UNPACK.match(message):
        text = say(
            "Several variables are to share one value of type `%(type)s`, which has no elements to give them.",
            type=match[1],
        )
        return Explanation("unpacking_one_value", text)
    if match := _NOT_A_COLLECTION.search(message):
        return _not_a_collection(match[1], inquiry)
    if match := _UNHASHABLE.search(message):
        text = say("A value of type `%(type)s` cannot be a key or go in a set.", type=match[1])
        return Explanation("unhashable", text)
    return None


def _not_a_collection(type_name: str, inquiry: Inquiry) -> Explanation:
    text = say("A list or another collection is needed here, not a value of type `%(type)s`.", type=type_name)
    code = inquiry.context.source_line(inquiry.outcome.line)
    if _ADDS_ONE_VALUE.fullmatch(code):
        return Explanation("added_without_append", then(text, say("To add one element to a list, use `.append(...)`.")))
    looped_over = _LOOP_OVER_COUNT.fullmatch(code)
    # A number that another loop took from a list is an element, and not a count.
    if type_name == "int" and looped_over and f"for {looped_over[1]} in" not in inquiry.context.source:
        return Explanation("loop_over_number", then(text, say("To count up to n, use `range(n)`.")))
    return Explanation("not_a_collection", text)


def _wrong_operand(message: str) -> Explanation | None:
    if match := _NOT_AN_INTEGER.search(message):
        type_name = match[1] or match[2]
        text = say("A whole number is needed here, not a value of type `%(type)s`.", type=type_name)
        if type_name == "float":
            return Explanation("float_for_integer", then(text, say("Note that `/` gives a float and `//` an integer.")))
        return Explanation("integer_needed", text)
    if match := _MIXED_OPERANDS.search(message) or _MIXED_CONCATENATION.match(message):
        text = say(
            "This operation does not work between the types `%(left)s` and `%(right)s`. Check what each side holds.",
            left=match[1],
            right=match[2],
        )
        return Explanation("types_mixed", text)
    return None


def _not_callable(type_name: str, error: Error, inquiry: Inquiry) -> Explanation:
    callee = error.expression
    if clue := _variable_that_hides(callee, inquiry):
        return name_taken(clue, inquiry.context)
    if type_name in ("int", "float") and not callee.isidentifier() and not re.search(r"\.[^\W\d]\w*$", callee):
        text = say("A number is followed by `(`, which Python reads as a call. To multiply, write `*`.")
        return Explanation("number_called", text)
    text = say(
        "`%(name)s` is of type `%(type)s`, not a function, so `(...)` cannot follow it.",
        name=short(callee) or "…",
        type=type_name,
    )
    if type_name in ("list", "tuple", "dict", "str") and callee.isidentifier():
        return Explanation("collection_called", then(text, say("An element is read with `[...]`.")))
    return Explanation("not_callable", text)


def _variable_that_hides(callee: str, inquiry: Inquiry) -> Clue | None:
    """Find the line that gave a value to the name of the function or the method that the failing line calls."""
    context, line = inquiry.context, inquiry.outcome.line or 0
    if "." in callee:
        return context.first_clue("hides_method", [callee.rpartition(".")[2]])
    clues = [
        clue for kind in ("hides_function", "hides_builtin") for clue in context.clues(kind) if clue.name == callee
    ]
    for scope in (context.clue_around("function", line), None):
        for clue in clues:
            if context.clue_around("function", clue.line) == scope:
                return clue
    return None


def name_taken(clue: Clue, context: Context) -> Explanation:
    """Explain that a variable or an attribute stands in the place of a function."""
    name, line = clue.name, clue.line
    if clue.kind == "hides_builtin":
        text = say(
            "Your variable `%(name)s` (line %(line)s) hides Python's function of that name. Rename it.",
            name=name,
            line=context.line_name(line),
        )
        return Explanation("builtin_hidden", text, line)
    if clue.kind == "hides_method":
        text = say(
            "Line %(line)s makes an attribute `%(name)s`, which hides the method of that name. Rename the attribute.",
            name=name,
            line=context.line_name(line),
        )
        return Explanation("method_hidden", text, line)
    text = say(
        "Line %(line)s gives the name `%(name)s` to a value, so it is no longer your function. Rename the variable.",
        name=name,
        line=context.line_name(line),
    )
    return Explanation("function_hidden", text, line)


def self_missing(function: str, message: str, context: Context) -> Explanation | None:
    """Explain a method that gets one argument too many, if its `def` has no `self`."""
    counts = re.search(r"takes (\d{1,3}) positional arguments? but (\d{1,3})", message)
    if not counts or int(counts[2]) != int(counts[1]) + 1 or "." not in function or "<locals>" in function:
        return None
    clue = context.first_clue("function", [function.rpartition(".")[2]])
    if clue is None or "self" in context.source_line(clue.line):
        return None
    text = say("The method `%(name)s` needs `self` as its first parameter.", name=function)
    return Explanation("self_missing", text, clue.line)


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
