"""What is in a student's editor, kept on the server with its earlier versions."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, undefer

from grader.classroom import locking, rights, versions
from grader.classroom.assignments.terms import Terms
from grader.classroom.errors import RefusedError
from grader.classroom.versions import Edit, Saved
from grader.classroom.work.workspace import Workspace
from grader.grading.source import MAX_SOURCE
from grader.i18n import say
from grader.sandbox.values import printable
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.drafts import Draft, Timing
from grader.store.people import User

# This is more than can be submitted, so that a paste too many does not stop the saving.
MAX_DRAFT = 2 * MAX_SOURCE

_NEWEST_FIRST = select(Draft).filter_by(user_id=bindparam("user"), slug=bindparam("slug")).order_by(Draft.id.desc())
_WITH_CODE = _NEWEST_FIRST.options(undefer(Draft.code))


def fingerprint(code: str) -> str:
    return versions.fingerprint([printable(code).encode()])


def of_workspace(db: Session, workspace: Workspace) -> list[Draft]:
    """Return the versions that a page may show, newest first."""
    situation = workspace.situation
    drafts = db.scalars(_WITH_CODE, {"user": workspace.user.id, "slug": situation.slug})
    visible = [draft for draft in drafts if rights.may_see_own_work(situation, draft)]
    if situation.sealing:
        return [draft for draft in visible if draft.assignment_id == workspace.assignment_id]
    return visible


def opening_text(workspace: Workspace, drafts: Sequence[Draft]) -> str:
    """Return what the editor opens with: this workspace's draft, or the last one made elsewhere, or the starter."""
    own_drafts = [draft for draft in drafts if draft.assignment_id == workspace.assignment_id]
    draft = versions.current(own_drafts) or versions.current(drafts)
    return draft.code if draft else workspace.exercise.starter


@dataclass(frozen=True)
class Target:
    """Which draft a text is for."""

    user: User
    slug: str
    assignment: Assignment | None
    # The page told its user that the work was closed. Its text stays out of the work, even if that is reopened.
    was_closed: bool = False

    def timing(self, instant: datetime) -> Timing:
        if not self.assignment:
            return Timing.ON_TIME
        return Timing.CLOSED if self.was_closed else Terms(self.assignment, self.user.id).timing(instant)


def _target_of(workspace: Workspace) -> Target:
    return Target(workspace.user, workspace.situation.slug, workspace.assignment)


def put(db: Session, target: Target, code: str, edit: Edit, instant: datetime) -> Saved:
    """Save a text in a draft. The caller has locked its user, and commits."""
    user, slug, assignment = target.user, target.slug, target.assignment
    if len(code) > MAX_DRAFT:
        raise RefusedError(say("A program may have %(most)s characters at most.", most=MAX_SOURCE))
    assignment_id = assignment.id if assignment else None
    timing = target.timing(instant)
    stored = db.scalars(_NEWEST_FIRST, {"user": user.id, "slug": slug})
    drafts = [draft for draft in stored if draft.assignment_id == assignment_id]
    if assignment and assignment.is_marked and timing is not Timing.CLOSED:  # It may have been reopened.
        drafts = [draft for draft in drafts if draft.timing is not Timing.CLOSED]
    # The draft stays as the deadline found it, and as the close did, whatever is typed later.
    last_of_each_timing = [versions.current(draft for draft in drafts if draft.timing is other) for other in Timing]
    frozen = [draft for draft in last_of_each_timing if draft and draft.timing is not timing]
    frozen += [draft for draft in drafts[:1] if draft.timing is not timing]
    new = Draft(
        user_id=user.id,
        slug=slug,
        assignment_id=assignment_id,
        timing=timing,
        is_settled=timing is Timing.CLOSED,
        code=code,
        size=len(code),
        fingerprint=fingerprint(code),
        saved_at=instant,
    )
    return versions.save(db, drafts, new, edit, frozen)


def put_in(db: Session, workspace: Workspace, code: str, edit: Edit) -> Saved:
    """Do the same as `put`, in a workspace."""
    return put(db, _target_of(workspace), code, edit, workspace.situation.instant)


def save(db: Session, target: Target, code: str, edit: Edit, instant: datetime) -> Saved:
    """Save what a page sends as it is typed. This needs no right to the exercise, since it shows nothing."""
    locking.lock_user(db, target.user.id)
    saved = put(db, target, code, edit, instant)
    db.commit()
    return saved


def save_in(db: Session, workspace: Workspace, code: str, edit: Edit) -> Saved:
    """Do the same as `save`, in a workspace."""
    return save(db, _target_of(workspace), code, edit, workspace.situation.instant)


def replace(db: Session, workspace: Workspace, on_screen: str, edit: Edit, replacement: str) -> Saved:
    """Make `replacement` the draft, after keeping the text that it takes the place of."""
    locking.lock_user(db, workspace.user.id)
    put_in(db, workspace, on_screen, edit)
    saved = put(db, _target_of(workspace), replacement, Edit(), now())
    db.commit()
    return saved
