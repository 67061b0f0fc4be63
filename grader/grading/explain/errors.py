"""Explains why a program raised an exception."""

import re
from dataclasses import replace

from grader.grading.explain import (
    causes,
    library_errors,
    name_errors,
    nones,
    outside,
    own_files,
    recursion,
    turtle_errors,
    type_errors,
    typed_input,
)
from grader.grading.explain.inquiry import Inquiry
from grader.grading.report import Explanation
from grader.grading.wording import short, then
from grader.i18n import say
from grader.sandbox.protocol import Error, Outcome

_MAX_SHOWN_KEYS = 6
# A stack that is folded to this many lines, or that repeats one this often, shows a recursion.
_DEEP_STACK = 10


def explain(error: Error, inquiry: Inquiry) -> Explanation:
    """Explain an exception. Unless a rule knows better, it points at the student's last line."""
    outcome = inquiry.outcome
    if error.kind == "EOFError" and error.operation != "Raise":
        return typed_input.ran_out(inquiry, outcome.line)
    if error.operation != "Raise" and (explanation := own_files.explain(error, inquiry.context)):
        return replace(explanation, line=outcome.line)
    if outcome.line is None and inquiry.case:
        return outside.explain(error, inquiry)
    explanation = _known_error(error, inquiry)
    if explanation is None:
        explanation = Explanation("exception", say("The program stopped with `%(kind)s`.", kind=error.kind))
    return replace(explanation, line=explanation.line or outcome.line)


def _known_error(error: Error, inquiry: Inquiry) -> Explanation | None:
    """Explain an exception by its class and the facts of its line, or return None if no rule applies."""
    if "SystemExit" in error.bases:
        text = say("The program stops itself with `exit`. Let it end, and give results with `return`.")
        return Explanation("exit", text)
    if error.kind == "RecursionError" and _is_deep(inquiry.outcome):
        return recursion.explain(inquiry)
    if error.operation == "Raise":
        text = say("This line raises `%(kind)s`, and no exception is expected here.", kind=error.kind)
        return Explanation("raised", text)
    if explanation := library_errors.explain(error) or turtle_errors.explain(error):
        return explanation
    if explanation := turtle_errors.never_made(error, inquiry):
        return explanation
    code = inquiry.context.source_line(inquiry.outcome.line)
    # A module such as `numpy` refuses an unknown name from a function of its own, `__getattr__`.
    is_unknown_to_module = error.owner == "module" and f".{error.name}" in code
    if error.is_indirect and not is_unknown_to_module:
        return _inside_a_call(error)
    match error.kind:
        case "TypeError" | "AttributeError" if "NoneType" in error.message:
            return nones.in_error(error, inquiry)
        case "NameError" | "UnboundLocalError":
            return name_errors.unknown_name(error, code, inquiry.context)
        case "AttributeError":
            return name_errors.unknown_attribute(error)
        case "IndexError":
            return _with_separator(_index_error(error), error, inquiry)
        case "KeyError":
            return _with_separator(_key_error(error), error, inquiry)
        case "TypeError":
            return _decimal_comma(error, inquiry) or type_errors.explain(error, inquiry)
        case "ValueError":
            return _value_error(error.message)
        case "ZeroDivisionError":
            return _division_by_zero(error)
        case "RuntimeError" if "during iteration" in error.message:
            text = say("A collection changes while a loop runs over it. Loop over a copy.")
            return Explanation("changed_while_looping", text)
        case "AssertionError" if "assert" in code:
            return Explanation("assertion", say("The condition of this `assert` is false."))
        case "ImportError" if "cannot import name" in error.message:
            return Explanation("import_name", say("The module has no such name here. Check its spelling."))
    return None


def _is_deep(outcome: Outcome) -> bool:
    return sum(frame.repeats for frame in outcome.stack) >= _DEEP_STACK


def _inside_a_call(error: Error) -> Explanation | None:
    """Explain an exception of a function that is not the student's. Rules about "this line" would be false of it."""
    if error.kind == "IndexError" and "empty sequence" in error.message:
        return _empty_sequence()
    if error.kind in ("TypeError", "AttributeError", "IndexError", "KeyError", "ValueError", "ZeroDivisionError"):
        text = say(
            "A function that this line calls stopped with `%(kind)s`. Check the values that the line gives it.",
            kind=error.kind,
        )
        return Explanation("inside_a_call", text)
    return None


def _decimal_comma(error: Error, inquiry: Inquiry) -> Explanation | None:
    if re.search("tuple|sequence|argument", error.message) and re.search(r"\d,\d", inquiry.context.source):
        return causes.confirmed(inquiry, ["decimal_comma"])
    return None


def _with_separator(explanation: Explanation, error: Error, inquiry: Inquiry) -> Explanation:
    """Add that a line of columns is still in one piece, if it is and the program reads such lines."""
    if not error.separator or not re.search(r"csv|\.split\(", inquiry.context.source):
        return explanation
    advice = say("The columns were not split: they are separated by `%(separator)s`.", separator=short(error.separator))
    return Explanation("columns_not_split", then(explanation.text, advice))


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


def _key_error(error: Error) -> Explanation:
    if "empty" in error.message and error.operation == "Call" and " " in error.message:
        return _empty_sequence()
    key, name = short(error.message), short(error.name)
    if error.length is None:
        return Explanation("key_missing", say("The key `%(key)s` is not there.", key=key))
    if not error.keys:
        return Explanation("key_in_empty", say("`%(name)s` is empty, so it has no key `%(key)s`.", name=name, key=key))
    shown_keys = [f"`{short(existing)}`" for existing in error.keys[:_MAX_SHOWN_KEYS]]
    if error.length > len(shown_keys):
        shown_keys.append("…")
    text = say("`%(name)s` has no key `%(key)s`. It has: %(keys)s.", name=name, key=key, keys=", ".join(shown_keys))
    return Explanation("key_among_others", text)


def _division_by_zero(error: Error) -> Explanation:
    if error.expression and not error.expression[0].isdigit():
        text = say("This line divides by `%(name)s`, which is 0 here.", name=short(error.expression))
        return Explanation("divisor_is_zero", text)
    return Explanation("division_by_zero", say("This line divides by zero."))


def _value_error(message: str) -> Explanation | None:
    if "values to unpack" in message:
        return type_errors.unpacking()
    if re.search(r"not in (list|tuple|deque)|substring not found", message):
        return Explanation("value_absent", say("This line looks for a value that is not there."))
    if re.search("empty (sequence|iterable)|argument is empty", message):
        return _empty_sequence()
    if match := re.match(
        r"(invalid literal for int\(\) with base 10|could not convert string to float): (.*)", message
    ):
        return _not_a_number(match[2], is_int=match[1].startswith("invalid"))
    return None


def _not_a_number(quoted: str, *, is_int: bool) -> Explanation:
    if is_int and re.fullmatch(r"'\s*-?\d*\.\d+\s*'", quoted):
        text = say("`int` cannot read `%(text)s`, which is not a whole number. `float` can.", text=short(quoted))
        return Explanation("not_an_integer", text)
    text = say("This line converts the text `%(text)s`, which does not spell one number.", text=short(quoted))
    return Explanation("not_a_number", text)


def _empty_sequence() -> Explanation:
    return Explanation("empty_sequence", say("This line takes an element from something that is empty."))
