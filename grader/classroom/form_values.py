"""Numbers and times as teachers type them in a form. `what` names the field, for the refusal."""

import re
from datetime import UTC, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from grader.classroom import names
from grader.classroom.errors import RefusedError
from grader.i18n import Text, say

_TWO_DECIMALS = re.compile(r"[0-9]{1,6}\.?|[0-9]{0,6}\.[0-9]{1,2}")
_YEARS = range(2001, 2201)


def decimal(typed: str, what: Text, least: Decimal | int, most: Decimal | int) -> Decimal:
    """Read a number that is written with a comma or a point."""
    text = names.tidy(typed).replace(",", ".")
    if not _TWO_DECIMALS.fullmatch(text) or not least <= Decimal(text) <= most:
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


def row_id(text: str) -> int | None:
    """Read the id of a row from a hidden field or an address. Anything else names no row."""
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None


def instant(typed: str, what: Text, zone: str, *, later: bool) -> datetime | None:
    """Read a local time. `later` chooses between the two readings of the hour that repeats when the clocks go back."""
    if not typed.strip():
        return None
    try:
        local = datetime.strptime(typed.strip().replace(" ", "T"), "%Y-%m-%dT%H:%M")
    except ValueError:
        local = None
    if not local or local.year not in _YEARS:
        raise RefusedError(say("%(what)s: type a date and a time, as in `2027-01-31 23:59`.", what=what))
    moment = local.replace(tzinfo=ZoneInfo(zone), fold=int(later)).astimezone(UTC)
    if moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None) != local:
        raise RefusedError(
            say("%(what)s: this time does not exist, since the clocks go forward that night.", what=what)
        )
    return moment
