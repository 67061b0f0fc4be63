"""What templates may call."""

import functools
import re
from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_datetime, format_timedelta
from babel.numbers import format_decimal, format_percent
from flask import Flask
from jinja2 import StrictUndefined
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, String

from grader.i18n import Text, say
from grader.store.columns import now
from grader.store.people import SchoolClass
from grader.web import charts, context, security
from grader.web.context import language

DEFAULT_ZONE = "Europe/Paris"

_percent, _decimal = (functools.lru_cache(1024)(each) for each in (format_percent, format_decimal))
_CODE = re.compile(r"`([^`]+)`")


def _localised(value: object) -> object:
    return value[language()] if isinstance(value, Text) else value


def prose(text: Text | str) -> Markup:
    """Backticks mark code; all the rest is text."""
    escaped = escape(_localised(text))
    return Markup(_CODE.sub(r"<code>\1</code>", str(escaped))) if "`" in escaped else escaped


def lines(code: str) -> list[Markup]:
    """Each line, coloured. Pygments closes its spans at every line's end."""
    coloured = highlight(code, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    return [Markup(line) for line in coloured.removesuffix("\n").split("\n")]


@functools.lru_cache(4096)
def _minute(instant: datetime, zone: str, lang: str) -> str:
    return format_datetime(instant, "EEE d MMM y, HH:mm", ZoneInfo(zone), lang)


def when(instant: datetime, school_class: SchoolClass | None = None) -> str:
    zone = school_class.zone if school_class else DEFAULT_ZONE
    return _minute(instant.replace(second=0, microsecond=0), zone, language())


def local(instant: datetime | None, school_class: SchoolClass) -> str:
    """The value of a `datetime-local` field."""
    return instant.astimezone(ZoneInfo(school_class.zone)).strftime("%Y-%m-%dT%H:%M") if instant else ""


def elapsed(instant: datetime) -> str:
    return format_timedelta(now() - instant, granularity="minute", threshold=2, format="short", locale=language())


def unsigned(code: str) -> str:
    """Without comments and docstrings, where students write their names. Lines keep their numbers."""
    tokens = PythonLexer(stripnl=False).get_tokens(code)
    return "".join(
        "\n" * text.count("\n") if kind in (Comment.Single, Comment.Hashbang, String.Doc) else text
        for kind, text in tokens
    )


def percent(share: float) -> str:
    """Never 100% for less than everything."""
    return _percent(min(share, 0.99) if share < 1 else share, locale=language())


def install(app: Flask) -> None:
    environment = app.jinja_env
    environment.undefined, environment.finalize = StrictUndefined, _localised
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.globals.update(
        _=say,
        language=language,
        visitor=context.visitor,
        site=context.site,
        title_of=context.title_of,
        now=now,
        nonce=security.nonce,
        cost_plot=charts.cost_plot,
    )
    environment.filters.update(
        prose=prose,
        lines=lines,
        when=when,
        local=local,
        zip=zip,
        typed=lambda value: format_decimal(value, locale=language(), group_separator=False),
        elapsed=elapsed,
        unsigned=unsigned,
        percent=percent,
        number=lambda value: _decimal(value, locale=language()),
        stored_text=Text.from_json,
    )
