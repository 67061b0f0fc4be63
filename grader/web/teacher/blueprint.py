"""What the teacher's views share."""

import io

from flask import Blueprint, Response, request, send_file

from grader.classroom import names, rights
from grader.classroom.errors import RefusedError
from grader.classroom.people import classes
from grader.i18n import say
from grader.store.people import SchoolClass
from grader.web.context import db, user

pages = Blueprint("teacher", __name__)


@pages.before_request
def _teachers_only() -> None:
    rights.require(rights.may_use_teachers_pages(user()))


def taught(class_id: int) -> SchoolClass:
    """Return one of this teacher's classes, or answer 404."""
    return classes.taught(db(), user(), class_id)


def uploads(field_name: str) -> list[tuple[str, bytes]]:
    """Return the name and the content of each file that was chosen in a field. There must be one at least."""
    files = [(upload.filename, upload.read()) for upload in request.files.getlist(field_name) if upload.filename]
    if not files:
        raise RefusedError(say("Choose a file first."))
    return files


def download(content: bytes, name: str, extension: str) -> Response:
    stem = names.fold(name).replace(".", "-")
    return send_file(io.BytesIO(content), as_attachment=True, download_name=f"{stem}.{extension}")
