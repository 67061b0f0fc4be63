"""Copying an assignment to other classes, and a class's plan to the next year."""

from collections.abc import Sequence

from flask import g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import form_values
from grader.classroom.assignments import copying, finding, originals, shifting, year_plan
from grader.classroom.assignments.copying import WantedCopy
from grader.classroom.assignments.originals import Original
from grader.classroom.assignments.shifting import Times
from grader.classroom.errors import RefusedError
from grader.i18n import say
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import SchoolClass
from grader.store.sittings import sitting_of
from grader.web.context import db, field, site, tell, user
from grader.web.forms import answer, form_page, id_argument
from grader.web.teacher.blueprint import pages, taught


def _typed_times(assignment: Assignment, destination: SchoolClass) -> Times:
    """A sitting has no times of its own: it opens when the teacher starts it."""
    if sitting_of(assignment):
        return Times(now())
    name, zone = destination.name, destination.zone
    opening_label, deadline_label = say("Opening in %(name)s", name=name), say("Deadline in %(name)s", name=name)
    opens_at = form_values.instant(field(f"opens_at:{destination.id}"), opening_label, zone, later=False)
    if not opens_at:
        raise RefusedError(say("Say when the work opens in %(name)s.", name=name))
    deadline = form_values.instant(field(f"deadline:{destination.id}"), deadline_label, zone, later=True)
    return shifting.with_late_work(assignment, opens_at, deadline, zone)


def _wanted_copies(original: Original) -> list[WantedCopy]:
    destinations = copying.destinations(user(), original.assignment.class_id)
    ticked = [destination for destination in destinations if f"class:{destination.id}" in request.form]
    if len(ticked) < sum(name.startswith("class:") for name in request.form):
        raise RefusedError(say("A class that you chose is archived, or is no longer yours. Nothing was copied."))
    if not ticked:
        raise RefusedError(say("Tick one class at least."))
    return [
        WantedCopy(
            original,
            destination,
            _typed_times(original.assignment, destination),
            is_for_whole_class=f"whole_class:{destination.id}" in request.form,
            takes_present_versions="present_versions" in request.form,
        )
        for destination in ticked
    ]


@pages.route("/assignments/<id:assignment_id>/copy", methods=["GET", "POST"])
def copy_assignment(assignment_id: int) -> ResponseReturnValue:
    assignment = finding.taught(db(), user(), assignment_id)
    [original] = originals.of_assignments(db(), site().catalogue, user(), [assignment])

    def show() -> str:
        destinations = copying.destinations(user(), assignment.class_id)
        return render_template(
            "teacher/copy.html",
            school_class=assignment.school_class,
            original=original,
            seen=originals.fingerprint([original]),
            destinations=destinations,
            times={other.id: shifting.shifted(assignment, 0, other.zone) for other in destinations},
            alike={other.id: original.alike_among(finding.of_class(db(), other.id)) for other in destinations},
            already_there=copying.already_there,
        )

    def copy() -> ResponseReturnValue:
        originals.require_unchanged([original], field("seen"))
        wanted_copies = _wanted_copies(original)
        copying.copy(db(), site().catalogue, user(), wanted_copies, answer())
        tell(say("Copied to: %(names)s.", names=", ".join(wanted.school_class.name for wanted in wanted_copies)))
        own_page = "teacher.sitting" if sitting_of(assignment) else "teacher.results"
        return redirect(url_for(own_page, assignment_id=assignment.id))

    return form_page(show, copy)


def _plan_form(school_class: SchoolClass, assignments: Sequence[Assignment]) -> str:
    return render_template(
        "teacher/copy_plan.html",
        school_class=school_class,
        assignments=assignments,
        destinations=copying.destinations(user(), school_class.id),
        usual_weeks=year_plan.usual_weeks(assignments),
    )


@pages.get("/classes/<id:class_id>/plan")
def copy_plan(class_id: int) -> str:
    return _plan_form(taught(class_id), finding.of_class(db(), class_id))


def _receiving_class(school_class: SchoolClass) -> SchoolClass:
    typed_name = request.args.get("name", "").strip()
    if bool(typed_name) == bool(request.args.get("to")):
        raise RefusedError(say("Either choose one of your classes, or name a new one."))
    if typed_name:
        return year_plan.new_class_like(school_class, typed_name)
    for destination in copying.destinations(user(), school_class.id):
        if destination.id == id_argument("to"):
            return destination
    raise RefusedError(say("A class that you chose is archived, or is no longer yours. Nothing was copied."))


def _plan(school_class: SchoolClass, assignments: Sequence[Assignment]) -> year_plan.Plan:
    """Read the class and the shift from the address, so that the preview can be reloaded and come back to."""
    if not assignments:
        raise RefusedError(say("This class has no assignment to copy."))
    receiving_class = _receiving_class(school_class)
    if typed_day := request.args.get("first_day", "").strip():
        days = year_plan.days_to_start_on(assignments[0], typed_day)
    else:
        days = 7 * form_values.whole(request.args.get("weeks", ""), say("Weeks later"), 0, year_plan.MAX_WEEKS)
    return year_plan.preview(db(), site().catalogue, user(), assignments, receiving_class, days)


@pages.route("/classes/<id:class_id>/plan/preview", methods=["GET", "POST"])
def preview_plan(class_id: int) -> ResponseReturnValue:
    school_class = taught(class_id)
    assignments = finding.of_class(db(), class_id)
    try:
        plan = _plan(school_class, assignments)
    except RefusedError as refusal:
        g.refusal = refusal
        return _plan_form(school_class, assignments), 422

    def show() -> str:
        return render_template(
            "teacher/plan_preview.html",
            school_class=school_class,
            plan=plan,
            seen=originals.fingerprint(plan.originals),
            year_plan=year_plan,
            already_there=copying.already_there,
        )

    def copy() -> ResponseReturnValue:
        originals.require_unchanged(plan.originals, field("seen"))
        ticked_ids = [assignment.id for assignment in assignments if f"copy:{assignment.id}" in request.form]
        takes_present = "present_versions" in request.form
        count = year_plan.copy(
            db(), site().catalogue, user(), plan, ticked_ids, answer(), takes_present_versions=takes_present
        )
        tell(say("Assignments copied from %(name)s: %(count)s.", name=school_class.name, count=count))
        return redirect(url_for("teacher.overview", class_id=plan.receiving_class.id))

    return form_page(show, copy)
