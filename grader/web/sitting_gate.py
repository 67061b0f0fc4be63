"""Closes the site to a student during a sitting. A view is refused unless it is named here.

`rights.py` refuses the same things again, so that a view which is let through reaches nothing but the sitting's work.
"""

from typing import cast

from flask import Flask, current_app, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import rights
from grader.classroom.assignments.countdown import GRACE, Countdown, Phase
from grader.classroom.assignments.terms import Terms
from grader.classroom.sittings import events, late_texts, standing
from grader.classroom.sittings.standing import Standing
from grader.classroom.work.drafts import fingerprint
from grader.i18n import Text, say
from grader.store.sittings import EventKind, Seat, sitting_of, uncollected_seats
from grader.web import drafts, logins, paper_fields
from grader.web.context import arrived_at, db, field, language, visitor, wants_json

# These show nothing of anybody's work. Nor do the pages of sign-on, which lead to a page that is guarded here.
_ALWAYS_OPEN = {
    None,
    "static",
    "auth.login",
    "auth.logout",
    "auth.choose_language",
    "api.openapi",
    "operations.health",
    "operations.readiness",
    "operations.metrics",
    "student.sitting_clock",
}
_PAGES_OF_A_SITTING = {"student.sitting", "student.finish_sitting"}
# These are open while the student is at work, in the browser that has the seat.
_OPEN_AT_WORK = {
    "student.exercise",
    "student.earlier_drafts",
    "student.data_file",
    "student.run_result",
    "student.console_answer",
    "student.submission",
    "student.submission_result",
}
_MODULES_OPEN_AT_WORK = {"grader.web.student.calls"}


def _seat_of_sent_page() -> Seat | None:
    """Return the seat whose editor has sent this request, unless that page already said that its time was over."""
    sent_pass = drafts.pass_of_request()
    if not sent_pass or not sent_pass.assignment_id or sent_pass.was_closed:
        return None
    if request.blueprint == "drafts":  # That view loads the assignment anyway, so other work pays no query here.
        assignment = drafts.assignment_of(sent_pass)
        if not assignment or not sitting_of(assignment):
            return None
    holder = drafts.holder_of(sent_pass)
    return db().get(Seat, (sent_pass.assignment_id, holder.id)) if holder else None


def _divert() -> Standing | None:
    seat, sent_pass = _seat_of_sent_page(), drafts.pass_of_request()
    if not seat or not sent_pass:
        return None
    phase, paused_at = Countdown.of_seat(seat).phase(arrived_at()), seat.sitting.paused_at
    is_elsewhere = not rights.may_use_seat(seat, logins.browser_name())
    is_paused = phase is Phase.PAUSED and paused_at is not None and arrived_at() >= paused_at + GRACE
    if not (phase is Phase.ENDED or is_elsewhere or is_paused):
        return None
    code = paper_fields.sent_code()
    was_typed_in = fingerprint(code) != field("seen")
    if phase is Phase.ENDED or is_elsewhere:
        if was_typed_in:
            late_texts.keep(db(), seat, sent_pass.slug, code, logins.browser_name(), arrived_at())
        return None if phase is Phase.ENDED else Standing.ELSEWHERE
    if was_typed_in:
        late_texts.keep_during_pause(db(), seat, sent_pass.slug, code)
    return Standing.PAUSED


def divert_sent_text() -> Standing | None:
    """Keep apart an editor's text that comes after the bell, after a move or in a pause.

    Return why it must not be saved as usual, if it must not. After the bell it may be, as in any closed work.
    """
    if "diverted" not in g:
        is_from_an_editor = request.method == "POST" and request.blueprint in ("student", "drafts") and field("pass")
        g.diverted = _divert() if is_from_an_editor else None
    return cast(Standing | None, g.diverted)


def _why_not_at_work(reason: Standing) -> Text:
    if reason is Standing.PAUSED:
        return say("The sitting is paused: nothing can be saved or run until it resumes.")
    if reason is Standing.JOINING:
        return say("A sitting has started. Type the room code first.")
    if reason in (Standing.ELSEWHERE, Standing.ASKING):
        return say("Your sitting is open on another computer. Only your teacher can move it here.")
    return say("Your time in this sitting is over.")


def _is_open_at_work(seat: Seat) -> bool:
    view = current_app.view_functions[request.endpoint or ""]
    if request.endpoint not in _OPEN_AT_WORK and view.__module__ not in _MODULES_OPEN_AT_WORK:
        return False
    slug = (request.view_args or {}).get("slug")
    return slug is None or any(part.slug == slug for part in Terms(seat.sitting.assignment, seat.user_id).parts)


def _is_page_of_own_sitting(seat: Seat) -> bool:
    """A student whom two sittings await may join either."""
    if request.endpoint not in _PAGES_OF_A_SITTING:
        return False
    own_seats = [seat] if seat.joined_at else uncollected_seats(seat.user)
    return any(own.assignment_id == (request.view_args or {})["assignment_id"] for own in own_seats)


def _log(seat: Seat, kind: EventKind) -> None:
    events.of_student_once(db(), seat, kind, logins.browser_name())
    db().commit()


def _refuse(seat: Seat, reason: Standing, *, is_outside: bool) -> ResponseReturnValue:
    """Say why not. What a tab that was left open asks for by itself is not logged."""
    text = say("During a sitting, the rest of the site is closed.") if is_outside else _why_not_at_work(reason)
    address = url_for("student.sitting", assignment_id=seat.assignment_id)
    if request.blueprint == "api":
        _log(seat, EventKind.API_REFUSED)
        return {"error": text[language()]}, 403
    if request.method == "POST" and field("pass") and not divert_sent_text():
        drafts.rescue()
    if wants_json():
        return {"error": text[language()]}, 403
    is_elsewhere = reason in (Standing.ELSEWHERE, Standing.ASKING)
    if is_elsewhere:
        _log(seat, EventKind.OTHER_BROWSER)
    if is_elsewhere or not is_outside or request.endpoint == "student.home":
        return redirect(address)
    _log(seat, EventKind.CLOSED_PAGE)
    return render_template("sitting/closed.html", text=text, address=address), 403


def _answer_save(diverted: Standing | None) -> ResponseReturnValue | None:
    """A save shows nothing, so one for any other draft goes through, and a tab that was left open loses no text."""
    if diverted is Standing.ELSEWHERE:  # The text is kept, so the browser can forget it.
        return {"seen": field("seen"), "rival": None, "aside": None}
    if diverted:  # The browser sends it again until the sitting resumes.
        return {"error": _why_not_at_work(diverted)[language()]}, 409
    return None


def _guard() -> ResponseReturnValue | None:
    if request.endpoint in _ALWAYS_OPEN or request.blueprint == "sign_on":
        return None
    diverted = divert_sent_text()
    if request.endpoint == "drafts.save":
        return _answer_save(diverted)
    student = visitor()
    seat = rights.confining_seat(student, arrived_at()) if student else None
    if not seat or _is_page_of_own_sitting(seat):
        return None
    is_outside = not _is_open_at_work(seat)
    reason = standing.of_student(seat.sitting, seat.user_id, logins.browser_name(), arrived_at())
    if is_outside or reason is not Standing.WORKING or diverted:
        return _refuse(seat, diverted or reason, is_outside=is_outside)
    return None


def install(app: Flask) -> None:
    app.before_request(_guard)
