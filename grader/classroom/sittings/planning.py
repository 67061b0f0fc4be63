"""What a change to an assignment's settings, or to a student's extension, means for its sitting."""

from datetime import timedelta

from sqlalchemy.orm import Session

from grader.classroom.assignments.countdown import Countdown
from grader.classroom.errors import RefusedError
from grader.classroom.sittings import events, seats
from grader.i18n import say
from grader.store.assignments import Assignment, Extension
from grader.store.columns import now
from grader.store.people import User
from grader.store.sittings import Sitting, sitting_of


def apply(assignment: Assignment, wanted: Assignment) -> None:
    """Give a sitting the settings of the one in `wanted`, before the rest of the assignment is changed."""
    sitting, planned = sitting_of(assignment), sitting_of(wanted)
    if not sitting or not planned:
        return
    is_same_paper = set(wanted.slugs) == set(assignment.slugs) and planned.draws_subject == sitting.draws_subject
    if sitting.started_at and not (is_same_paper and planned.minutes == sitting.minutes):
        raise RefusedError(
            say("The sitting has started, so its exercises, its draw and its length stay. Add time from its own page.")
        )
    for extension in assignment.extensions.values():
        if extension.minutes == seats.third_of(sitting.minutes):
            extension.minutes = seats.third_of(planned.minutes)
    wanted.opens_at = assignment.opens_at
    sitting.minutes, sitting.draws_subject = planned.minutes, planned.draws_subject
    if sitting.holds_scores != planned.holds_scores:
        sitting.holds_scores, sitting.released_at = planned.holds_scores, None


def follow_extension(db: Session, teacher: User, sitting: Sitting, extension: Extension) -> None:
    """Move a student's bell by the difference between `extension` and the one that it is about to replace."""
    earlier = sitting.assignment.extensions.get(extension.user_id)
    added = timedelta(minutes=extension.minutes - (earlier.minutes if earlier else 0))
    if not added:
        return
    seat = sitting.seats.get(extension.user_id)
    if seat and not Countdown.of_seat(seat).has_time(now()):
        raise RefusedError(say("This student's time is over. To give them more, reopen the sitting for them."))
    if seat:
        seats.move_bell(sitting, seat, added, now())
    events.of_extra_time(db, teacher, sitting, extension)
