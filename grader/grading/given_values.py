"""Compares the given values of a strict case, as the program left them, with those that the reference left."""

from dataclasses import dataclass
from typing import Any

from grader.grading.answer_key import KeyEntry
from grader.grading.compare import difference
from grader.sandbox.protocol import Outcome
from grader.sandbox.values import decode


@dataclass(frozen=True)
class AlteredValue:
    """A given value that the program does not leave as the reference does."""

    name: str
    got: Any
    expected: Any
    # Whether the reference leaves it as it was given.
    should_be_untouched: bool


def altered_value(entry: KeyEntry, outcome: Outcome) -> AlteredValue | None:
    """Return the first such value of a strict case. Raises ValueError on a reply that our guest would not write."""
    if not entry.call.returns_given or outcome.given == entry.reference.given:
        return None
    got_values, expected_values = decode(outcome.given), decode(entry.reference.given)
    if not isinstance(got_values, dict) or not all(name in got_values for name in expected_values):
        raise ValueError("these are not the given values")
    for name, expected in expected_values.items():
        if difference(got_values[name], expected, within=entry.case.within, strict=True):
            is_untouched = difference(expected, decode(entry.case.given)[name], strict=True) is None
            return AlteredValue(name, got_values[name], expected, is_untouched)
    return None
