"""Bounds how many submissions one account stores. What is handed in for a student, at a bell or a deadline, is free."""

import math
from datetime import datetime, timedelta

from sqlalchemy import bindparam, case, func, select
from sqlalchemy.orm import Session

from grader.classroom.errors import BusyError, RefusedError
from grader.classroom.work.workspace import Workspace
from grader.i18n import say
from grader.store.work import Submission

MAX_A_DAY = 1000
MAX_A_YEAR = 10_000
# Each page of an exercise lists the user's submissions to it.
MAX_A_YEAR_TO_ONE_EXERCISE = 1000
# Each exercise of an open assignment takes this many, whatever the student has sent elsewhere.
RESERVED_FOR_ASSIGNED_WORK = 50

_DAY, _YEAR = timedelta(days=1), timedelta(days=365)
_TIME_IF_IN_LAST_DAY = case((Submission.received_at > bindparam("a_day_ago"), Submission.received_at))
# The index on the user, the exercise and the time answers this alone, so no submission is read.
_USAGE = select(
    func.count(),
    func.count(case((Submission.slug == bindparam("slug"), 1))),
    func.count(_TIME_IF_IN_LAST_DAY),
    func.min(_TIME_IF_IN_LAST_DAY),
).where(Submission.user_id == bindparam("user"), Submission.received_at > bindparam("a_year_ago"))


def _is_in_reserve(place: Workspace) -> bool:
    if not place.assignment or place.is_closed:
        return False
    sent = [submission for submission in place.situation.submissions if submission.assignment_id == place.assignment_id]
    return len(sent) < RESERVED_FOR_ASSIGNED_WORK


def require_room(db: Session, place: Workspace, instant: datetime) -> None:
    """Refuse one more submission if it would pass a bound. The caller has locked the user."""
    if _is_in_reserve(place):
        return
    parameters = {
        "user": place.user.id,
        "slug": place.situation.slug,
        "a_day_ago": instant - _DAY,
        "a_year_ago": instant - _YEAR,
    }
    in_year, to_exercise, in_day, first_of_day = db.connection().execute(_USAGE, parameters).one()
    if to_exercise >= MAX_A_YEAR_TO_ONE_EXERCISE:
        text = say(
            "An exercise takes %(most)s of your submissions in a year. You can still run your code, "
            "and your draft is saved.",
            most=MAX_A_YEAR_TO_ONE_EXERCISE,
        )
        raise RefusedError(text)
    if in_year >= MAX_A_YEAR:
        text = say(
            "An account may send %(most)s submissions in a year. You can still run your code and hand in new "
            "assignments, and your draft is saved.",
            most=MAX_A_YEAR,
        )
        raise RefusedError(text)
    if in_day >= MAX_A_DAY:
        seconds = math.ceil((first_of_day + _DAY - instant).total_seconds())
        text = say(
            "That is %(most)s submissions in a day. Wait %(hours)s h. You can still run your code, "
            "and your draft is saved.",
            most=MAX_A_DAY,
            hours=math.ceil(seconds / 3600),
        )
        raise BusyError(text, seconds)
