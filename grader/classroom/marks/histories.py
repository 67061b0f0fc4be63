"""Reads what marks need of the submissions to some assignments. It reads no report and no code."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, false, select, union_all
from sqlalchemy.orm import Session

from grader.classroom.marks.hand_shares import Markings, Place
from grader.grading.report import Verdict
from grader.store.assignments import Assignment, CarriedCredit
from grader.store.hand_marks import HandQuestion
from grader.store.people import User
from grader.store.work import RegradeItem, Submission


class Attempt(NamedTuple):
    """What a mark needs of a submission. It has no score until it is graded."""

    id: int
    received_at: datetime
    score: float | None
    verdict: Verdict | None
    is_left_draft: bool
    withholds_mark: bool
    hand_questions: tuple[HandQuestion, ...]
    is_after_close: bool


# The columns for the fields of `Attempt`, but the last.
ATTEMPT_COLUMNS = (
    Submission.id,
    Submission.received_at,
    Submission.score,
    Submission.verdict,
    Submission.is_left_draft,
    Submission.withholds_mark,
    Submission.hand_questions,
)


def _attempts_in(assignment_id: Any, is_after_close: Any) -> "Select[*tuple[Any, ...]]":
    place = (assignment_id.label("assignment_id"), Submission.user_id, Submission.slug)
    return select(*place, *ATTEMPT_COLUMNS, is_after_close).where(
        assignment_id.in_(bindparam("assignment_ids", expanding=True)),
        Submission.user_id.in_(bindparam("user_ids", expanding=True)),
    )


_ATTEMPTS = union_all(
    _attempts_in(Submission.assignment_id, Submission.is_after_close),
    _attempts_in(CarriedCredit.assignment_id, false()).join_from(CarriedCredit, Submission),
)


def attempts(
    db: Session,
    assignments: Sequence[Assignment],
    students: Sequence[User],
    regraded: Mapping[int, RegradeItem] | None = None,
) -> dict[Place, list[Attempt]]:
    """Return what these students submitted for these assignments, oldest first, with what teachers gave by hand.

    The results in `regraded`, by submission id, stand in for the stored ones.
    """
    parameters = {
        "assignment_ids": [assignment.id for assignment in assignments],
        "user_ids": [student.id for student in students],
    }
    by_place: dict[Place, list[Attempt]] = defaultdict(list)
    for row in db.connection().execute(_ATTEMPTS, parameters).all():
        attempt = Attempt._make(row[3:])
        if regraded and (item := regraded.get(attempt.id)):
            attempt = attempt._replace(score=item.score, hand_questions=item.hand_questions)
        by_place[row[:3]].append(attempt)
    for history in by_place.values():
        history.sort(key=lambda attempt: (attempt.received_at, attempt.id))
    _add_hand_marks(db, by_place)
    return by_place


def _add_hand_marks(db: Session, by_place: dict[Place, list[Attempt]]) -> None:
    """Give each question that is marked by hand its share. This makes no query if there is none."""
    places = [place for place, history in by_place.items() if any(attempt.hand_questions for attempt in history)]
    if not places:
        return
    markings = Markings.at(db, places)
    for place in places:
        by_place[place] = [
            attempt._replace(hand_questions=markings.with_shares(place, attempt.hand_questions))
            for attempt in by_place[place]
        ]
