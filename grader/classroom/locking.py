"""Makes two requests about the same thing take turns. A lock lasts until the transaction ends.

Each is an update that changes nothing, since that locks on SQLite as well as on PostgreSQL.
"""

from collections.abc import Iterable

from sqlalchemy import bindparam, update
from sqlalchemy.orm import Session

from grader.store.people import SchoolClass, User

_TOUCH_USER = update(User).where(User.id == bindparam("user")).values(active_at=User.active_at)
_TOUCH_CLASS = update(SchoolClass).where(SchoolClass.id == bindparam("class")).values(name=SchoolClass.name)


def lock_user(db: Session, user_id: int) -> None:
    db.connection().execute(_TOUCH_USER, {"user": user_id})


def lock_class(db: Session, class_id: int) -> None:
    db.connection().execute(_TOUCH_CLASS, {"class": class_id})


def lock_classes(db: Session, class_ids: Iterable[int]) -> None:
    """Lock several classes. Every request takes them in the same order, so that two never wait for each other."""
    for class_id in sorted(set(class_ids)):
        lock_class(db, class_id)
