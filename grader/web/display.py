"""What templates may call."""

import functools
import re
from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_timedelta
from babel.numbers import format_decimal
from flask import Flask
from jinja2 import StrictUndefined
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, String

from grader.classroom import rights, wording
from grader.classroom.assignments import rules
from grader.classroom.assignments.terms import Terms
from grader.classroom.people import enrolments
from grader.classroom.platforms import courses, deliveries
from grader.classroom.sign_on import providers
from grader.exercise.paper import Paper
from grader.grading import scores, source
from grader.i18n import Text, say
from grader.sandbox.guest.sql import tokens as sql_tokens
from grader.store.columns import now
from grader.store.people import SchoolClass
from grader.web import charts, context, forms, listings, security
from grader.web.context import language

DEFAULT_ZONE = "Europe/Paris"

_decimal = functools.lru_cache(1024)(format_decimal)
_CODE = re.compile(r"`([^`]+)`")


def _localised(value: object) -> object:
    return value[language()] if isinstance(value, Text) else value


def prose(text: Text | str) -> Markup:
    """Show a message, in which backticks mark code and all the rest is text."""
    escaped = escape(_localised(text))
    return Markup(_CODE.sub(r"<code>\1</code>", str(escaped))) if "`" in escaped else escaped


# The live board shows the same examples at each refresh, and colouring them would take a third of its time.
@functools.lru_cache(32)
def lines(code: str) -> tuple[Markup, ...]:
    """Return each line, coloured. Pygments closes its spans at every line's end."""
    coloured = highlight(code, _lexer_for(code), HtmlFormatter(nowrap=True))
    return tuple(Markup(line) for line in coloured.removesuffix("\n").split("\n"))


def _lexer_for(code: str) -> Lexer:
    if not source.looks_like_sql(code):
        return PythonLexer(stripnl=False)
    from pygments.lexers.sql import SqlLexer  # It is large, and a server with no SQL exercise does without.

    return SqlLexer(stripnl=False)


def when(instant: datetime, school_class: SchoolClass | None = None) -> str:
    """Write a time as the clocks of a class show it. By default, that is one of the user's own classes."""
    if not school_class and (visitor := context.visitor()):
        school_class = next((enrolment.school_class for enrolment in visitor.enrolments if enrolment.is_active), None)
    return wording.time(instant, school_class.zone if school_class else DEFAULT_ZONE)[language()]


def local(instant: datetime | None, school_class: SchoolClass) -> str:
    """Write a time as the value of a `datetime-local` field."""
    return instant.astimezone(ZoneInfo(school_class.zone)).strftime("%Y-%m-%dT%H:%M") if instant else ""


def elapsed(instant: datetime) -> str:
    return format_timedelta(now() - instant, granularity="minute", threshold=2, format="short", locale=language())


def unsigned(code: str, is_sql: bool = False) -> str:
    """Remove from a packed paper the comments, docstrings and answers, where students write their names.

    Lines keep their numbers.
    """
    files = Paper.unpacked(code).files
    return Paper({name: _without_comments(text, is_sql) for name, text in files.items()}).packed()


def _without_comments(code: str, is_sql: bool) -> str:
    if is_sql or source.looks_like_sql(code):
        return sql_tokens.without_comments(code)
    tokens = PythonLexer(stripnl=False).get_tokens(code)
    return "".join(
        "\n" * text.count("\n") if kind in (Comment.Single, Comment.Hashbang, String.Doc) else text
        for kind, text in tokens
    )


def percent(share: float, passed: bool = True) -> str:
    """Write a share as a percentage. For a score, `passed` says whether the program that earned it has no failure."""
    return scores.in_words(share, has_failure=not passed)[language()]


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
        rights=rights,
        rules=rules,
        namesakes=enrolments.namesakes,
        offered_providers=lambda: providers.offered(context.db()),
        course_of=lambda school_class: courses.of_class(context.db(), school_class.id),
        count_failed_marks=lambda course: deliveries.count_failed(context.db(), course),
        Terms=Terms,
        this_page=forms.this_page,
        previous_page=forms.previous_page,
        nonce=security.nonce,
        cost_plot=charts.cost_plot,
    )
    environment.filters.update(
        prose=prose,
        lines=lines,
        unpacked=Paper.unpacked,
        listed_files=listings.listed_files,
        as_text=listings.as_text,
        translated=listings.translated,
        translated_answer=listings.translated_answer,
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
