"""Marks one written answer or checkpoint, and reads back what it was given."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import consent, versions, wording
from grader.classroom.errors import RefusedError
from grader.classroom.marks import computing, hand_questions, hand_shares, rubrics, typed_points
from grader.classroom.marks.arithmetic import rounded
from grader.classroom.marks.changes import changing
from grader.classroom.marks.hand_shares import Markings
from grader.classroom.marks.piles import PiledAnswer
from grader.classroom.marks.rubrics import Item, OvertakenError, Rubric
from grader.classroom.work.comments import MAX_COMMENT
from grader.exercise.paper import Paper
from grader.i18n import joined, say
from grader.store.assignments import Cause
from grader.store.columns import now
from grader.store.hand_marks import HandMark, HandQuestion, RubricRow
from grader.store.people import User
from grader.store.work import Submission

MAX_REUSABLE_COMMENTS = 30


@dataclass(frozen=True)
class Marking:
    """What the form of one answer holds. With nothing but a comment, the answer stays unmarked."""

    has_all_points: bool = False
    ticked: frozenset[int] = frozenset()
    # The teacher says that no item applies, which is a real 0.
    has_no_item: bool = False
    points: str = ""
    comment: str = ""

    @property
    def gives_something(self) -> bool:
        return self.has_all_points or bool(self.ticked) or bool(self.points.strip())

    @property
    def fingerprint(self) -> str:
        points = self.points.strip().replace(",", ".")
        content = (self.has_all_points, sorted(self.ticked), self.has_no_item, points, self.comment.strip())
        return versions.fingerprint([ascii(content).encode()])


@dataclass(frozen=True)
class Given:
    """A hand mark as a page shows it."""

    row: HandMark
    # It is None while the answer is unmarked.
    total: Decimal | None
    out_of: Decimal
    items: list[Item]
    typed_points: Decimal | None

    @staticmethod
    def of(row: HandMark, rubric: Sequence[RubricRow], question: HandQuestion) -> "Given":
        most = question.points
        is_decided = hand_shares.settles(row, replace(question, answer_fingerprint=row.answer_fingerprint))
        total = rounded(hand_shares.total(row, rubric, most)) if is_decided else None
        items = [item for item in rubrics.items_of(rubric, most) if item.number in row.ticked_numbers]
        typed = None if row.typed_points is None else rounded(hand_shares.rescaled(row.typed_points, row.out_of, most))
        return Given(row, total, most, items, typed)

    @property
    def marking(self) -> Marking:
        if self.total is None:
            return Marking(comment=self.row.comment)
        points = "" if self.typed_points is None else wording.number(self.typed_points).en
        ticked = frozenset(item.number for item in self.items)
        marking = Marking(self.row.has_all_points, ticked, False, points, self.row.comment)
        return replace(marking, has_no_item=not marking.gives_something)


class Seen(NamedTuple):
    """The fingerprints by which a form names what it was opened with."""

    answer: str
    marking: str
    rubric: str

    def packed(self) -> str:
        return ".".join(self)

    @staticmethod
    def unpacked(text: str) -> "Seen":
        answer, _, rest = text.partition(".")
        marking, _, rubric = rest.partition(".")
        return Seen(answer, marking, rubric)


@dataclass(frozen=True)
class Sheet:
    """Where the marking of one answer stands."""

    question: HandQuestion
    items: list[Item]
    given: Given | None
    # What another answer of this student was given, if this one is unmarked.
    earlier: Given | None

    @property
    def marking(self) -> Marking:
        return self.given.marking if self.given else Marking()

    @property
    def seen(self) -> Seen:
        # An item that is added changes the meaning of no tick, but the teacher may want it for this answer too.
        rubric = versions.fingerprint([ascii((self.question.points.normalize(), self.items)).encode()])
        return Seen(self.question.answer_fingerprint, self.marking.fingerprint, rubric)


def sheet_of(db: Session, rubric: Rubric, answer: PiledAnswer) -> Sheet:
    markings = Markings.at(db, [answer.place])
    rows, question = rubric.rows(db), answer.question
    current = markings.current(answer.place, question)
    earlier = markings.earlier(answer.place, question) if answer.is_waiting else None
    return Sheet(
        question,
        rubrics.items_of(rows, question.points),
        Given.of(current, rows, question) if current else None,
        Given.of(earlier, rows, question) if earlier else None,
    )


def _as_it_is_now(db: Session, rubric: Rubric, answer: PiledAnswer) -> PiledAnswer:
    result = computing.mark_of(db, rubric.assignment, answer.student).results.get(rubric.slug)
    questions = {question.name: question for question in result.hand_questions} if result else {}
    if not result or rubric.name not in questions:
        raise RefusedError(say("This answer no longer counts, so nothing was saved."))
    return replace(answer, result=result, question=questions[rubric.name])


def _require_not_overtaken(sheet: Sheet, seen: Seen, marking: Marking) -> None:
    causes = []
    if seen.answer != sheet.seen.answer:
        causes.append(say("The student has handed in another answer, which is shown here."))
    elif seen.marking != sheet.seen.marking:
        causes.append(say("A colleague or another tab has changed this marking: what is stored is shown here."))
    if seen.rubric != sheet.seen.rubric and marking.gives_something:
        causes.append(say("The rubric or the question's points have changed."))
    if causes:
        advice = say("Nothing was saved. Check your marking, which is still in the form, and save again.")
        raise OvertakenError(joined([*causes, advice], " "))


def _typed_points(sheet: Sheet, marking: Marking) -> Decimal | None:
    if not marking.points.strip():
        return None
    most = sheet.question.points
    can_take_away = marking.has_all_points or bool(marking.ticked)
    return typed_points.read(marking.points, say("Points"), -most if can_take_away else Decimal(0), most)


def _require_sense(sheet: Sheet, marking: Marking) -> None:
    if len(marking.comment.strip()) > MAX_COMMENT:
        raise RefusedError(say("A comment has from 1 to %(most)s characters.", most=MAX_COMMENT))
    if marking.has_no_item and marking.gives_something:
        raise RefusedError(
            say("You ticked the box for 0, and also gave points or ticked an item. Keep one of the two.")
        )
    if marking.ticked - {item.number for item in sheet.items}:
        raise RefusedError(say("An item that you ticked is no longer in the rubric."))


def _store(db: Session, teacher: User, answer: PiledAnswer, sheet: Sheet, marking: Marking) -> None:
    assignment_id, user_id, slug = answer.place
    question = answer.question
    if sheet.given:
        row = sheet.given.row
    else:
        paper = Paper.unpacked(db.get_one(Submission, answer.submission_id).code)
        row = HandMark(
            assignment_id=assignment_id,
            user_id=user_id,
            slug=slug,
            question=question.name,
            answer_fingerprint=question.answer_fingerprint,
            answer="" if question.is_checkpoint else hand_questions.written_answer(paper, question.name),
        )
    points = _typed_points(sheet, marking)
    # Points that a regrade has rescaled are shown rounded. Left as they are, they stay exact.
    is_as_shown = sheet.given is not None and points is not None and points == sheet.given.typed_points
    if not is_as_shown or not row.out_of:
        row.typed_points = points
        row.out_of = question.points
    row.is_decided = marking.has_no_item or marking.gives_something
    row.has_all_points = marking.has_all_points
    row.ticked = " ".join(map(str, sorted(marking.ticked)))
    row.comment = marking.comment.strip()
    row.teacher = teacher.name
    row.marked_at = now()
    db.add(row)


def save(db: Session, teacher: User, rubric: Rubric, answer: PiledAnswer, marking: Marking, seen: Seen) -> bool:
    """Store the marking of one answer. Return False if its form was left as it was opened, which changes nothing."""
    if marking.fingerprint == seen.marking:
        return False
    assignment = rubric.assignment
    with changing(db, teacher, Cause.MARKING, [assignment.class_id], consent.AGREED, only=assignment):
        answer = _as_it_is_now(db, rubric, answer)
        sheet = sheet_of(db, rubric, answer)
        is_stored_already = (seen.answer, marking.fingerprint) == (sheet.seen.answer, sheet.seen.marking)
        if not is_stored_already:
            _require_not_overtaken(sheet, seen, marking)
            _require_sense(sheet, marking)
            _store(db, teacher, answer, sheet, marking)
            rubric.adopt(db)
    return True


def reusable_comments(db: Session, rubric: Rubric) -> list[str]:
    """Return the lines of the comments on a question, the most used first."""
    query = select(HandMark.comment).filter_by(
        assignment_id=rubric.assignment.id, slug=rubric.slug, question=rubric.name
    )
    comments = db.scalars(query.order_by(HandMark.marked_at.desc()))
    uses = Counter(line.strip() for comment in comments for line in comment.split("\n") if line.strip())
    return [line for line, _count in uses.most_common(MAX_REUSABLE_COMMENTS)]
