"""Decides an imported test outside the student's process, by comparing its ledger with the reference's.

A ledger is what the guest noted while the test ran. A site is a place in the test's source, such as an assertion.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from grader.grading.compare import difference
from grader.i18n import Text, say, verbatim
from grader.sandbox.guest.imported_tests.ledger import DATA, EQUALS_ANYTHING, OWN_RULE
from grader.sandbox.values import LEFT_OUT, decode, display

_MAX_MESSAGE = 500
_MAX_VARIABLES = 6
_MAX_NAME = 50
_MAX_VALUE = 200

# Returns the line of the test's source at a site.
LineAt = Callable[[str], str]


@dataclass(frozen=True)
class _Failure:
    """The assertion that failed. Operands and the values of variables are encoded."""

    site: str
    message: str
    # The two sides, if it asserted an equality.
    operands: tuple[str, ...]
    variables: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Ledger:
    """What a test asserted and compared while it ran."""

    # How many times the assertion at each site held.
    held: dict[str, int]
    # The least trustworthy kind of value that was compared at each site, from DATA to EQUALS_ANYTHING.
    kinds: dict[str, int]
    # The site and the two encoded sides of each equality that held.
    pairs: tuple[tuple[str, str, str], ...]
    # For two sites, whether the object compared at the first also equals what the second expected.
    confused: dict[str, bool] = field(default_factory=dict)
    failure: _Failure | None = None
    # Whether it ran and has other means to refuse a program, such as `pytest.raises`.
    can_fail: bool = False
    # The reference's ledger alone lists the sites of `held` that another right program may never reach.
    optional: frozenset[str] = frozenset()

    @property
    def asserts_nothing(self) -> bool:
        return not self.held and not self.can_fail


@dataclass(frozen=True)
class Mismatch:
    """Why an imported test is failed."""

    message: Text | None
    # The value got and the one expected, encoded, if they differ as data.
    sides: tuple[str, str] | None = None
    # The variables of the assertion, as lines of comment to put before the test.
    variables: str = ""


_LEDGER = TypeAdapter(Ledger)


def read(encoded: str) -> Ledger:
    """Parse the ledger that a child returned. Raises ValueError on one that the guest did not write."""
    return _LEDGER.validate_json(encoded)


def mismatch(ledger: Ledger, reference: Ledger, line_at: LineAt) -> Mismatch | None:
    """Return why a test fails, or None if it passes. Raises ValueError on a value that the guest did not encode.

    It is not enough that no assertion failed in the student's process, since the program may have tampered with them.
    """
    if ledger.failure:
        return explain(ledger, reference, line_at)
    if _cheats_on_equality(ledger, reference):
        return Mismatch(say("The test gets an object that says it is equal to values that differ from it."))
    if unreached_sites := _unreached_sites(ledger, reference):
        return Mismatch(say("The test ends before this assertion: `%(line)s`", line=line_at(min(unreached_sites))))
    # Each equality is checked again here, except where the reference's own values do not compare equal as data.
    unchecked_sites = {site for site, left, right in reference.pairs if _differ(left, right)}
    for site, left, right in ledger.pairs:
        if site not in unchecked_sites and _differ(left, right):
            return Mismatch(None, (left, right))
    return None


def _unreached_sites(ledger: Ledger, reference: Ledger) -> set[str]:
    """Return the assertions that the test should have reached. It may take another branch, if it checks something."""
    unreached = reference.held.keys() - ledger.held.keys()
    return unreached - reference.optional if ledger.held else unreached


def explain(ledger: Ledger, reference: Ledger, line_at: LineAt) -> Mismatch:
    """Describe the assertion that failed in `ledger`: by its two values if possible, or else by its line."""
    failure = ledger.failure
    assert failure
    variables = "".join(
        f"# {name[:_MAX_NAME]} = {display(decode(value), _MAX_VALUE)}\n"
        for name, value in failure.variables[:_MAX_VARIABLES]
    )
    message = verbatim(failure.message[:_MAX_MESSAGE]) if failure.message else None
    if sides := _got_and_expected(failure, ledger, reference):
        return Mismatch(message, sides, variables)
    if not failure.site:
        return Mismatch(say("This test is meant to fail, and it passes."))
    text = say("This assertion fails: `%(line)s`", line=line_at(failure.site))
    if message:
        text = say("%(what)s %(why)s", what=text, why=message)
    return Mismatch(text, None, variables)


def _got_and_expected(failure: _Failure, ledger: Ledger, reference: Ledger) -> tuple[str, str] | None:
    """Return the two sides of a failed equality, the student's first, or None if showing them would not help."""
    if len(failure.operands) != 2 or LEFT_OUT in failure.operands or not _differ(*failure.operands):
        return None
    got, expected = failure.operands
    # A test may name the expected value first. If so, it is what the reference had there, at the same turn of a loop.
    reference_values = [left for site, left, _ in reference.pairs if site == failure.site]
    turn = ledger.held.get(failure.site, 0)
    if 0 <= turn < len(reference_values) and not _differ(got, reference_values[turn]):
        got, expected = expected, got
    return got, expected


def _cheats_on_equality(ledger: Ledger, reference: Ledger) -> bool:
    """Say whether the program gave the test an object whose `==` is more lenient than that of the reference's."""
    default_kind = max(reference.kinds.values(), default=DATA)
    for site, kind in ledger.kinds.items():
        reference_kind = reference.kinds.get(site, default_kind)
        if kind >= OWN_RULE and reference_kind == DATA:
            return True
        if kind >= EQUALS_ANYTHING and reference_kind < EQUALS_ANYTHING:
            return True
    return any(is_confused and reference.confused.get(sites) is False for sites, is_confused in ledger.confused.items())


def _differ(left: str, right: str) -> bool:
    """Say whether two encoded values differ."""
    return left != right and difference(decode(left), decode(right)) is not None
