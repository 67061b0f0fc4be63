"""Setting work, and changing its terms."""

from decimal import Decimal

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import assignments, classes, marklog, marks, typed
from grader.classroom.errors import NotFoundError, RefusedError
from grader.i18n import Text, say, verbatim
from grader.store.assignments import Assignment, Part, Reveal
from grader.store.people import SchoolClass
from grader.web.context import db, field, site, tell, user
from grader.web.forms import form_page, forms_page
from grader.web.teacher.blueprint import pages, taught

_MINUTES = {"minutes": 1, "hours": 60, "days": 24 * 60}


def _choices(assignment: Assignment) -> dict[str, Text]:
    return {slug: verbatim(slug) for slug in assignment.slugs} | site().catalogue.titles(db(), user())


def _parts(assignment: Assignment) -> list[Part]:
    slugs = [slug for slug in _choices(assignment) if f"use:{slug}" in request.form]
    weights = [typed.decimal(field(f"weight:{slug}"), say("Weight"), Decimal("0.01"), 1000) for slug in slugs]
    return [Part(slug=slug, position=n, weight=weights[n]) for n, slug in enumerate(slugs)]


def _rule(name: str) -> Reveal:
    return Reveal(field(name)) if field(name) in set(Reveal) else abort(400)


def _wanted(school_class: SchoolClass, current: Assignment) -> Assignment:
    zone, attempts = school_class.zone, field("max_attempts").strip()
    opens_at = typed.instant(field("opens_at"), say("Opening"), zone, later=False)
    if not opens_at:
        raise RefusedError(say("Say when the work opens."))
    penalty = field("late_penalty").replace("%", "").strip() or "0"
    return Assignment(
        title=field("title"),
        is_marked=current.is_marked,
        parts=_parts(current),
        opens_at=opens_at,
        deadline=typed.instant(field("deadline"), say("Deadline"), zone, later=True),
        late_penalty=typed.decimal(penalty, say("Penalty, in percent"), 0, 100) if "late" in request.form else None,
        late_until=typed.instant(field("late_until"), say("End of late work"), zone, later=True),
        max_attempts=typed.whole(attempts, say("Attempts for each exercise"), 1, 1000) if attempts else None,
        keeps_last=field("keeps") == "last",
        out_of=typed.decimal(field("out_of"), say("Marked out of"), 1, 1000),
        hidden_cases=_rule("hidden_cases"),
        solution=_rule("solution"),
        remarks=_rule("remarks"),
    )


def _form(school_class: SchoolClass, assignment: Assignment) -> str:
    return render_template(
        "teacher/assign.html", school_class=school_class, assignment=assignment, choices=_choices(assignment)
    )


def _results(assignment: Assignment) -> ResponseReturnValue:
    tell(say("Saved."))
    return redirect(url_for("teacher.results", assignment_id=assignment.id))


@pages.route("/classes/<id:class_id>/assign/<any(practice, marked):kind>", methods=["GET", "POST"])
def assign(class_id: int, kind: str) -> ResponseReturnValue:
    school_class, preset = taught(class_id), assignments.preset(is_marked=kind == "marked")
    return form_page(
        lambda: _form(school_class, preset),
        lambda: _results(assignments.create(db(), school_class, _wanted(school_class, preset))),
    )


@pages.route("/assignments/<id:assignment_id>/settings", methods=["GET", "POST"])
def assignment_settings(assignment_id: int) -> ResponseReturnValue:
    assignment = assignments.taught(db(), user(), assignment_id)
    school_class = assignment.school_class

    def save() -> ResponseReturnValue:
        assignments.change(db(), user(), assignment, _wanted(school_class, assignment))
        return _results(assignment)

    def remove() -> ResponseReturnValue:
        assignments.remove(db(), assignment, field("confirmation"))
        return redirect(url_for("teacher.overview", class_id=school_class.id))

    return forms_page(lambda: _form(school_class, assignment), save=save, remove=remove)


@pages.route("/assignments/<id:assignment_id>/students/<id:student_id>", methods=["GET", "POST"])
def mark(assignment_id: int, student_id: int) -> ResponseReturnValue:
    assignment, student = assignments.taught(db(), user(), assignment_id), classes.student_of(db(), user(), student_id)
    if student.class_id != assignment.class_id:
        raise NotFoundError

    def show() -> str:
        extension = assignment.extensions.get(student.id)
        minutes = extension.minutes if extension else 0
        unit = next((name for name, size in reversed(_MINUTES.items()) if minutes and not minutes % size), "minutes")
        return render_template(
            "teacher/mark.html",
            school_class=assignment.school_class,
            assignment=assignment,
            student=student,
            mark=marks.table(db(), [assignment], [student])[assignment.id, student.id],
            extra=(minutes // _MINUTES[unit], unit, extension.attempts if extension else 0),
        )

    def override() -> ResponseReturnValue:
        marklog.override(db(), user(), assignment, student, field("mark"))
        return _results(assignment)

    def extend() -> ResponseReturnValue:
        minutes = typed.whole(field("time") or "0", say("Extra time"), 0, 10_000) * _MINUTES.get(field("unit"), 1)
        attempts = typed.whole(field("attempts") or "0", say("Extra attempts"), 0, 1000)
        assignments.extend(db(), user(), assignment, student, minutes, attempts)
        return _results(assignment)

    return forms_page(show, override=override, extend=extend)
