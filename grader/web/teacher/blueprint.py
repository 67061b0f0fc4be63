"""What the teacher's views share."""

import io

from flask import Blueprint, Response, request, send_file

from grader.classroom import classes, names
from grader.classroom.errors import NotFoundError
from grader.store.people import SchoolClass
from grader.web.context import db, site, user

pages = Blueprint("teacher", __name__)


@pages.before_request
def _teachers_only() -> None:
    if not user().is_teacher:
        raise NotFoundError


def taught(class_id: int | None) -> SchoolClass:
    return classes.taught(db(), user(), class_id)


def address() -> str:
    """What to write down for somebody at another computer."""
    return site().address or request.host_url.rstrip("/")


def download(content: bytes, name: str, extension: str) -> Response:
    stem = names.fold(name).replace(".", "-")
    return send_file(io.BytesIO(content), as_attachment=True, download_name=f"{stem}.{extension}")
