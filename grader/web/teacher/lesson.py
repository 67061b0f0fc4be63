"""The live board."""

from flask import render_template, request

from grader.classroom.assignments import finding
from grader.classroom.insight import board
from grader.classroom.people import enrolments
from grader.web.context import db, titles
from grader.web.teacher.blueprint import pages, taught


@pages.get("/classes/<id:class_id>/live")
def live(class_id: int) -> str:
    school_class = taught(class_id)
    students = enrolments.students(db(), class_id)
    assigned = finding.of_class(db(), class_id)
    offered = titles()
    topic = board.topic(db(), class_id, students, assigned, list(offered), request.args.get("on", ""))
    is_anonymous = "anonymous" in request.args
    return render_template(
        "teacher/live.html",
        school_class=school_class,
        assigned=assigned[::-1],
        offered=offered,
        topic=topic,
        board=board.of_topic(db(), topic, students, is_projected=is_anonymous),
        anonymous=is_anonymous,
    )
