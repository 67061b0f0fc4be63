"""Asks a teacher before a change whose consequences they may not expect.

The change is tried, its consequences are gathered in a `Question`, and it is undone. The teacher's answer names that
question. So if the consequences have become others meanwhile, the teacher is asked again.
"""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.i18n import Text


@dataclass(frozen=True)
class Position:
    """Where one student stands in one assignment."""

    mark: Text
    # The attempts that are left for each exercise.
    attempts: Text
    access: Text
    # It is false for work that is not given or not handed in.
    has_mark: bool = False


@dataclass(frozen=True)
class Effect:
    """How a change moves one student's position in one assignment."""

    class_id: int
    assignment_title: str
    student_id: int
    student_name: str
    before: Position
    after: Position

    @property
    def changes_mark(self) -> bool:
        return self.before.mark != self.after.mark and (self.before.has_mark or self.after.has_mark)


@dataclass(frozen=True)
class Question:
    """All that a teacher must read before a change."""

    warnings: Sequence[Text]
    effects: Sequence[Effect] = field(default_factory=list)
    summary: Text | None = None

    @property
    def digest(self) -> str:
        """Name the question. It stays the same while students only go on working."""
        effects = [
            (
                effect.assignment_title,
                effect.student_id,
                effect.after.access,
                (effect.before.mark, effect.after.mark) if effect.changes_mark else None,
            )
            for effect in self.effects
        ]
        return hashlib.sha256(ascii((list(self.warnings), effects)).encode()).hexdigest()

    @property
    def alike_effects(self) -> list[list[Effect]]:
        """The effects, with those that read the same put together. Changes of marks come first."""
        alike = defaultdict(list)
        for effect in self.effects:
            before, after = effect.before, effect.after
            differences = tuple(
                None if old == new else (old, new)
                for old, new in (
                    (before.mark, after.mark),
                    (before.attempts, after.attempts),
                    (before.access, after.access),
                )
            )
            alike[effect.class_id, effect.assignment_title, differences].append(effect)
        return sorted(alike.values(), key=lambda effects: not effects[0].changes_mark)


@dataclass(frozen=True)
class Answer:
    """The digest of the question to which a teacher has said yes, if any."""

    digest: str = ""
    # No question is asked: the teacher has seen the consequences on another page, or nobody is there to ask.
    agrees_to_all: bool = False


AGREED = Answer(agrees_to_all=True)


class ConsentNeededError(Exception):
    """A change must be shown to the teacher first. Whoever catches this rolls the transaction back."""

    def __init__(self, question: Question) -> None:
        super().__init__()
        self.question = question


def require(answer: Answer, question: Question) -> None:
    if not answer.agrees_to_all and answer.digest != question.digest:
        raise ConsentNeededError(question)
