"""Tells a recursion that never ends from one that is right but too deep for Python."""

import re
from collections.abc import Sequence

from grader.grading.compare import difference
from grader.grading.explain.inquiry import Inquiry
from grader.grading.report import Explanation
from grader.grading.verdicts import prints_as_expected
from grader.grading.wording import grouped_by_thousands, short, then, with_changes
from grader.i18n import say
from grader.sandbox.failures import Change
from grader.sandbox.guest.tracing import MAX_DEPTH
from grader.sandbox.protocol import End
from grader.sandbox.values import decode


def explain(inquiry: Inquiry) -> Explanation:
    """Explain a RecursionError."""
    if explanation := endless(inquiry):
        return explanation
    if _is_right_given_room(inquiry):
        text = say(
            "This recursion does end, but on this input it goes deeper than Python allows, about 1000 calls. "
            "Use a loop, or a recursion that is less deep."
        )
        return Explanation("recursion_too_deep", text, inquiry.outcome.line)
    text = say(
        "The calls go deeper than Python allows, about 1000. "
        "Either the recursion never reaches a base case, or this input is too large for it."
    )
    return Explanation("recursion_limit", text, inquiry.outcome.line)


def endless(inquiry: Inquiry) -> Explanation | None:
    """Explain a recursion that goes on however much room it is given, or return None if this one may end."""
    recursion = inquiry.deep_run.evidence.recursion if inquiry.deep_run else None
    if recursion is None or recursion.depth < MAX_DEPTH or _may_still_end(recursion.changes):
        return None
    what = say(
        "The recursion of `%(name)s` does not end: after %(depth)s calls, it has still reached no base case.",
        name=short(recursion.function),
        depth=grouped_by_thousands(MAX_DEPTH),
    )
    text = then(with_changes(what, recursion.changes), say("Each call must come closer to a base case."))
    stack = inquiry.outcome.stack or (inquiry.deep_run.stack if inquiry.deep_run else ())
    deepest = max(stack, key=lambda frame: frame.repeats, default=None)
    return Explanation("recursion", text, deepest.line if deepest else None)


def _may_still_end(changes: Sequence[Change]) -> bool:
    """Say whether a parameter is on its way down to 0, or up to the value of another one."""
    counts = [
        (int(change.first), int(change.last))
        for change in changes
        if re.fullmatch(r"\d{1,30}", change.first) and re.fullmatch(r"\d{1,30}", change.last)
    ]
    bounds = [last for first, last in counts if first == last]
    far_to_go = MAX_DEPTH // 2
    for first, last in counts:
        if first - last > far_to_go or (last - first > far_to_go and any(last < bound for bound in bounds)):
            return True
    return False


def _is_right_given_room(inquiry: Inquiry) -> bool:
    outcome = inquiry.deep_run
    if outcome is None or inquiry.case is None or outcome.end is not End.RETURNED:
        return False
    entry = inquiry.case.entry
    if entry.case.judged or entry.is_imported_test or entry.case.any_order:
        return True  # It ends, which is all that the explanation says.
    try:
        return difference(decode(outcome.value), entry.expected) is None and prints_as_expected(entry, outcome)
    except ValueError:
        return False
