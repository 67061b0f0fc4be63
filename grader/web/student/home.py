"""The home page."""

from flask import render_template, request

from grader.classroom import rights
from grader.classroom.insight import agenda
from grader.classroom.insight import home as home_listing
from grader.classroom.people import classes, colleagues
from grader.web.context import db, site, user
from grader.web.student.blueprint import pages


@pages.get("/")
def home() -> str:
    if user().is_teacher:
        return render_template(
            "teacher/home.html",
            taught=classes.of_teacher(user()),
            offers=colleagues.offers_to(db(), user()),
            agenda=agenda.of_teacher(db(), user()),
        )
    return render_template(
        "home.html",
        home=home_listing.of_user(db(), site().catalogue, user(), in_full="all" in request.args),
        attended=rights.classes_attended(user()),
    )
