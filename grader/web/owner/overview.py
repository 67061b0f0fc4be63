from flask import render_template

from grader.web.owner.blueprint import pages


@pages.get("")
def overview() -> str:
    return render_template("owner/base.html", heading="", tab="overview")
