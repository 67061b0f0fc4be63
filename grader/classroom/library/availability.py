"""The exercises that need scientific packages which this server's sandbox cannot offer, and the work sent to them."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom.library.catalogue import Catalogue
from grader.classroom.marks import regrades
from grader.sandbox.protocol import Sandbox
from grader.sandbox.runtimes import Runtime
from grader.store.assignments import Assignment
from grader.store.work import State, Submission

# A stored fault holds these words when it comes from `packages.require_offered`.
_WORDS_OF_THE_FAULT = "packages that this server cannot offer"


def has_science(sandbox: Sandbox) -> bool:
    return Runtime.SCIENCE in sandbox.runtimes


def unavailable(
    db: Session, catalogue: Catalogue, sandbox: Sandbox, slugs: Collection[str], work: Assignment | None = None
) -> set[str]:
    """Return those of these exercises that the sandbox cannot grade, as they are now or as `work` has pinned them."""
    if has_science(sandbox):
        return set()
    return {slug for slug, traits in catalogue.traits(db, slugs, work).items() if traits.needs_science}


def queue_what_waited(db: Session, catalogue: Catalogue, sandbox: Sandbox) -> None:
    """Queue again the submissions that were not graded for want of the packages, if the sandbox now has them."""
    if has_science(sandbox):
        waited = select(Submission).where(
            Submission.state == State.BROKEN, Submission.fault.contains(_WORDS_OF_THE_FAULT)
        )
        for submission in db.scalars(waited.order_by(Submission.id)).all():
            regrades.retry(db, catalogue, None, submission)
