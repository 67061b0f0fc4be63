"""The home page."""

from flask import render_template, request

from grader.classroom import rights
from grader.classroom.insight import home as home_listing
from grader.classroom.people import classes, colleagues
from grader.web.context import db, site, user
from grader.web.student.blueprint import pages


@pages.get("/")
def home() -> str:
    return render_template(
        "home.html",
        home=home_listing.of_user(db(), site().catalogue, user(), in_full="all" in request.args),
        taught=classes.of_teacher(user()),
        attended=rights.classes_attended(user()),
        offers=colleagues.offers_to(db(), user()),
    )
