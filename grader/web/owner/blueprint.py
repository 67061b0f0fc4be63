"""What the views of the site's owner share."""

from flask import Blueprint

from grader.classroom import rights
from grader.classroom.errors import RefusedError
from grader.protocols import addresses
from grader.protocols.errors import ProtocolError
from grader.web.context import user

pages = Blueprint("owner", __name__, url_prefix="/site")


@pages.before_request
def _owners_only() -> None:
    rights.require(rights.may_run_site(user()))


def typed_address(typed: str) -> str:
    """Return the address of another system, or refuse the form."""
    try:
        return addresses.checked(typed.strip())
    except ProtocolError as error:
        raise RefusedError(error.text) from error
