"""What the student's views share."""

from flask import Blueprint, url_for

from grader.classroom.work import workspace
from grader.classroom.work.workspace import Workspace, WorkspaceClosedError
from grader.web.context import db, site, user

pages = Blueprint("student", __name__)


def enter(slug: str, assignment_id: int | None) -> Workspace:
    """Open an exercise to show it: for that assignment if the user still can, or else for the likeliest."""
    try:
        return workspace.enter(db(), site().catalogue, user(), slug, assignment_id)
    except WorkspaceClosedError:
        return workspace.enter(db(), site().catalogue, user(), slug)


@pages.app_template_global()
def address_in(place: Workspace, endpoint: str = "student.exercise", **values: object) -> str:
    """Return the address of one of a workspace's pages."""
    return url_for(endpoint, slug=place.exercise.slug, assignment=place.assignment_id, **values)  # type: ignore[arg-type]
