"""Says how a value differs from the expected one, even where the two look alike."""

import os
import unicodedata
from collections import deque
from dataclasses import replace
from numbers import Number
from typing import Any

from grader.grading import grid_wording
from grader.grading.compare import Difference
from grader.grading.diff import first_difference
from grader.grading.report import Explanation
from grader.grading.wording import short
from grader.i18n import say
from grader.sandbox.values import Cycle, DecimalNumber, Instance, Opaque, display, parts

# How many characters of a value, and of the path to it, fit in a sentence.
_MAX_VALUE = 60
_MAX_PATH = 200


def in_result(difference: Difference) -> Explanation:
    """Describe the first difference in a returned value, and where it is."""
    explanation = describe(difference)
    if not difference.path:
        return explanation
    path = difference.path
    if len(path) > _MAX_PATH:
        path = f"{path[: _MAX_PATH // 2]}…{path[-_MAX_PATH // 2 :]}"
    text = say("At `%(path)s` in the result: %(what)s", path=path, what=explanation.text)
    return replace(explanation, text=text)


def describe(difference: Difference) -> Explanation:
    """Describe a difference, without its path."""
    got, expected = difference.got, difference.expected
    if difference.missing:
        text = say("`%(member)s` is missing.", member=_brief(difference.missing[0]))
        return Explanation("member_missing", text)
    if difference.extra:
        text = say("`%(member)s` should not be there.", member=_brief(difference.extra[0]))
        return Explanation("member_extra", text)
    explanation = _cycles(got, expected) or _types(got, expected) or _same_type(got, expected)
    if explanation:
        return explanation
    text = say("Got `%(got)s` where `%(expected)s` is expected.", got=_brief(got), expected=_brief(expected))
    return Explanation("none_returned" if got is None else "value", text)


def _cycles(got: Any, expected: Any) -> Explanation | None:
    if isinstance(got, Cycle) and isinstance(expected, Cycle):
        return Explanation("cycle_differs", say("This leads back to another part of the value than it should."))
    if isinstance(got, Cycle):
        text = say("The value contains itself here, where `%(expected)s` is expected.", expected=_brief(expected))
        return Explanation("cycle_extra", text)
    if isinstance(expected, Cycle):
        text = say("Got `%(got)s` where the value should lead back to itself.", got=_brief(got))
        return Explanation("cycle_missing", text)
    return None


def _types(got: Any, expected: Any) -> Explanation | None:
    got_type, expected_type = _type_name(got), _type_name(expected)
    if got_type == expected_type or got is None or expected is None:
        return None
    if isinstance(got, Number) and isinstance(expected, Number):
        if got != expected:
            return None
        text = say(
            "Got `%(got)s`, of type `%(got_type)s`, where `%(expected)s`, of type `%(expected_type)s`, is expected.",
            got=_brief(got),
            got_type=got_type,
            expected=_brief(expected),
            expected_type=expected_type,
        )
        return Explanation("equal_but_for_type", text)
    text = say(
        "Got a value of type `%(got)s` where one of type `%(expected)s` is expected.",
        got=got_type,
        expected=expected_type,
    )
    return Explanation("wrong_type", text)


def _same_type(got: Any, expected: Any) -> Explanation | None:
    """Describe two values of one type, where showing both would not tell how they differ."""
    if type(got) is not type(expected):
        return None
    if of_grids := grid_wording.describe(got, expected):
        return of_grids
    if isinstance(got, str):
        return _texts(got, expected)
    if isinstance(got, list | tuple | deque):
        # Had a member differed, the difference would be about that member.
        text = say("The length is %(got)s where %(expected)s is expected.", got=len(got), expected=len(expected))
        return Explanation("length", text)
    if isinstance(got, Instance):
        return _attributes(parts(got)[1], parts(expected)[1])
    is_too_long = max(len(_brief(got)), len(_brief(expected))) > _MAX_VALUE or _brief(got) == _brief(expected)
    if isinstance(got, int) and is_too_long:
        if got > expected:
            text = say("This long integer is too large by `%(gap)s`.", gap=_brief(got - expected))
            return Explanation("integer_too_large", text)
        text = say("This long integer is too small by `%(gap)s`.", gap=_brief(expected - got))
        return Explanation("integer_too_small", text)
    if isinstance(got, bytes) and is_too_long:
        index = len(os.path.commonprefix([got, expected]))
        return Explanation("bytes_differ", say("The bytes differ from index %(index)s on.", index=index))
    return None


def _attributes(got: dict[str, Any], expected: dict[str, Any]) -> Explanation | None:
    if missing := [name for name in expected if name not in got]:
        return Explanation("attribute_missing", say("The object has no attribute `%(name)s`.", name=missing[0]))
    if extra := [name for name in got if name not in expected]:
        text = say("The object should not have an attribute `%(name)s`.", name=short(extra[0]))
        return Explanation("attribute_extra", text)
    return None


def _texts(got: str, expected: str) -> Explanation | None:
    if unseen := unseen_in_texts(got, expected):
        return unseen
    if got.split() == expected.split():
        return Explanation("whitespace", say("The text differs only by spaces or line breaks."))
    if "\n" in expected or len(expected) >= _MAX_VALUE - len("''"):
        line, column = first_difference(got, expected)
        text = say("The returned text differs at its line %(line)s, column %(column)s.", line=line, column=column)
        return Explanation("text_differs", text)
    return None


def unseen_in_texts(got: str, expected: str) -> Explanation | None:
    """Describe the first difference between two texts, if the eye could miss it."""
    if got == expected or (got.isascii() and expected.isascii()):
        return None
    line, column = first_difference(got, expected)
    got_rest, expected_rest = (text.split("\n", line)[line - 1][column - 1 :][:3] for text in (got, expected))
    if got_rest and expected_rest and _composed(got_rest)[0] == _composed(expected_rest)[0]:
        text = say(
            "The two `%(letter)s` look alike, but one is a single character, "
            "and the other a letter followed by its accent.",
            letter=_composed(expected_rest)[0],
        )
        return Explanation("accent_apart", text)
    if not got_rest or not expected_rest or not (_is_deceptive(got_rest[0]) or _is_deceptive(expected_rest[0])):
        return None
    text = say(
        "The text has the character `%(got)s` where `%(expected)s` is expected.",
        got=_spelt_out(got_rest[0]),
        expected=_spelt_out(expected_rest[0]),
    )
    return Explanation("character_differs", text)


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _is_deceptive(character: str) -> bool:
    """Say whether a character may be unseen, or taken for an ASCII one: a space, a quote, a dash, a foreign letter."""
    if character.isascii():
        return False
    is_foreign_letter = unicodedata.name(character, "").startswith(("CYRILLIC", "GREEK"))
    return is_foreign_letter or unicodedata.category(character) in ("Zs", "Cf", "Mn", "Pd", "Pi", "Pf")


def _spelt_out(character: str) -> str:
    return f"{character!r} (U+{ord(character):04X})"


def _brief(value: Any) -> str:
    return display(value, _MAX_VALUE)


def _type_name(value: Any) -> str:
    """Return the name of the type that a decoded value had in the student's program."""
    if isinstance(value, Opaque):
        return short(value.class_name)
    if isinstance(value, Instance):
        class_name, _ = parts(value)
        return short(class_name)
    return "Decimal" if isinstance(value, DecimalNumber) else grid_wording.type_name(value) or type(value).__name__
