"""Turns the questions of `cases.py` into data, and refuses an argument of the wrong type.

`grading/questions/declared.py` is the server's side. It words each rule, and checks what the values mean.
"""

import ast
import sys
import textwrap
from typing import Any

from grader import cases
from grader.sandbox import values
from grader.sandbox.guest.names import free_names

# A given value is shown whole to the student, so it may take this many characters.
MAX_GIVEN = 2000


def fields_of(question: cases._Question) -> dict[str, Any]:
    """Return the fields of a `Declaration`."""
    if not isinstance(question.name, str):
        raise _misuse("name", question)
    if not _is_points(question.points):
        raise _misuse("points", question)
    file, line = question.place
    fields = {
        "call": question.call,
        "name": values.printable(question.name),
        "points": question.points,
        "place": {"file": file, "line": line},
        "right": [_option(option, question) for option in question.right],
        "wrong": [_option(option, question) for option in question.wrong],
        "rubric": [_rubric_item(item, question) for item in question.rubric],
        "against": [_attempt_name(name, question) for name in question.against],
    }
    return fields | _fields_of_code(question) if question.call == "ask_value" else fields


def fields_of_text(text: object) -> dict[str, str]:
    """Return the fields of a `Text`. A plain string serves for both languages."""
    return {"fr": values.printable(str(text)), "en": values.printable(str(getattr(text, "en", text)))}


def _misuse(rule: str, question: cases._Question) -> cases.MisuseError:
    return cases.MisuseError(f"question_{rule}", question.place)


def _is_points(points: object) -> bool:
    return isinstance(points, int | float) and not isinstance(points, bool) and 0 <= points <= sys.float_info.max


def _option(option: object, question: cases._Question) -> dict[str, str]:
    if not isinstance(option, str | int | float):
        raise _misuse("option", question)
    return fields_of_text(option)


def _rubric_item(item: object, question: cases._Question) -> dict[str, Any]:
    match item:
        case str():
            return {"text": fields_of_text(item), "points": None}
        case [str(text), points] if _is_points(points):
            return {"text": fields_of_text(text), "points": points}
    raise _misuse("rubric", question)


def _attempt_name(name: object, question: cases._Question) -> str:
    if not isinstance(name, str):
        raise _misuse("against", question)
    return values.printable(name)


def _fields_of_code(question: cases._Question) -> dict[str, Any]:
    if not isinstance(question.code, str) or not question.code.strip():
        raise _misuse("code", question)
    code = textwrap.dedent(question.code).strip()
    try:
        statements = ast.parse(code).body
        names = free_names(code) - question.given.keys()
    except SyntaxError as error:
        error.filename, error.lineno = question.place
        raise
    given = _encoded_given(question)
    assignments = []
    for name, value in values.decode(given).items():
        shown = values.display(value, MAX_GIVEN)
        if len(shown) > MAX_GIVEN:
            raise _misuse("given_size", question)
        assignments.append(f"{name} = {shown}")
    return {
        "code": values.printable(code),
        "shown_code": values.printable("\n".join([*assignments, code])),
        "given": given,
        "names": sorted(names),
        "ends_with_expression": bool(statements) and isinstance(statements[-1], ast.Expr),
    }


def _encoded_given(question: cases._Question) -> str:
    try:
        return values.encode(question.given, 100 * MAX_GIVEN, data_only=True)
    except values.TooLargeError:
        raise _misuse("given_size", question) from None
    except TypeError:
        raise _misuse("given", question) from None
