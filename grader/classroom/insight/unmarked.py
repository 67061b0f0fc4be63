"""Counts the written answers and checkpoints that wait for a teacher in many assignments, without computing marks."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from grader.classroom.assignments.terms import Terms
from grader.classroom.marks import computing
from grader.classroom.marks.hand_shares import Markings, Place
from grader.classroom.marks.histories import ATTEMPT_COLUMNS, Attempt
from grader.store.assignments import IS_IN_AUDIENCE, Assignment, ManualMark, Part
from grader.store.hand_marks import HandMark, HandQuestion
from grader.store.people import Enrolment
from grader.store.work import Submission


@dataclass(frozen=True)
class Unmarked:
    """What waits in one assignment. `slug` and `question` name the first question that has something to mark."""

    assignment: Assignment
    answer_count: int
    checkpoint_count: int
    slug: str
    question: str


def _histories(db: Session, assignment_ids: Collection[int]) -> dict[Place, list[Attempt]]:
    """Return the attempts at the exercises that have questions to mark, oldest first."""
    has_questions = exists().where(
        Submission.assignment_id == Part.assignment_id,
        Submission.slug == Part.slug,
        Submission.hand_questions.is_not(None),
    )
    query = select(Part.assignment_id, Part.slug).where(Part.assignment_id.in_(assignment_ids), has_questions)
    parts = db.execute(query).all()
    histories: dict[Place, list[Attempt]] = defaultdict(list)
    if not parts:
        return histories
    place = (Submission.assignment_id, Submission.user_id, Submission.slug)
    attempts = select(*place, *ATTEMPT_COLUMNS, Submission.is_after_close).where(
        Submission.assignment_id.in_({part.assignment_id for part in parts}),
        Submission.slug.in_({part.slug for part in parts}),
    )
    for row in db.connection().execute(attempts.order_by(Submission.received_at, Submission.id)).all():
        histories[row.assignment_id, row.user_id, row.slug].append(Attempt._make(row[3:]))
    return histories


def _awaiting_a_mark(db: Session, assignment_ids: Collection[int]) -> set[tuple[int, int]]:
    """Return the assignment and student ids of the marks that are computed. A manual mark waits for nothing."""
    has_manual_mark = exists().where(ManualMark.assignment_id == Assignment.id, ManualMark.user_id == Enrolment.user_id)
    query = select(Assignment.id, Enrolment.user_id).join(Enrolment, IS_IN_AUDIENCE)
    query = query.where(Assignment.id.in_(assignment_ids), Enrolment.archived_at.is_(None), ~has_manual_mark)
    return {(assignment_id, user_id) for assignment_id, user_id in db.execute(query)}


def _last_questions(db: Session, by_id: Mapping[int, Assignment]) -> dict[Place, tuple[HandQuestion, ...]]:
    """Return the questions of each student's last graded attempt that counts, which are those that a teacher marks."""
    histories = _histories(db, by_id.keys())
    if not histories:
        return {}
    awaiting = _awaiting_a_mark(db, {assignment_id for assignment_id, _user_id, _slug in histories})
    questions = {}
    for place, history in histories.items():
        assignment_id, user_id, slug = place
        terms = Terms(by_id[assignment_id], user_id)
        if (assignment_id, user_id) not in awaiting or all(part.slug != slug for part in terms.parts):
            continue
        counting, _attempts_left = computing.counted(terms, history)
        graded = [attempt for attempt in counting if attempt.score is not None]
        if graded and graded[-1].hand_questions:
            questions[place] = graded[-1].hand_questions
    return questions


def _without_settled(
    db: Session, questions: Mapping[Place, tuple[HandQuestion, ...]]
) -> dict[Place, tuple[HandQuestion, ...]]:
    """Leave out the places where nothing can wait, which are most of a year's. `Markings` decides on the others."""
    if not questions:
        return {}
    place_columns = (HandMark.assignment_id, HandMark.user_id, HandMark.slug)
    query = select(*place_columns, HandMark.question, HandMark.answer_fingerprint, HandMark.out_of == 0)
    query = query.where(HandMark.is_decided, HandMark.assignment_id.in_({place[0] for place in questions}))
    ever_marked, settled = set(), set()
    for assignment_id, user_id, slug, name, fingerprint, was_worth_nothing in db.connection().execute(query).all():
        place = (assignment_id, user_id, slug)
        ever_marked.add((place, name))
        if not was_worth_nothing:
            settled.add((place, name, fingerprint))

    def may_wait(place: Place, question: HandQuestion) -> bool:
        if question.is_blank and (place, question.name) not in ever_marked:
            return False
        return (place, question.name, question.answer_fingerprint) not in settled

    return {place: asked for place, asked in questions.items() if any(may_wait(place, question) for question in asked)}


def of_assignments(db: Session, assignments: Sequence[Assignment]) -> list[Unmarked]:
    """Return what waits in each of these assignments that has something to mark, in their order."""
    by_id = {assignment.id: assignment for assignment in assignments}
    last_questions = _without_settled(db, _last_questions(db, by_id))
    if not last_questions:
        return []
    markings = Markings.at(db, last_questions.keys())
    waiting: dict[int, list[tuple[str, HandQuestion]]] = defaultdict(list)
    for place, questions in last_questions.items():
        assignment_id, _user_id, slug = place
        shared = markings.with_shares(place, questions)
        waiting[assignment_id] += [(slug, question) for question in shared if question.share is None]
    return [_summary(assignment, waiting[assignment.id]) for assignment in assignments if waiting[assignment.id]]


def _summary(assignment: Assignment, waiting: Sequence[tuple[str, HandQuestion]]) -> Unmarked:
    slugs = assignment.slugs
    slug, first = min(waiting, key=lambda pair: (pair[1].is_checkpoint, slugs.index(pair[0])))
    checkpoint_count = sum(question.is_checkpoint for _slug, question in waiting)
    return Unmarked(assignment, len(waiting) - checkpoint_count, checkpoint_count, slug, first.name)
