"""Supervising a sitting: the whole room, one student, the code to project, and the log."""

from collections.abc import Callable
from typing import Any

from flask import abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from grader.classroom import form_values
from grader.classroom.assignments import editing, finding
from grader.classroom.assignments.countdown import Countdown
from grader.classroom.assignments.terms import is_over
from grader.classroom.errors import NotFoundError
from grader.classroom.sittings import events, late_texts, room, seats, standing, supervising
from grader.classroom.sittings.room import Candidate
from grader.i18n import say
from grader.store.assignments import Assignment, Extension
from grader.store.columns import now
from grader.store.people import User
from grader.store.sittings import Sitting
from grader.web.context import address, db, field, site, tell, user
from grader.web.forms import answer, forms_page, id_field
from grader.web.teacher.blueprint import pages

pages.add_app_template_filter(events.in_words, "event_in_words")


def _taught(assignment_id: int) -> Sitting:
    return seats.sitting_in(finding.taught(db(), user(), assignment_id))


def _candidate(sitting: Sitting, student_id: int | None) -> Candidate:
    for candidate in room.candidates(db(), sitting, now()):
        if candidate.student.id == student_id:
            return candidate
    raise NotFoundError


def _fields(sitting: Sitting) -> dict[str, Any]:
    """Return what every page of a sitting shows."""
    instant = now()
    is_under_way, has_ended = supervising.is_under_way(sitting, instant), is_over(sitting.assignment, instant)
    return {
        "school_class": sitting.assignment.school_class,
        "assignment": sitting.assignment,
        "sitting": sitting,
        "seconds_left": Countdown(sitting, sitting).seconds_left(instant),
        "is_under_way": is_under_way,
        "is_over": has_ended,
        "third": seats.third_of(sitting.minutes),
        # The page's forms stay true for as long as this does not change.
        "stage": f"{sitting.turn}-{is_under_way:d}-{has_ended:d}",
    }


def _minutes(least: int = 1) -> int:
    return form_values.whole(field("minutes"), say("Minutes"), least, supervising.MAX_MINUTES)


def _set_extra_time(assignment: Assignment, student: User, minutes: int) -> None:
    earlier = assignment.extensions.get(student.id)
    extension = Extension(user_id=student.id, minutes=minutes, attempts=earlier.attempts if earlier else 0)
    editing.extend(db(), user(), assignment, extension, answer())


def _act_on_student(sitting: Sitting) -> None:
    """Do what a button of the list of students asks. Its value is the action, a student's id and a computer's label."""
    action, _colon, rest = field("choice").partition(":")
    student_id, _colon, computer = rest.partition(":")
    if action not in ("third", "move", "stay"):
        abort(400)
    student = _candidate(sitting, form_values.row_id(student_id)).student
    if action == "third":
        _set_extra_time(sitting.assignment, student, seats.third_of(sitting.minutes))
    else:
        supervising.answer_move(db(), user(), sitting.assignment, student, computer, is_allowed=action == "move")


def _reopen(sitting: Sitting, student: User | None) -> None:
    assignment, seen = sitting.assignment, id_field("seen")
    supervising.reopen(db(), site().catalogue, user(), assignment, student, _minutes(), answer(), seen)
    site().queue.wake()


@pages.route("/assignments/<id:assignment_id>/sitting", methods=["GET", "POST"])
def sitting(assignment_id: int) -> ResponseReturnValue:
    shown = _taught(assignment_id)

    def show() -> str:
        candidates = room.candidates(db(), shown, now())
        return render_template("sitting/room.html", candidates=candidates, **_fields(shown))

    def doing(action: Callable[[Session, User, Assignment, int | None], None]) -> Callable[[], None]:
        return lambda: action(db(), user(), shown.assignment, id_field("seen"))

    return forms_page(
        show,
        start=doing(supervising.start),
        pause=doing(supervising.pause),
        resume=doing(supervising.resume),
        end=doing(supervising.end),
        release=doing(supervising.release),
        add_time=lambda: supervising.add_time(db(), user(), shown.assignment, _minutes(), id_field("seen")),
        reopen=lambda: _reopen(shown, None),
        student=lambda: _act_on_student(shown),
    )


@pages.route("/assignments/<id:assignment_id>/sitting/students/<id:student_id>", methods=["GET", "POST"])
def sitting_student(assignment_id: int, student_id: int) -> ResponseReturnValue:
    shown = _taught(assignment_id)
    assignment, student = shown.assignment, _candidate(shown, student_id).student

    def show() -> str:
        candidate = _candidate(shown, student_id)
        return render_template(
            "sitting/candidate.html",
            candidate=candidate,
            work=standing.work_of(db(), candidate.seat) if candidate.seat else [],
            events=events.of_sitting(db(), shown, student),
            **_fields(shown),
        )

    def accept() -> ResponseReturnValue:
        late_texts.accept(db(), site().catalogue, user(), assignment, student, id_field("text"))
        site().queue.wake()
        tell(say("This text is handed in, and will be graded."))
        return redirect(request.path)

    return forms_page(
        show,
        extra_time=lambda: _set_extra_time(assignment, student, _minutes(least=0)),
        add_time=lambda: supervising.add_time_for(db(), user(), assignment, student, _minutes(), id_field("seen")),
        stop=lambda: supervising.stop(db(), user(), assignment, student, id_field("seen")),
        reopen=lambda: _reopen(shown, student),
        accept=accept,
        student=lambda: _act_on_student(shown),
    )


@pages.get("/assignments/<id:assignment_id>/sitting/code")
def room_code(assignment_id: int) -> str:
    return render_template("sitting/code.html", address=address(), **_fields(_taught(assignment_id)))


@pages.get("/assignments/<id:assignment_id>/sitting/log")
def sitting_log(assignment_id: int) -> str:
    shown = _taught(assignment_id)
    return render_template("sitting/log.html", events=events.of_sitting(db(), shown), **_fields(shown))
