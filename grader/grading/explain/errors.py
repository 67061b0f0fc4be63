"""Explains why a program raised an exception."""

import difflib
import re
from dataclasses import replace

from grader.grading.explain import type_errors
from grader.grading.explain.context import Clue, Context
from grader.grading.report import Explanation
from grader.i18n import say
from grader.sandbox.guest.modules import SCHOOL
from grader.sandbox.protocol import Error

# How alike two names must be, from 0 to 1, for one to be taken as a misspelling of the other.
_MIN_LIKENESS = 0.7
_MAX_SHOWN_KEY = 80
_LIST_METHODS = ("append", "extend", "insert", "pop", "remove", "sort")
# The names that beginners often use without importing them, by module.
_OFTEN_NOT_IMPORTED = {"random": ("choice", "randint", "randrange"), "math": ("ceil", "floor", "pi", "sqrt")}


def explain(error: Error, line: int | None, context: Context) -> Explanation:
    """Explain an exception. `line` is None if the case's own code raised it, outside the student's functions."""
    if line is None and (explanation := _error_in_the_case(error, context)):
        return explanation
    explanation = _known_error(error, line, context)
    if explanation is None:
        return Explanation("exception", say("The program stopped with `%(kind)s`.", kind=error.kind), line)
    return replace(explanation, line=line)


def why_none(functions: tuple[str, ...], context: Context) -> Explanation | None:
    """Explain why one of these functions returned None, if the source shows it."""
    if clue := context.first_clue("prints", functions):
        text = say("`%(name)s` prints its result, and must return it: use `return`, not `print`.", name=clue.name)
        return Explanation("print_for_return", text, clue.line)
    if clue := context.first_clue("no_return", functions):
        text = say("`%(name)s` returns nothing: it needs a `return` with its result.", name=clue.name)
        return Explanation("return_missing", text, clue.line)
    if clue := context.first_clue("in_place"):
        return _method_works_in_place(clue)
    if clue := context.first_clue("recursion_dropped", functions):
        text = say(
            "Line %(line)s calls `%(name)s` again but drops its result: return it.", line=clue.line, name=clue.name
        )
        return Explanation("recursion_dropped", text, clue.line)
    return None


def _method_works_in_place(clue: Clue) -> Explanation:
    text = say(
        "On line %(line)s, `.%(method)s(...)` changes the list itself and gives `None`. "
        "Call it alone on its line, then use the list.",
        line=clue.line,
        method=clue.name,
    )
    return Explanation("in_place", text, clue.line)


def _error_in_the_case(error: Error, context: Context) -> Explanation | None:
    """Explain why a case could not call the student's function, or could not use its result."""
    needed = context.key.reference_program.required_names
    if error.kind == "NameError" and error.name in needed:
        return _function_not_defined(error.name, context)
    if error.kind == "TypeError" and (function := type_errors.function_given_wrong_arguments(error.message)):
        name_without_class = function.split(".")[-1]
        if clue := context.first_clue("function", [name_without_class]):
            text = say("`%(name)s` does not have the parameters that the exercise gives it.", name=function)
            return Explanation("parameters", text, clue.line)
    if "NoneType" in error.message:
        return why_none(needed, context)
    return None


def _function_not_defined(name: str, context: Context) -> Explanation:
    if clue := context.first_clue("function", [name]):
        text = say("`%(name)s` is defined inside another block. Start its `def` at the margin.", name=name)
        return Explanation("function_nested", text, clue.line)
    needed = context.key.reference_program.required_names
    by_lower_case = {defined.lower(): defined for defined in context.defined if defined not in needed}
    closest = difflib.get_close_matches(name.lower(), by_lower_case, n=1, cutoff=_MIN_LIKENESS)
    if not closest:
        return Explanation("function_missing", say("Your program must define `%(name)s`.", name=name))
    typed = by_lower_case[closest[0]]
    text = say("The exercise asks for `%(name)s`, and you wrote `%(typed)s`.", name=name, typed=typed)
    clue = context.first_clue("function", [typed])
    return Explanation("function_misspelt", text, clue.line if clue else None)


def _known_error(error: Error, line: int | None, context: Context) -> Explanation | None:
    """Explain an exception by its class and its message, or return None if no rule applies."""
    match error.kind:
        case "TypeError" | "AttributeError" if "NoneType" in error.message:
            return _none_used(context)
        case "NameError" | "UnboundLocalError":
            return _name_error(error)
        case "AttributeError":
            return _attribute_error(error)
        case "IndexError":
            return _index_error(error)
        case "TypeError":
            return type_errors.explain(error.message, context.source_line(line), context)
        case "ValueError":
            return _value_error(error.message)
        case "KeyError":
            key = error.message[:_MAX_SHOWN_KEY]
            text = say("The key `%(key)s` is not there. Test for it first with `in`.", key=key)
            return Explanation("key_missing", text)
        case "ZeroDivisionError":
            text = say("This line divides by zero. Treat the case where the divisor is 0 apart.")
            return Explanation("division_by_zero", text)
        case "RecursionError":
            text = say(
                "The function calls itself without end. It needs a base case, and each call must come closer to it."
            )
            return Explanation("recursion", text)
        case "RuntimeError" if "during iteration" in error.message:
            text = say("A dictionary or set changes while a loop runs over it. Loop over a copy.")
            return Explanation("changed_while_looping", text)
        case "AssertionError":
            return Explanation("assertion", say("The condition of this `assert` is false."))
        case "EOFError":
            text = say("`input()` has nothing to read here. A function gets its data from its parameters.")
            return Explanation("no_input", text)
        case _ if "SystemExit" in error.bases:
            text = say("The program stops itself with `exit`. Let it end, and give results with `return`.")
            return Explanation("exit", text)
        case "ImportError":
            return Explanation("import_name", say("The module has no such name. Check its spelling."))
    return None


def _none_used(context: Context) -> Explanation:
    if clue := context.first_clue("in_place"):
        return _method_works_in_place(clue)
    text = say("A value used here is `None`. It often comes from a function that ends without `return`.")
    return Explanation("none_used", text)


def _name_error(error: Error) -> Explanation | None:
    if match := re.search(r"(?:local|free) variable '(\w+)'", error.message):
        text = say(
            "`%(name)s` is read before it has a value. Set it earlier in the function, on every path.", name=match[1]
        )
        return Explanation("not_yet_set", text)
    name = error.name
    if name in SCHOOL:
        return Explanation("import_missing", say("`%(name)s` is a module: write `import %(name)s` first.", name=name))
    for module, members in _OFTEN_NOT_IMPORTED.items():
        if name in members:
            text = say(
                "`%(name)s` must be imported: write `from %(module)s import %(name)s` first.", name=name, module=module
            )
            return Explanation("import_from_missing", text)
    if error.suggestion:
        text = say("`%(name)s` is not defined. Did you mean `%(suggestion)s`?", name=name, suggestion=error.suggestion)
        return Explanation("name_misspelt", text)
    if name:
        text = say("`%(name)s` is not defined at this point. Give it a value before using it.", name=name)
        return Explanation("name_unknown", text)
    return None


def _attribute_error(error: Error) -> Explanation | None:
    if error.owner in ("tuple", "str") and error.name in _LIST_METHODS:
        return type_errors.immutable(error.owner)
    if error.suggestion:
        text = say(
            "A value of type `%(type)s` has no `%(name)s`. Did you mean `%(suggestion)s`?",
            type=error.owner,
            name=error.name,
            suggestion=error.suggestion,
        )
        return Explanation("attribute_misspelt", text)
    if error.name:
        text = say(
            "What stands before the dot is of type `%(type)s`, which has no `%(name)s`.",
            type=error.owner,
            name=error.name,
        )
        return Explanation("attribute_unknown", text)
    return None


def _index_error(error: Error) -> Explanation:
    if error.length == 0:
        text = say("`%(name)s` is empty, so it has no index %(index)s.", name=error.name, index=error.index)
        return Explanation("index_in_empty", text)
    if error.length is not None:
        text = say(
            "The index is %(index)s, but `%(name)s` has length %(length)s: its last index is %(last)s.",
            index=error.index,
            name=error.name,
            length=error.length,
            last=error.length - 1,
        )
        return Explanation("index_known", text)
    if "empty" in error.message:
        return _empty_sequence()
    return Explanation("index", say("An index is out of range. Indexes go from 0 to the length minus 1."))


def _value_error(message: str) -> Explanation | None:
    if "values to unpack" in message:
        return type_errors.unpacking()
    if re.search(r"not in (list|tuple)|not found", message):
        return Explanation("value_absent", say("The value sought is not there. Test for it first with `in`."))
    if "empty" in message:
        return _empty_sequence()
    if message.startswith(("invalid literal", "could not convert")):
        return Explanation("not_a_number", say("This text does not spell a number, so it cannot be converted to one."))
    return None


def _empty_sequence() -> Explanation:
    text = say("This line takes an element from something that is empty. Treat that case apart.")
    return Explanation("empty_sequence", text)
