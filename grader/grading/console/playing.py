"""Has a child play a session's entries, and reads what it says of the last. Any of that may be forged."""

import json
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from grader.grading import packages
from grader.grading.answer_key import AnswerKey
from grader.grading.console.session import MAX_SECONDS, Session
from grader.sandbox.protocol import Command, Drawing, End, Limits, Outcome, Rules, command

# A session notes this many readings of the clock.
MAX_READINGS = 2000
# Drawing a picture is the console's work, and not the program's.
_PICTURE_LIMITS = Limits(cpu=10)


@dataclass(frozen=True)
class Progress:
    """How far the last entry got, and what it read on the clock for the first time."""

    is_waiting: bool = False
    readings: Annotated[tuple[Annotated[int, Field(ge=0, lt=2**80)], ...], Field(max_length=MAX_READINGS)] = ()


_PROGRESS = TypeAdapter(Progress)


@dataclass(frozen=True)
class Played:
    """The outcomes of one child. Each is None if the child did not get that far."""

    earlier_entries: Outcome
    last_entry: Outcome | None = None
    drawings: Outcome | None = None

    @property
    def were_earlier_entries_silent(self) -> bool:
        return self.earlier_entries.value == "true" and self.last_entry is not None

    @property
    def new_drawings(self) -> tuple[Drawing, ...] | None:
        """All the drawings as they now are, or None if they are unknown or have surely not changed."""
        if self.drawings and self.drawings.end is End.RETURNED and self.drawings.value != "true":
            return self.drawings.drawings
        return None

    @property
    def seconds(self) -> float:
        """How long the entries and their pictures took, within what can be believed."""
        outcomes = filter(None, (self.earlier_entries, self.last_entry, self.drawings))
        return sum(min(max(0, outcome.cpu), 2 * MAX_SECONDS) for outcome in outcomes)

    @property
    def progress(self) -> Progress:
        try:
            return _PROGRESS.validate_json(self.last_entry.value) if self.last_entry else Progress()
        except ValidationError:
            return Progress()


def without_answers(key: AnswerKey) -> AnswerKey:
    """Return a key with an exercise's preamble, files, bans and limits, and no reference, case or test.

    It has no `requires` either, so that a student can try a part of the work.
    """
    reference = key.reference_program
    rules = replace(reference.rules or Rules(), demands=())
    program = replace(
        reference,
        source="",
        rules=rules,
        runs_top_level=False,
        module_sources={name: reference.module_sources[name] for name in rules.modules},
        import_name="",
        shared=(),
        case_modules=(),
        paths={},
    )
    return replace(key, entries=(), reference_program=program)


def play(key: AnswerKey, session: Session, *, inquiry: str = "", seconds: float | None = None) -> Played:
    """Play a session in a new child, with a key `without_answers`.

    With an `inquiry`, the last entry is followed for an explanation, for `seconds` at most, and nothing is drawn.
    """
    codes = [entry.code for entry in session.entries]
    runtime = packages.runtime_for(key.sandbox, *codes, at_least=key.reference_program.runtime)
    commands = [_load_command(key, session), command("entry", inquiry=inquiry), command("drawings")]
    limits = key.limits
    patience = key.pace.longest
    with key.sandbox.child(limits.memory, in_background=key.pace.in_background, runtime=runtime) as child:
        child.send(commands[:2] if inquiry else commands)
        earlier_entries = child.receive(replace(limits, cpu=2 * MAX_SECONDS), patience)
        if earlier_entries.end is not End.RETURNED:
            return Played(earlier_entries)
        last_entry = child.receive(replace(limits, cpu=seconds or limits.cpu), patience)
        if last_entry.end.is_fatal or inquiry:
            return Played(earlier_entries, last_entry)
        return Played(earlier_entries, last_entry, child.receive(_PICTURE_LIMITS, patience))


def _load_command(key: AnswerKey, session: Session) -> Command:
    """Return the command that loads an empty program, with the session added to it."""
    name, arguments = json.loads(key.reference_program.load_command(key.limits))
    console = {
        "seed": session.seed,
        "started_at": session.started_at,
        "entries": [vars(entry) for entry in session.entries],
        "has_shown_drawings": bool(session.drawn),
        "room_for_readings": MAX_READINGS - sum(len(entry.readings) for entry in session.entries),
    }
    return command(name, **arguments, console=console)
