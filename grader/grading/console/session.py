"""What a console remembers between two lines. It is stored as JSON: add fields with defaults."""

import secrets
import time
from dataclasses import dataclass, replace
from typing import Literal, Self

from pydantic import TypeAdapter

from grader.grading.report import Detail
from grader.i18n import Text, say

# A session takes this many typed lines, of this many characters each and in all.
MAX_TURNS = 300
MAX_LINE = 4000
MAX_TYPED = 64 * 1024
# It takes no further line once playing it again needs this many seconds of computing.
MAX_SECONDS = 10
# The stored screen keeps this many characters of text, and the drawings of this many exchanges if they fit in so many
# characters. It is read and written for each line.
_MAX_TEXT = 100_000
_MAX_PICTURED_EXCHANGES = 3
_MAX_PICTURES = 1_500_000


@dataclass(frozen=True)
class Request:
    """What the user asks of a console."""

    # `run` runs the program. `line` is typed at the prompt, whichever it is. The others answer an `input()`.
    kind: Literal["run", "line", "interrupt", "end_of_input"]
    text: str = ""
    # The editor no longer holds the program that this console ran.
    is_program_changed: bool = False

    def to_json(self) -> str:
        return _REQUEST.dump_json(self).decode()

    @staticmethod
    def from_json(stored: str) -> "Request":
        return _REQUEST.validate_json(stored)


@dataclass(frozen=True)
class Entry:
    """The program, or what was typed at the console's own prompt, with all that it takes to run it the same way."""

    code: str
    # The lines that it read. None stands for the end of the input.
    answers: tuple[str | None, ...] = ()
    # What it read on the clock, in nanoseconds.
    readings: tuple[int, ...] = ()
    # The program met a limit on this line, so only the statements before it are run again.
    stops_before: int | None = None


@dataclass(frozen=True)
class Exchange:
    """A part of the screen: what was typed, and what came of it."""

    # The request that it answers, counted from 1.
    turn: int = 0
    # It was typed at the console's prompt, or else after `prompt`, for the program. Run types nothing.
    typed: str | None = None
    prompt: str | None = None
    printed: str = ""
    # The error, the drawings and the tables. Its stack and its explanation name only lines of the program.
    detail: Detail = Detail()
    notes: tuple[Text, ...] = ()

    @property
    def text_size(self) -> int:
        detail = self.detail
        texts = [self.typed, self.printed, detail.python, detail.explanation.text.en if detail.explanation else None]
        texts += [frame.function for frame in detail.stack]
        texts += [cell for table in detail.tables for row in table.rows for cell in row.cells]
        return sum(len(text) for text in texts if text)

    @property
    def picture_size(self) -> int:
        return sum(len(figure.svg) + len(figure.png) + 2 * len(figure.text.en) for figure in self.detail.figures)

    def without_figures(self) -> Self:
        notes = (*self.notes, say("This drawing is no longer kept."))
        return replace(self, detail=replace(self.detail, figures=()), notes=notes)


@dataclass(frozen=True)
class Session:
    """One console, from a Run to the next."""

    seed: int
    # In nanoseconds, as the program's clock counts.
    started_at: int
    # In Python, the program comes first. There is none until the first request is answered.
    entries: tuple[Entry, ...] = ()
    # If the last entry is waiting for a line, this is the start of the line on which it asks.
    prompt: str | None = None
    # How long playing the entries again takes.
    seconds: float = 0
    # A digest of each drawing as it was last shown.
    drawn: tuple[str, ...] = ()
    screen: tuple[Exchange, ...] = ()
    is_screen_cut: bool = False
    # The user was told that the editor holds another program.
    knows_of_change: bool = False

    @staticmethod
    def new() -> "Session":
        return Session(secrets.randbits(31), time.time_ns())

    @property
    def is_waiting(self) -> bool:
        return self.prompt is not None

    def refusal(self, text: str, turn: int) -> Text | None:
        """Say why the session cannot take `text` as its request number `turn`, or return None if it can."""
        if len(text) > MAX_LINE:
            return say("The console takes %(most)s characters at a time. Put longer code in the editor.", most=MAX_LINE)
        answers = [answer or "" for entry in self.entries for answer in entry.answers]
        typed = [text, *answers, *(entry.code for entry in self.entries[1:])]
        if max(turn, len(typed)) > MAX_TURNS or sum(map(len, typed)) > MAX_TYPED:
            return say(
                "This console is full: it takes %(lines)s lines and %(size)s characters. Press Run to start afresh.",
                lines=MAX_TURNS,
                size=MAX_TYPED,
            )
        return too_slow() if self.seconds > MAX_SECONDS else None

    def showing(self, exchange: Exchange) -> Self:
        """Return the session with one more exchange on its screen, which drops the oldest text and pictures."""
        kept = [exchange]
        text_size = exchange.text_size
        picture_sizes = [exchange.picture_size] if exchange.detail.figures else []
        for older in reversed(self.screen):
            text_size += older.text_size
            if text_size > _MAX_TEXT:
                break
            if older.detail.figures:
                picture_sizes.append(older.picture_size)
                if len(picture_sizes) > _MAX_PICTURED_EXCHANGES or sum(picture_sizes) > _MAX_PICTURES:
                    older = older.without_figures()
            kept.append(older)
        is_cut = self.is_screen_cut or len(kept) <= len(self.screen)
        return replace(self, screen=tuple(kept[::-1]), is_screen_cut=is_cut)

    def to_json(self) -> str:
        return _SESSION.dump_json(self, exclude_defaults=True).decode()

    @staticmethod
    def from_json(stored: str) -> "Session":
        return _SESSION.validate_json(stored)


def too_slow() -> Text:
    return say(
        "The console runs everything again for each line, and that now takes more than %(seconds)s s. "
        "Press Run to start afresh.",
        seconds=MAX_SECONDS,
    )


_REQUEST = TypeAdapter(Request)
_SESSION = TypeAdapter(Session)
