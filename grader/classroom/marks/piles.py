"""A pile is a class's answers to one question that is marked by hand, in the order in which they are marked."""

import hmac
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom.marks.arithmetic import rounded
from grader.classroom.marks.computing import Result
from grader.classroom.marks.exports import Gradebook
from grader.classroom.marks.hand_shares import Place
from grader.store.assignments import Assignment
from grader.store.hand_marks import HandMark, HandQuestion
from grader.store.people import User

# It starts the key of an answer whose student is hidden. Any other key is a student's id.
_HIDDEN = "h"


@dataclass(frozen=True)
class PiledAnswer:
    """One student's written answer or checkpoint, as their last counted submission has it."""

    # It names the answer in an address.
    key: str
    student: User
    place: Place
    result: Result
    question: HandQuestion

    @property
    def submission_id(self) -> int:
        assert self.result.last, "a result has its questions from its last attempt"
        return self.result.last.id

    @property
    def is_waiting(self) -> bool:
        return self.question.share is None

    @property
    def points(self) -> Decimal:
        """The points that it has so far, before any penalty."""
        return rounded((self.question.share or 0) * Fraction(self.question.points))


@dataclass(frozen=True)
class Pile:
    """The answers of those who have handed in the exercise. There is one at least."""

    slug: str
    name: str
    answers: list[PiledAnswer] = field(default_factory=list)

    @property
    def waiting_count(self) -> int:
        return sum(answer.is_waiting for answer in self.answers)

    @property
    def waiting_checkpoint_count(self) -> int:
        return sum(answer.is_waiting and answer.question.is_checkpoint for answer in self.answers)

    @property
    def first_to_mark(self) -> PiledAnswer:
        return next((answer for answer in self.answers if answer.is_waiting), self.answers[0])

    def find(self, key: str) -> PiledAnswer | None:
        return next((answer for answer in self.answers if answer.key == key), None)

    def position(self, answer: PiledAnswer) -> int:
        """Return an answer's place in the pile, from 1."""
        return [other.key for other in self.answers].index(answer.key) + 1

    def _others_after(self, answer: PiledAnswer) -> list[PiledAnswer]:
        position = self.position(answer)
        return self.answers[position:] + self.answers[: position - 1]

    def after(self, answer: PiledAnswer) -> PiledAnswer:
        return next(iter(self._others_after(answer)), answer)

    def before(self, answer: PiledAnswer) -> PiledAnswer:
        return next(reversed(self._others_after(answer)), answer)

    def next_waiting(self, answer: PiledAnswer) -> PiledAnswer | None:
        """Return the next other answer that waits, going round to the start if need be."""
        return next((other for other in self._others_after(answer) if other.is_waiting), None)


def is_hidden_key(key: str) -> bool:
    return key.startswith(_HIDDEN)


def _hidden_key(secret: str, place: Place, name: str) -> str:
    return _HIDDEN + hmac.new(secret.encode(), ascii(("pile", place, name)).encode(), "sha256").hexdigest()[:16]


def of_assignment(book: Gradebook, assignment: Assignment, secret: str | None = None) -> list[Pile]:
    """Return an assignment's piles, in the order of its exercises and of their questions.

    With a `secret`, neither the keys nor the order of the answers tell whose they are.
    """
    piles: dict[tuple[str, str], Pile] = {}
    for slug in assignment.slugs:
        for student in book.students:
            result = book.marks[assignment.id, student.id].results.get(slug)
            if not result:
                continue
            place = (assignment.id, student.id, slug)
            for question in result.hand_questions:
                key = _hidden_key(secret, place, question.name) if secret else str(student.id)
                pile = piles.setdefault((slug, question.name), Pile(slug, question.name))
                pile.answers.append(PiledAnswer(key, student, place, result, question))
    if secret:
        for pile in piles.values():
            pile.answers.sort(key=lambda answer: answer.key)
    return list(piles.values())


def with_points_but_no_work(db: Session, book: Gradebook, assignment: Assignment) -> Sequence[User]:
    """Return the students with a validated checkpoint in an exercise to which no submission of theirs counts."""
    query = select(HandMark.user_id, HandMark.slug).filter_by(assignment_id=assignment.id, has_all_points=True)
    validated = {(user_id, slug) for user_id, slug in db.execute(query)}

    def has_lost_points(student: User) -> bool:
        mark = book.marks[assignment.id, student.id]
        not_handed_in = [slug for slug, result in mark.results.items() if not result.counted]
        return not mark.manual and any((student.id, slug) in validated for slug in not_handed_in)

    return [student for student in book.students if has_lost_points(student)]
