"""The gradebook, an assignment's results, one student's mark, and the ways out."""

from flask import Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from grader.classroom import form_values, rights
from grader.classroom.assignments import editing, finding
from grader.classroom.insight import review
from grader.classroom.marks import checkpoints, computing, exports, log, manual, piles
from grader.classroom.people import enrolments
from grader.classroom.work import left_drafts
from grader.i18n import say
from grader.store.assignments import Assignment, Extension
from grader.web import charts
from grader.web.context import db, field, language, site, tell, user
from grader.web.forms import answer, forms_page, id_argument, id_field
from grader.web.teacher.assignments import to_results
from grader.web.teacher.blueprint import download, pages, taught

# For each target: what writes its file, what ends the file's name, and its extension.
_FORMATS = {
    "xlsx": (exports.xlsx, "", "xlsx"),
    "excel": (exports.french_csv, "", "csv"),
    "moodle": (exports.moodle_csv, "moodle", "csv"),
}
_MINUTES_IN = {"days": 24 * 60, "hours": 60, "minutes": 1}


@pages.get("/classes/<id:class_id>/marks")
def gradebook(class_id: int) -> str:
    school_class = taught(class_id)
    book = exports.gradebook(db(), class_id)
    return render_template("teacher/gradebook.html", school_class=school_class, book=book, mean=computing.mean)


@pages.get("/classes/<id:class_id>/marks/<any(xlsx, excel, moodle):target>")
def export(class_id: int, target: str) -> Response:
    school_class = taught(class_id)
    write, name_ending, extension = _FORMATS[target]
    only = None
    if assignment_id := id_argument("assignment"):
        only = finding.taught(db(), user(), assignment_id)
        rights.require(only.class_id == class_id)
    name = f"{school_class.name} {only.title if only else ''} {name_ending}"
    return download(write(exports.gradebook(db(), class_id, only), language()), name, extension)


@pages.get("/classes/<id:class_id>/log")
def mark_log(class_id: int) -> str:
    school_class = taught(class_id)
    return render_template("teacher/log.html", school_class=school_class, changes=log.of_class(db(), class_id))


def _outdated_slugs(assignment: Assignment) -> list[str]:
    """Return the exercises that have changed since an assignment pinned them."""
    present = {part: site().catalogue.get(db(), part.slug) for part in assignment.parts if part.revision_id}
    return [part.slug for part, exercise in present.items() if exercise and exercise.revision != part.revision_id]


@pages.route("/assignments/<id:assignment_id>", methods=["GET", "POST"])
def results(assignment_id: int) -> ResponseReturnValue:
    assignment = finding.taught(db(), user(), assignment_id)

    def show() -> str:
        book = exports.gradebook(db(), assignment.class_id, assignment)
        marks = book.of_assignment(assignment)
        drafts = left_drafts.last_in_time(db(), assignment, [student.id for student in book.students])
        return render_template(
            "teacher/results.html",
            school_class=assignment.school_class,
            assignment=assignment,
            book=book,
            mean=computing.mean(marks, assignment.out_of),
            bars=charts.histogram([mark.share for mark in marks if mark.share is not None], assignment.out_of),
            waiting_count=sum(mark.waits_for_teacher for mark in marks),
            piles=piles.of_assignment(book, assignment),
            with_no_work=piles.with_points_but_no_work(db(), book, assignment),
            sections=review.by_section(db(), marks),
            drafted={(draft.user_id, draft.slug) for draft in drafts},
            left_drafts=left_drafts.of_assignment(db(), site().catalogue, assignment),
            outdated_slugs=_outdated_slugs(assignment),
            unfit=site().catalogue.unfit_for_a_mark(db(), assignment.slugs, assignment) if assignment.is_marked else (),
        )

    def grade_drafts() -> ResponseReturnValue:
        student_id = id_field("student")
        student = enrolments.seen_by(db(), user(), student_id, assignment.class_id).user if student_id else None
        count = left_drafts.hand_in(db(), site().catalogue, user(), assignment, student)
        site().queue.wake()
        tell(say("Drafts sent to be graded: %(count)s.", count=count))
        return redirect(request.path)

    def settle_checkpoints() -> ResponseReturnValue:
        if field("give") not in ("all", "nothing"):
            abort(400)
        count = checkpoints.settle_all(db(), user(), assignment, answer(), with_points=field("give") == "all")
        tell(say("Checkpoints settled: %(count)s.", count=count))
        return redirect(request.path)

    return forms_page(show, grade_drafts=grade_drafts, settle_checkpoints=settle_checkpoints)


@pages.get("/assignments/<id:assignment_id>/pronote")
def pronote(assignment_id: int) -> str:
    assignment = finding.taught(db(), user(), assignment_id)
    book = exports.gradebook(db(), assignment.class_id, assignment)
    return render_template(
        "teacher/pronote.html",
        school_class=assignment.school_class,
        assignment=assignment,
        book=book,
        unlisted=enrolments.not_in_list(db(), assignment.class_id),
        column=exports.pronote_column(book.of_assignment(assignment)),
    )


def _in_largest_unit(minutes: int) -> tuple[int, str]:
    if not minutes:
        return 0, "minutes"
    unit = next(unit for unit, size in _MINUTES_IN.items() if minutes % size == 0)
    return minutes // _MINUTES_IN[unit], unit


@pages.route("/assignments/<id:assignment_id>/students/<id:student_id>", methods=["GET", "POST"])
def mark(assignment_id: int, student_id: int) -> ResponseReturnValue:
    assignment = finding.taught(db(), user(), assignment_id)
    enrolment = enrolments.seen_by(db(), user(), student_id, assignment.class_id)
    student = enrolment.user
    rights.require(not enrolment.has_left and bool(finding.within_audience(db(), assignment, [student])))

    def show() -> str:
        extension = assignment.extensions.get(student.id)
        extra_time, unit = _in_largest_unit(extension.minutes if extension else 0)
        return render_template(
            "teacher/mark.html",
            school_class=assignment.school_class,
            assignment=assignment,
            student=student,
            mark=computing.mark_of(db(), assignment, student),
            extra_time=extra_time,
            unit=unit,
            extra_attempts=extension.attempts if extension else 0,
        )

    def override() -> ResponseReturnValue:
        manual.override(db(), user(), assignment, student, field("mark"))
        return to_results(assignment)

    def extend() -> ResponseReturnValue:
        extra_time = form_values.whole(field("time") or "0", say("Extra time"), 0, 10_000)
        attempts = form_values.whole(field("attempts") or "0", say("Extra attempts"), 0, 1000)
        extension = Extension(
            user_id=student.id, minutes=extra_time * _MINUTES_IN.get(field("unit"), 1), attempts=attempts
        )
        editing.extend(db(), user(), assignment, extension, answer())
        return to_results(assignment)

    return forms_page(show, override=override, extend=extend)
