"""What the views of sign-on share.

They come before any login, and often from another site's form or inside its frame, where a browser sends none of our
cookies. So they have no CSRF token: a signed state or a secret in the address stands in for it.
"""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom.errors import RefusedError
from grader.i18n import GraderError
from grader.protocols.errors import ProtocolError, UnavailableError
from grader.protocols.lti import ToolAddresses
from grader.web import security
from grader.web.context import address, db

pages = Blueprint("sign_on", __name__)
security.csrf.exempt(pages)


@pages.before_request
def _let_platforms_frame() -> None:
    if request.path.startswith("/lti/"):
        security.allow_framing()


@pages.errorhandler(ProtocolError)
@pages.errorhandler(RefusedError)
def _name_the_cause(error: GraderError) -> ResponseReturnValue:
    db().rollback()
    is_unavailable = isinstance(error, UnavailableError)
    page = render_template("sign_on/refused.html", text=error.text, is_unavailable=is_unavailable)
    return page, 503 if is_unavailable else 400


def tool_addresses() -> ToolAddresses:
    return ToolAddresses(
        login=address() + url_for("sign_on.lti_login"),
        launch=address() + url_for("sign_on.lti_launch"),
        choose=address() + url_for("sign_on.lti_choose"),
        keys=address() + url_for("sign_on.lti_keys"),
        icon=address() + url_for("static", filename="icon.svg"),
    )
