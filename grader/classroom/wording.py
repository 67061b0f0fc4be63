"""Writes times and numbers in both languages."""

import functools
from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from babel.dates import format_datetime

from grader.i18n import Text

_TIME_PATTERN = "EEE d MMM y, HH:mm"


@functools.lru_cache(4096)
def _minute(instant: datetime, zone: str) -> Text:
    french = format_datetime(instant, _TIME_PATTERN, ZoneInfo(zone), "fr")
    english = format_datetime(instant, _TIME_PATTERN, ZoneInfo(zone), "en")
    return Text(french, english)


def time(instant: datetime, zone: str) -> Text:
    """Write a date and a time, to the minute, as the clocks of a time zone show it."""
    return _minute(instant.replace(second=0, microsecond=0), zone)


def number(value: Decimal) -> Text:
    """Write a number with no trailing zero, and with a decimal comma in French."""
    digits = f"{value.normalize():f}"
    return Text(digits.replace(".", ","), digits)


def percentage(value: Decimal) -> Text:
    """Write a number of hundredths with its sign, before which French has a space."""
    digits = number(value)
    return Text(f"{digits.fr}\N{NO-BREAK SPACE}%", f"{digits.en}%")
