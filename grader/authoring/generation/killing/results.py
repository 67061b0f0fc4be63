"""Words what the reference and a mutant each do on a case, so that the teacher sees how they differ."""

from grader.grading.causes import cause
from grader.grading.graded import GradedCase
from grader.i18n import Text, joined, say, verbatim
from grader.sandbox import values
from grader.sandbox.protocol import End, Outcome

_LONGEST = 600


def _cut(text: str) -> str:
    return values.printable(text if len(text) <= _LONGEST else text[:_LONGEST] + "…")


def _of_outcome(outcome: Outcome) -> list[Text]:
    if outcome.end is End.RAISED and outcome.error:
        return [verbatim(_cut(f"{outcome.error.kind}: {outcome.error.message}".removesuffix(": ")))]
    if outcome.end is not End.RETURNED:
        return [cause(outcome)]
    lines = [verbatim(_cut(outcome.printed.rstrip("\n")))] if outcome.printed else []
    if outcome.value != "null" or not (lines or outcome.drawings):
        lines.append(verbatim(values.display(values.decode(outcome.value), _LONGEST)))
    return lines


def of_reference(failure: GradedCase) -> Text:
    reference = failure.entry.reference
    lines = _of_outcome(reference)
    if reference.drawings:
        lines.append(say("(a drawing)"))
    if failure.entry.call.returns_given:
        given, left = values.decode(failure.entry.case.given), values.decode(reference.given or "null") or {}
        changed = {name: value for name, value in left.items() if value != given.get(name)}
        lines += [_left_as(name, value) for name, value in changed.items()]
    return joined(lines, "\n")


def of_mutant(failure: GradedCase) -> Text:
    lines = _of_outcome(failure.outcome)
    if failure.outcome.end is End.RETURNED and failure.entry.reference.drawings:
        lines.append(say("(another drawing)") if failure.drawing_difference else say("(a drawing)"))
    if failure.altered:
        lines.append(_left_as(failure.altered.name, failure.altered.got))
    if failure.judge_message:
        lines.append(say("(the judge says: %(message)s)", message=failure.judge_message))
    return joined(lines, "\n")


def _left_as(name: str, value: object) -> Text:
    return say("(afterwards, %(name)s = %(value)s)", name=name, value=values.display(value, _LONGEST))
