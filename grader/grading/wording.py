"""The pieces of sentences that several rules share."""

from collections.abc import Sequence
from dataclasses import replace

from grader.grading.report import Explanation
from grader.i18n import Text, say
from grader.sandbox.failures import Change

# A student's process may send a name of any length.
_MAX_NAME = 100


def short(name: str) -> str:
    """Cut a name or an expression that came from the student's process."""
    return name if len(name) <= _MAX_NAME else name[:_MAX_NAME] + "…"


def then(first: Text, second: Text) -> Text:
    """Put two sentences one after the other."""
    return say("%(what)s %(why)s", what=first, why=second)


def introduced(what: Text, cause: Explanation) -> Explanation:
    """Say what went wrong before its cause, whose rule and line are kept."""
    return replace(cause, text=then(what, cause.text))


def grouped_by_thousands(number: int) -> str:
    return f"{number:,}".replace(",", "\N{NARROW NO-BREAK SPACE}")


def with_changes(text: Text, changes: Sequence[Change]) -> Text:
    """Add to `text` how the first of these expressions changed, or else that it did not."""
    if not changes:
        return text
    change = changes[0]
    name, first, last = short(change.expression), short(change.first), short(change.last)
    if first == last:
        return then(text, say("`%(name)s` stays at `%(first)s`.", name=name, first=first))
    return then(text, say("`%(name)s` goes from `%(first)s` to `%(last)s`, and on.", name=name, first=first, last=last))
