"""How long things are kept, and the purge that removes them after that."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from grader.classroom import rights
from grader.classroom.errors import RefusedError
from grader.classroom.people import enrolments, logins
from grader.classroom.privacy import erasure
from grader.classroom.sign_on import arrivals
from grader.i18n import say
from grader.store import database
from grader.store.assignments import Assignment
from grader.store.calls import Answer, Call
from grader.store.class_tasks import ClassTask
from grader.store.columns import now
from grader.store.consoles import Console
from grader.store.credentials import Invitation, Login, SentForm
from grader.store.people import Enrolment, Role, SchoolClass, User
from grader.store.platforms import RegistrationLink
from grader.store.sign_on import Arrival

RETENTIONS = (6, 12, 24, 36)
# Each of these is kept at least so long. The next purge removes it.
TASK_LIFE = timedelta(hours=1)
SENT_FORM_LIFE = timedelta(days=1)
CONSOLE_LIFE = timedelta(days=1)
CALL_LIFE = timedelta(days=1)
UPGRADE_BACKUP_LIFE = timedelta(days=30)
_MONTH = timedelta(days=30.5)


def configure(db: Session, owner: User, school_class: SchoolClass, typed_months: str) -> None:
    """Choose after how many months an unused class is erased. With nothing typed, it never is."""
    rights.require(rights.may_govern(owner, school_class.id))
    if typed_months not in ("", *map(str, RETENTIONS)):
        raise RefusedError(say("Choose a duration from the list."))
    school_class.retention_months = int(typed_months) if typed_months else None
    school_class.configured_at = now()
    db.commit()


def erased_at(db: Session, school_class: SchoolClass) -> datetime | None:
    """Return when a class will be erased: counted from its last sign of life, and from the choice of a retention."""
    if not school_class.retention_months:
        return None
    last_seen = select(func.max(func.coalesce(User.active_at, User.created_at))).join(Enrolment)
    last_seen = last_seen.where(
        Enrolment.class_id == school_class.id, Enrolment.role == Role.STUDENT, ~Enrolment.has_left
    )
    last_opening = select(func.max(Assignment.opens_at)).where(Assignment.class_id == school_class.id)
    signs_of_life = (school_class.configured_at, db.scalar(last_seen), db.scalar(last_opening))
    return max(filter(None, signs_of_life)) + school_class.retention_months * _MONTH


def _purge_class(db: Session, school_class: SchoolClass) -> int:
    end = erased_at(db, school_class)
    if not end or not school_class.retention_months:
        return 0
    if end <= now():
        erasure.erase_class(db, school_class)
        return 1
    oldest_kept = now() - school_class.retention_months * _MONTH
    due = [
        enrolment
        for enrolment in enrolments.of_class(db, school_class.id)
        if enrolment.archived_at and max(enrolment.archived_at, school_class.configured_at) <= oldest_kept
    ]
    for enrolment in due:
        erasure.erase_enrolment(db, enrolment)
    return len(due)


def purge(db: Session) -> int:
    """Remove all that has been kept long enough. Return how many classes and archived students were erased."""
    db.execute(delete(Invitation).where(Invitation.expires_at < now()))
    db.execute(delete(RegistrationLink).where(RegistrationLink.expires_at < now()))
    db.execute(delete(Arrival).where(Arrival.arrived_at < now() - 2 * arrivals.LIFE))
    db.execute(delete(Login).where(Login.started_at < now() - logins.SAVING_LIFE))
    db.execute(delete(SentForm).where(SentForm.sent_at < now() - SENT_FORM_LIFE))
    db.execute(delete(Console).where(Console.received_at < now() - CONSOLE_LIFE))
    # A call that had a checkpoint validated stays with its student's work, since free practice has no other record.
    db.execute(delete(Call).where(Call.ends_at < now() - CALL_LIFE, Call.answer.is_distinct_from(Answer.VALIDATED)))
    db.execute(delete(ClassTask).where(ClassTask.received_at < now() - TASK_LIFE, ClassTask.due_at.is_(None)))
    db.commit()
    for backup in database.upgrade_backups(db.get_bind().engine):  # It holds students who may have been erased since.
        if datetime.fromtimestamp(backup.stat().st_mtime, UTC) < now() - UPGRADE_BACKUP_LIFE:
            backup.unlink()
    return sum(_purge_class(db, school_class) for school_class in db.scalars(select(SchoolClass)).all())
