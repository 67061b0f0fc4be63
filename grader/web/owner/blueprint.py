"""What the views of the site's owner share."""

from flask import Blueprint

from grader.classroom import rights
from grader.web.context import user

pages = Blueprint("owner", __name__, url_prefix="/site")


@pages.before_request
def _owners_only() -> None:
    rights.require(rights.may_run_site(user()))
