"""Numbers and times as teachers type them."""

import re
from datetime import UTC, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from grader.classroom import names
from grader.classroom.errors import RefusedError
from grader.i18n import Text, say


def decimal(typed: str, what: Text, least: Decimal | int, most: Decimal | int) -> Decimal:
    """With a comma or a point."""
    text = names.tidy(typed).replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,6}\.?|[0-9]{0,6}\.[0-9]{1,2}", text) or not least <= Decimal(text) <= most:
        raise RefusedError(
            say(
                "%(what)s: type a number from %(least)s to %(most)s, with two decimals at most.",
                what=what,
                least=least,
                most=most,
            )
        )
    return Decimal(text)


def whole(typed: str, what: Text, least: int, most: int) -> int:
    text = names.tidy(typed)
    if not re.fullmatch("[0-9]{1,9}", text) or not least <= int(text) <= most:
        raise RefusedError(
            say("%(what)s: type a whole number from %(least)s to %(most)s.", what=what, least=least, most=most)
        )
    return int(text)


def instant(typed: str, what: Text, zone: str, *, later: bool) -> datetime | None:
    """`later` chooses between the two readings of the hour that repeats when the clocks go back."""
    if not typed.strip():
        return None
    try:
        local = datetime.strptime(typed.strip().replace(" ", "T"), "%Y-%m-%dT%H:%M")
    except ValueError:
        local = datetime.min
    if not 2001 <= local.year <= 2200:
        raise RefusedError(say("%(what)s: type a date and a time, as in `2027-01-31 23:59`.", what=what))
    moment = local.replace(tzinfo=ZoneInfo(zone), fold=int(later)).astimezone(UTC)
    if moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None) != local:
        raise RefusedError(
            say("%(what)s: this time does not exist, since the clocks go forward that night.", what=what)
        )
    return moment
