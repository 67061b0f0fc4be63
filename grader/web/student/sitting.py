"""A student's own page in a sitting, from the room code to what was handed in, and the clock that its pages follow."""

import math
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from grader.classroom.assignments.countdown import Countdown
from grader.classroom.assignments.terms import Terms, is_over
from grader.classroom.sittings import attending, events, standing
from grader.classroom.sittings.standing import Standing
from grader.store.columns import now
from grader.store.people import SchoolClass
from grader.store.sittings import Sitting, uncollected_seats
from grader.web import logins, wrong_tries
from grader.web.context import db, field, site, user
from grader.web.forms import forms_page, id_field
from grader.web.student.blueprint import pages


@pages.app_template_filter()
def in_digits(seconds: float) -> str:
    """Write a time that is left as a clock does. `countdown.js` writes it the same way."""
    minutes, second = divmod(math.ceil(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


@pages.app_template_filter()
def time_of_day(instant: datetime, school_class: SchoolClass) -> str:
    return instant.astimezone(ZoneInfo(school_class.zone)).strftime("%H:%M:%S")


@pages.app_template_global()
def clock_of(sitting: Sitting) -> dict[str, Any]:
    """Return what this browser's clock must show."""
    instant = now()
    return {
        "standing": standing.of_student(sitting, user().id, logins.browser_name(), instant),
        "seconds": Countdown.of_student(sitting, user().id).seconds_left(instant),
        "is_frozen": sitting.paused_at is not None,
    }


def _to_own_page(sitting: Sitting) -> ResponseReturnValue:
    return redirect(url_for("student.sitting", assignment_id=sitting.assignment_id))


def _page(sitting: Sitting) -> str:
    terms, clock = Terms(sitting.assignment, user().id), clock_of(sitting)
    seat = terms.seat
    return render_template(
        "sitting/student.html",
        sitting=sitting,
        assignment=sitting.assignment,
        terms=terms,
        clock=clock,
        computer=events.computer_label(logins.browser_name()),
        other_seats=[other for other in uncollected_seats(user()) if other is not seat],
        work=standing.work_of(db(), seat) if seat and clock["standing"] is Standing.ENDED else [],
        is_over=is_over(sitting.assignment, now()),
    )


@pages.route("/sittings/<id:assignment_id>", methods=["GET", "POST"])
def sitting(assignment_id: int) -> ResponseReturnValue:
    own = attending.sitting_for(db(), user(), assignment_id)

    def join() -> ResponseReturnValue:
        with wrong_tries.at_room_code(user()):
            attending.join(db(), user(), own.assignment, field("room_code"), logins.browser_name())
        parts = Terms(own.assignment, user().id).parts
        if len(parts) == 1:
            return redirect(url_for("student.exercise", slug=parts[0].slug, assignment=assignment_id))
        return _to_own_page(own)

    def ask() -> ResponseReturnValue:
        attending.ask_to_move(db(), user(), own.assignment, logins.browser_name())
        return _to_own_page(own)

    return forms_page(lambda: _page(own), join=join, ask=ask)


@pages.route("/sittings/<id:assignment_id>/finish", methods=["GET", "POST"])
def finish_sitting(assignment_id: int) -> ResponseReturnValue:
    own = attending.sitting_for(db(), user(), assignment_id)
    seat = own.seat_of(user().id)
    if not seat or clock_of(own)["standing"] not in (Standing.WORKING, Standing.PAUSED):
        return _to_own_page(own)

    def show() -> str:
        work = standing.work_of(db(), seat)
        return render_template("sitting/finish.html", sitting=own, assignment=own.assignment, seat=seat, work=work)

    def finish() -> ResponseReturnValue:
        attending.finish(db(), site().catalogue, user(), own.assignment, logins.browser_name(), id_field("seen"))
        site().queue.wake()
        return _to_own_page(own)

    return forms_page(show, finish=finish)


@pages.get("/sittings/<id:assignment_id>/clock")
def sitting_clock(assignment_id: int) -> ResponseReturnValue:
    return clock_of(attending.sitting_for(db(), user(), assignment_id))
