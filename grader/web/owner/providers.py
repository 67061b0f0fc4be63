from flask import render_template

from grader.web.owner.blueprint import pages


@pages.get("/providers")
def providers() -> str:
    return render_template("owner/base.html", heading="", tab="providers")
