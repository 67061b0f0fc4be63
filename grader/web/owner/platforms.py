from flask import render_template

from grader.web.owner.blueprint import pages


@pages.get("/platforms")
def platforms() -> str:
    return render_template("owner/base.html", heading="", tab="platforms")
