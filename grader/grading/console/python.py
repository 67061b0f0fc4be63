"""Answers a request to a console of Python."""

import hashlib
import re
import textwrap
from collections import Counter
from dataclasses import replace

from grader.exercise.paper import MAIN, Paper
from grader.grading import drawings, omissions, paper_source, source
from grader.grading.answer_key import AnswerKey
from grader.grading.console import failures, playing
from grader.grading.console.playing import Played
from grader.grading.console.session import MAX_SECONDS, Entry, Exchange, Request, Session
from grader.grading.report import Detail, Figure
from grader.i18n import Text, say
from grader.sandbox.guest import joined_source
from grader.sandbox.guest.interactive.terminal import GAP, KEPT_AT_END, KEPT_AT_START
from grader.sandbox.protocol import Drawing, End, Outcome

_MAX_PRINTED = KEPT_AT_START + len(GAP) + KEPT_AT_END
_MAX_PROMPT = 200
_MAX_FIGURES = 20
# Each pasted answer takes a child.
_MAX_PASTED_ANSWERS = 20
_DEFINITION = r"(?:def|class|import|from)\s[^;\n]*$"
_ASSIGNMENT_WITH_NO_CALL = r"\w+(?:, *\w+)* *=[^(\n]*$"
# A line at the margin that may do more than define something.
_ACTIVE_LINE = re.compile(rf"^(?![\s#@)\]}}]|$|{_DEFINITION}|{_ASSIGNMENT_WITH_NO_CALL})", re.MULTILINE)
# A prompt that was copied with an example.
_COPIED_PROMPT = re.compile(r"^(?:>>>|\.\.\.)(?: |$)", re.MULTILINE)


def may_show_something(code: str) -> bool:
    """Say at a glance whether running a program may print, ask or draw. The server parses no program."""
    return _ACTIVE_LINE.search(code) is not None


def advance(key: AnswerKey, code: str, session: Session, request: Request, turn: int) -> Session:
    """Return the session once it has answered a request. `key` is `without_answers`, and `code` is a packed paper."""
    if request.kind == "interrupt":
        return replace(session, prompt=None).showing(Exchange(turn, "^C", session.prompt))
    if request.kind == "end_of_input":
        return _answer(key, session, None, turn)
    if session.is_waiting:
        return _answer_each(key, session, request.text.split("\n"), turn)
    if session.entries:
        return _run_line(key, session, request.text, turn)
    program, notes = paper_source.of_paper(key.exercise, Paper.unpacked(code))
    session = replace(session, entries=(Entry(program),))
    if notes_on_files := tuple(note.text for note in notes if note.line is None):
        session = session.showing(Exchange(turn, notes=notes_on_files))
    if request.kind == "run":
        return _run_last_entry(key, session, Exchange(turn))
    return _run_program_and_line(key, session, request.text, turn)


def _with_line(session: Session, typed: str) -> Session:
    code = _COPIED_PROMPT.sub("", typed) if typed.startswith(">>>") else typed
    return replace(session, entries=(*session.entries, Entry(textwrap.dedent(source.repair(code)[0]))))


def _run_line(key: AnswerKey, session: Session, typed: str, turn: int) -> Session:
    return _run_last_entry(key, _with_line(session, typed), Exchange(turn, typed))


def _run_program_and_line(key: AnswerKey, session: Session, typed: str, turn: int) -> Session:
    """Run a line that was typed before the program had run. One child does both if the program shows nothing."""
    if not may_show_something(session.entries[0].code):
        with_line = _with_line(session, typed)
        played = playing.play(key, with_line)
        if played.were_earlier_entries_silent:
            return _after(key, with_line, played, Exchange(turn, typed))
    session = _run_last_entry(key, session, Exchange(turn))
    if session.is_waiting:
        note = say("Your program was run first, and it waits for an answer. Your line was not run.")
        return session.showing(Exchange(turn, typed, notes=(note,)))
    return _run_line(key, session, typed, turn)


def _answer(key: AnswerKey, session: Session, line: str | None, turn: int) -> Session:
    *earlier, last = session.entries
    answered = replace(session, entries=(*earlier, replace(last, answers=(*last.answers, line))))
    return _run_last_entry(key, answered, Exchange(turn, "^D" if line is None else line, session.prompt))


def _answer_each(key: AnswerKey, session: Session, lines: list[str], turn: int) -> Session:
    seconds = 0.0
    for count, line in enumerate(lines):
        if not session.is_waiting or count == _MAX_PASTED_ANSWERS or seconds > MAX_SECONDS:
            note = say("The last lines that you sent were not read: %(count)s of them.", count=len(lines) - count)
            return session.showing(Exchange(turn, notes=(note,)))
        session = _answer(key, session, line, turn)
        seconds += session.seconds
    return session


def _run_last_entry(key: AnswerKey, session: Session, exchange: Exchange) -> Session:
    return _after(key, session, playing.play(key, session), exchange)


def _after(key: AnswerKey, session: Session, played: Played, exchange: Exchange) -> Session:
    """Return the session once its last entry has been played, with what came of it added to `exchange`."""
    outcome = played.last_entry
    if outcome is None:
        note = say("The console could not run its earlier lines again. Press Run to start afresh.")
        return _without_last_entry(session, None).showing(replace(exchange, notes=(note,)))

    *earlier, last = session.entries
    progress = played.progress
    readings = (*last.readings, *progress.readings)[: playing.MAX_READINGS]
    session = replace(session, entries=(*earlier, replace(last, readings=readings)), prompt=None)
    printed = outcome.printed[:_MAX_PRINTED]
    notes = [say("The middle of this long output is left out.")] if GAP in printed[: KEPT_AT_START + len(GAP)] else []
    detail = Detail()
    if outcome.end is not End.RETURNED:
        detail, quotes = failures.explained(key, session, outcome)
        notes += [*quotes, *_consequences(outcome, is_program=not earlier)]
    elif progress.is_waiting:
        start_of_prompt = max(printed.rfind("\n") + 1, len(printed) - _MAX_PROMPT)
        session = replace(session, prompt=printed[start_of_prompt:])
        printed = printed[:start_of_prompt]

    if outcome.end.is_fatal or outcome.end is End.SYNTAX:
        session = _without_last_entry(session, outcome)
    elif played.drawings and played.drawings.end.is_fatal:  # Every later line would meet that limit again.
        session = _without_last_entry(session, played.drawings)
    else:
        session = replace(session, seconds=played.seconds)
    if (drawn := played.new_drawings) is not None:
        detail = replace(detail, figures=_new_figures(drawn, session.drawn))
        session = replace(session, drawn=tuple(map(_digest, drawn[-_MAX_FIGURES:])))
    elif played.drawings and played.drawings.end is not End.RETURNED:
        notes += [_why_not_drawn(played.drawings), *_consequences(played.drawings, is_program=not earlier)]
    if exchange.typed is None and not (printed or notes or session.is_waiting or detail.figures or detail.explanation):
        notes.append(say("The program has run, and printed nothing."))
    return session.showing(replace(exchange, printed=printed, detail=detail, notes=tuple(notes)))


def _without_last_entry(session: Session, failure: Outcome | None) -> Session:
    """Take back an entry that cannot be played again. The program keeps its statements before the one that stuck."""
    *earlier, last = session.entries
    if not earlier:
        line = _stuck_line(failure) if failure else None
        earlier = [replace(last, stops_before=line) if line else Entry(_without_main_file(last.code))]
    return replace(session, entries=tuple(earlier), prompt=None)


def _without_main_file(program: str) -> str:
    """The other files run only if a later line imports them."""
    return joined_source.join(joined_source.texts(program) | {MAIN: ""})


def _stuck_line(failure: Outcome) -> int | None:
    """Return the line of the top level that was running when a limit was met, if it is known."""
    if failure.end.is_fatal and failure.stack and failure.stack[0].function == "<module>":
        return max(1, failure.stack[0].line)
    return None


def _consequences(failure: Outcome, *, is_program: bool) -> list[Text]:
    """Say what later lines will find, where that is not what Python's own prompt would leave."""
    if not is_program:
        return [say("The console goes on as if this line had not been typed.")] if failure.end.is_fatal else []
    if _stuck_line(failure):
        return [say("The console goes on with what your program had done before that statement.")]
    if failure.end.is_fatal or failure.end is End.SYNTAX:
        return [say("The console goes on without your program.")]
    return []


def _digest(drawing: Drawing) -> str:
    return hashlib.sha256(f"{drawing.data}\0{drawing.png}".encode(errors="replace")).hexdigest()[:16]


def _new_figures(drawn: tuple[Drawing, ...], shown_digests: tuple[str, ...]) -> tuple[Figure, ...]:
    """Return the figures of the drawings that are not on the screen as they now are."""
    shown = Counter(shown_digests)
    new_drawings = []
    for drawing in drawn[-_MAX_FIGURES:]:
        digest = _digest(drawing)
        shown[digest] -= 1
        if shown[digest] < 0:
            new_drawings.append(drawing)
    return drawings.figures(new_drawings) if new_drawings else ()


def _why_not_drawn(failure: Outcome) -> Text:
    if failure.end is End.DRAWING:
        return drawings.too_large(failure.error.kind if failure.error else "")
    if failure.end is End.RAISED and failure.error:
        return say("The drawing could not be shown: `%(error)s`", error=omissions.python_message(failure))
    return say("The drawing is too large to be shown.")
