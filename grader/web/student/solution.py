"""The page of an exercise's solution and remarks."""

from flask import render_template

from grader.classroom import rights
from grader.classroom.insight import home
from grader.classroom.insight.next_work import Step
from grader.exercise import markup
from grader.web.context import db, language, site, user
from grader.web.forms import id_argument
from grader.web.student.blueprint import enter, pages


@pages.get("/exercises/<slug>/solution")
def solution(slug: str) -> str:
    place = enter(slug, id_argument("assignment"))
    rights.require(place.shows_solution or place.shows_remarks)
    shown = place.exercise
    return render_template(
        "solution.html",
        place=place,
        exercise=shown,
        solution=shown.solution if place.shows_solution and shown.has_code else "",
        remarks=markup.render(shown.remarks(language()), shown.files) if place.shows_remarks else "",
        following=home.step_after(db(), site().catalogue, user(), Step(slug, place.assignment)),
    )
