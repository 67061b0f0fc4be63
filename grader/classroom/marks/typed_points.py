"""Points as a teacher types them while marking. Unlike a mark, they may be negative."""

import re
from decimal import Decimal

from grader.classroom import names, wording
from grader.classroom.errors import RefusedError
from grader.i18n import Text, say

_SIGNED_NUMBER = re.compile(r"[+-]?([0-9]{1,6}\.?|[0-9]{0,6}\.[0-9]{1,2})")


def read(typed: str, what: Text, least: Decimal, most: Decimal) -> Decimal:
    """Read a number that is written with a comma or a point. `what` names the field, for the refusal."""
    text = names.tidy(typed).replace(",", ".").replace("\N{MINUS SIGN}", "-")
    if not _SIGNED_NUMBER.fullmatch(text) or not least <= Decimal(text) <= most:
        raise RefusedError(
            say(
                "%(what)s: type a number from %(least)s to %(most)s, with two decimals at most.",
                what=what,
                least=wording.number(least),
                most=wording.number(most),
            )
        )
    return Decimal(text) + 0  # This makes 0 of -0.
