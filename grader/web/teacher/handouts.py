"""Every student's work in an assignment, as one zip or as pages to print."""

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import class_tasks
from grader.classroom.assignments import finding
from grader.classroom.handouts import collecting
from grader.web.context import db, language, user
from grader.web.forms import id_argument
from grader.web.teacher import tasks
from grader.web.teacher.blueprint import pages

# A larger class is printed in several goes, so that no page is long to make or to lay out.
STUDENTS_A_PRINTOUT = 40


@pages.get("/assignments/<id:assignment_id>/papers.zip")
def papers_zip(assignment_id: int) -> ResponseReturnValue:
    task = class_tasks.ask_papers(db(), finding.taught(db(), user(), assignment_id), language())
    is_done = tasks.wait_a_moment(task)
    return redirect(url_for("teacher.task_zip" if is_done else "teacher.task", task_id=task.id))


@pages.get("/assignments/<id:assignment_id>/papers")
def printed_papers(assignment_id: int) -> str:
    assignment = finding.taught(db(), user(), assignment_id)
    students = collecting.students_of(db(), assignment)
    starts = range(0, len(students), STUDENTS_A_PRINTOUT)
    printouts = [students[start : start + STUDENTS_A_PRINTOUT] for start in starts] or [[]]
    number = min(id_argument("printout") or 1, len(printouts))
    return render_template(
        "handouts/printed.html",
        school_class=assignment.school_class,
        assignment=assignment,
        students=students,
        printouts=printouts,
        printout_number=number,
        works=collecting.of_students(db(), assignment, printouts[number - 1]),
    )
