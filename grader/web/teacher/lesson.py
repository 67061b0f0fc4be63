"""The live board."""

from flask import render_template, request

from grader.classroom import assignments, classes, lesson
from grader.web.context import db, titles
from grader.web.teacher.blueprint import pages, taught


@pages.get("/classes/<id:class_id>/live")
def live(class_id: int) -> str:
    school_class = taught(class_id)
    students, assigned = classes.students(db(), school_class), assignments.of_class(db(), class_id)
    offered = titles()
    topic = lesson.topic(db(), students, assigned, list(offered), request.args.get("on", ""))
    return render_template(
        "teacher/live.html",
        school_class=school_class,
        assigned=assigned[::-1],
        offered=offered,
        topic=topic,
        board=lesson.board(db(), students, topic.slugs, topic.since),
        anonymous="anonymous" in request.args,
    )
