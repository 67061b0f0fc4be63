"""Gives the hand marks of one account to another, when the two are merged."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.i18n import Text, say
from grader.store.hand_marks import CHECKPOINT, HandMark
from grader.store.people import User


def _key(mark: HandMark) -> tuple[int, str, str, str]:
    return mark.assignment_id, mark.slug, mark.question, mark.answer_fingerprint


def _standing(mark: HandMark) -> tuple[bool, bool]:
    """A validated checkpoint outranks one that is not, and any marking outranks a lone comment."""
    return mark.answer_fingerprint == CHECKPOINT and mark.has_all_points, mark.is_decided


def _marking(mark: HandMark) -> object:
    return mark.has_all_points, mark.ticked_numbers, mark.typed_points


def hand_over(db: Session, giver: User, taker: User) -> list[Text]:
    """Move the hand marks. Where both have one for the same answer, keep one and both comments. Return the warnings."""
    own_marks = {_key(mark): mark for mark in db.scalars(select(HandMark).filter_by(user_id=taker.id))}
    has_lost_a_marking = False
    for theirs in db.scalars(select(HandMark).filter_by(user_id=giver.id)).all():
        stays = theirs
        if ours := own_marks.get(_key(theirs)):
            stays, goes = (theirs, ours) if _standing(theirs) > _standing(ours) else (ours, theirs)
            has_lost_a_marking |= _standing(goes) == _standing(stays) and _marking(goes) != _marking(stays)
            stays.comment = "\n".join(dict.fromkeys(filter(None, (stays.comment, goes.comment))))
            db.delete(goes)
            db.flush()
        stays.user_id = taker.id
    db.flush()
    if not has_lost_a_marking:
        return []
    return [
        say("Where one answer was marked differently in each account, that of `%(kept)s` stays.", kept=taker.username)
    ]
