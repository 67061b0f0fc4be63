"""What teachers write on a submission, for its author."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import typed
from grader.classroom.errors import RefusedError
from grader.i18n import say
from grader.store.people import User
from grader.store.work import Comment, Submission

MAX_COMMENT = 4000


def add(db: Session, teacher: User, submission: Submission, line: str, text: str) -> None:
    if not 0 < len(text.strip()) <= MAX_COMMENT:
        raise RefusedError(say("A comment has from 1 to %(most)s characters.", most=MAX_COMMENT))
    last = submission.code.removesuffix("\n").count("\n") + 1
    number = typed.whole(line, say("Line"), 1, last) if line.strip() else None
    db.add(Comment(submission_id=submission.id, author=teacher.name, line=number, text=text.strip()))
    db.commit()


def remove(db: Session, submission: Submission, comment_id: str) -> None:
    for comment in db.scalars(select(Comment).filter_by(submission_id=submission.id)).all():
        if str(comment.id) == comment_id:
            db.delete(comment)
    db.commit()


def read(db: Session, reader: User, submission: Submission) -> list[Comment]:
    found = list(db.scalars(select(Comment).filter_by(submission_id=submission.id).order_by(Comment.id)))
    if reader.id == submission.user_id:
        for comment in found:
            comment.is_read = True
        db.commit()
    return found


def commented(db: Session, user: User) -> dict[Submission, bool]:
    """Newest first, and whether each has a comment that is still unread."""
    theirs = select(Submission, Comment.is_read).join(Comment).where(Submission.user_id == user.id)
    found: dict[Submission, bool] = {}
    for submission, is_read in db.execute(theirs.order_by(Comment.id.desc())):
        found[submission] = found.get(submission, False) or not is_read
    return found
