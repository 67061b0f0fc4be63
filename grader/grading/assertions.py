"""Decides an imported test outside the student's process, from its ledger and the reference's."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from grader.grading.compare import difference
from grader.i18n import Text, say, verbatim
from grader.sandbox.guest.imported_tests.ledger import DATA, EQUALS_ANYTHING, OWN_RULE
from grader.sandbox.values import LEFT_OUT, decode, display


@dataclass(frozen=True)
class _Failure:
    site: str
    message: str
    operands: tuple[str, ...]
    variables: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Ledger:
    """By site: how often an assertion held, the kind of value compared, and the two sides of each equality."""

    held: dict[str, int]
    kinds: dict[str, int]
    pairs: tuple[tuple[str, str, str], ...]
    confused: dict[str, bool] = field(default_factory=dict)
    failure: _Failure | None = None


@dataclass(frozen=True)
class Mismatch:
    """`sides` are the value got and the one expected, encoded, where they differ as data."""

    message: Text | None
    sides: tuple[str, str] | None = None
    variables: str = ""


read: Callable[[str], Ledger] = TypeAdapter(Ledger).validate_json


def _differ(left: str, right: str) -> bool:
    return left != right and difference(decode(left), decode(right)) is not None


def explain(ledger: Ledger, reference: Ledger, line_at: Callable[[str], str]) -> Mismatch:
    failure = ledger.failure
    assert failure
    variables = "".join(f"# {name[:50]} = {display(decode(value), 200)}\n" for name, value in failure.variables[:6])
    said = verbatim(failure.message[:500]) if failure.message else None
    if len(failure.operands) == 2 and LEFT_OUT not in failure.operands and _differ(*failure.operands):
        got, expected = failure.operands
        # A test may name the expected value first. The reference's run tells which it is.
        known = [value for site, value, _ in reference.pairs if site == failure.site]
        if any(not _differ(got, each) for each in known[ledger.held.get(failure.site, 0) :][:1]):
            got, expected = expected, got
        if '{"object":["approx"' not in expected:
            return Mismatch(said, (got, expected), variables)
    text = say("This assertion fails: `%(line)s`", line=line_at(failure.site))
    return Mismatch(say("%(what)s %(why)s", what=text, why=said) if said else text, None, variables)


def _has_its_own_rule(ledger: Ledger, reference: Ledger) -> bool:
    elsewhere = max(reference.kinds.values(), default=DATA)
    for site, kind in ledger.kinds.items():
        expected = reference.kinds.get(site, elsewhere)
        if (kind >= OWN_RULE and expected == DATA) or kind >= EQUALS_ANYTHING > expected:
            return True
    return any(equal and reference.confused.get(site) is False for site, equal in ledger.confused.items())


def mismatch(ledger: Ledger, reference: Ledger, line_at: Callable[[str], str]) -> Mismatch | None:
    """Raises ValueError on a ledger that our code did not write."""
    if ledger.failure:
        return explain(ledger, reference, line_at)
    if _has_its_own_rule(ledger, reference):
        return Mismatch(say("The test gets an object that says it is equal to values that differ from it."))
    for site in sorted(reference.held.keys() - ledger.held.keys()):
        return Mismatch(say("The test ends before this assertion: `%(line)s`", line=line_at(site)))
    loose = {site for site, left, right in reference.pairs if _differ(left, right)}
    for site, left, right in ledger.pairs:
        if site not in loose and _differ(left, right):
            return Mismatch(None, (left, right))
    return None
