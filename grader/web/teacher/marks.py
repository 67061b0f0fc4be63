"""The gradebook, an assignment's results, and their ways out."""

from collections.abc import Sequence

from flask import Response, render_template, request

from grader.classroom import assignments, classes, drafts, exports, marklog, marks, review
from grader.classroom.exports import Gradebook
from grader.store.assignments import Assignment
from grader.store.people import SchoolClass
from grader.web import charts
from grader.web.context import db, language, user
from grader.web.teacher.blueprint import download, pages, taught

_FORMATS = {"xlsx": (exports.xlsx, "xlsx"), "excel": (exports.french_csv, "csv"), "moodle": (exports.moodle_csv, "csv")}


def book(school_class: SchoolClass, assigned: Sequence[Assignment]) -> Gradebook:
    students = classes.students(db(), school_class)
    return Gradebook(assigned, students, marks.table(db(), assigned, students))


@pages.get("/classes/<id:class_id>/marks")
def gradebook(class_id: int) -> str:
    school_class = taught(class_id)
    whole = book(school_class, assignments.of_class(db(), class_id))
    return render_template("teacher/gradebook.html", school_class=school_class, book=whole, mean=marks.mean)


@pages.get("/classes/<id:class_id>/marks/<any(xlsx, excel, moodle):target>")
def export(class_id: int, target: str) -> Response:
    school_class, (write, extension) = taught(class_id), _FORMATS[target]
    only = request.args.get("assignment", type=int)
    assigned = [each for each in assignments.of_class(db(), class_id) if only in (None, each.id)]
    name = " ".join([school_class.name, *(each.title for each in assigned if only), "moodle" * (target == "moodle")])
    return download(write(book(school_class, assigned), language()), name, extension)


@pages.get("/classes/<id:class_id>/log")
def mark_log(class_id: int) -> str:
    school_class = taught(class_id)
    return render_template("teacher/log.html", school_class=school_class, changes=marklog.of_class(db(), school_class))


@pages.get("/assignments/<id:assignment_id>")
def results(assignment_id: int) -> str:
    assignment = assignments.taught(db(), user(), assignment_id)
    whole = book(assignment.school_class, [assignment])
    found = whole.of_assignment(assignment)
    return render_template(
        "teacher/results.html",
        school_class=assignment.school_class,
        assignment=assignment,
        book=whole,
        mean=marks.mean(found, assignment.out_of),
        bars=charts.histogram([each.share for each in found if each.share is not None], assignment.out_of),
        sections=review.by_section(review.kept(db(), found)),
        drafted=drafts.left(db(), assignment),
    )


@pages.get("/assignments/<id:assignment_id>/pronote")
def pronote(assignment_id: int) -> str:
    assignment = assignments.taught(db(), user(), assignment_id)
    whole = book(assignment.school_class, [assignment])
    return render_template(
        "teacher/pronote.html",
        school_class=assignment.school_class,
        assignment=assignment,
        book=whole,
        column=exports.pronote_column(whole.of_assignment(assignment)),
    )
