"""What teachers write on a submission, for its author."""

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.classroom import form_values, locking, rights
from grader.classroom.errors import RefusedError
from grader.classroom.work import workspace
from grader.exercise.paper import MAIN, Paper
from grader.i18n import say
from grader.store.people import User
from grader.store.work import Comment, Submission

MAX_COMMENT = 4000
MAX_COMMENTS = 200


def add(db: Session, teacher: User, submission: Submission, typed_line: str, text: str, file: str = "") -> None:
    """Add a comment, perhaps on a line. In a paper of several files, that is a line of `file`."""
    if not 0 < len(text.strip()) <= MAX_COMMENT:
        raise RefusedError(say("A comment has from 1 to %(most)s characters.", most=MAX_COMMENT))
    paper = Paper.unpacked(submission.code)
    file = file or MAIN
    if file not in paper.files:
        raise RefusedError(say("This submission has no such file. Choose one from the list."))
    line = None
    if typed_line.strip():
        last_line = paper.files[file].removesuffix("\n").count("\n") + 1
        line = form_values.whole(typed_line, say("Line"), 1, last_line)
    named_file = file if line and paper.has_several_files else ""
    locking.lock_user(db, submission.user_id)
    if db.execute(select(func.count()).where(Comment.submission_id == submission.id)).scalar_one() >= MAX_COMMENTS:
        raise RefusedError(say("A submission may have %(most)s comments. Remove one first.", most=MAX_COMMENTS))
    db.add(Comment(submission_id=submission.id, author=teacher.name, line=line, file=named_file, text=text.strip()))
    db.commit()


def _of_submission(db: Session, submission: Submission) -> list[Comment]:
    return list(db.scalars(select(Comment).filter_by(submission_id=submission.id).order_by(Comment.id)))


def remove(db: Session, submission: Submission, comment_id: int | None) -> None:
    for comment in _of_submission(db, submission):
        if comment.id == comment_id:
            db.delete(comment)
    db.commit()


def read(db: Session, reader: User, submission: Submission) -> list[Comment]:
    """Return a submission's comments. If the reader is its author, they are no longer new."""
    if workspace.is_held(reader, submission):
        return []
    comments = _of_submission(db, submission)
    if reader.id == submission.user_id:
        for comment in comments:
            comment.is_read = True
        db.commit()
    return comments


def can_reach_author(db: Session, submission: Submission) -> bool:
    """Say whether a submission's author can read it now, and so its comments."""
    author = submission.user
    situation = workspace.situation_of(db, author, submission.slug)
    is_in_sight = rights.may_see_own_work(situation, submission) and not workspace.is_held(author, submission)
    return rights.may_log_in(author) and is_in_sight


def commented(db: Session, user: User) -> dict[Submission, bool]:
    """Return a user's submissions that have comments, the latest first, and whether each has an unread one."""
    query = select(Submission, Comment.is_read).join(Comment).where(Submission.user_id == user.id)
    has_unread: dict[Submission, bool] = {}
    for submission, is_read in db.execute(query.order_by(Comment.id.desc())):
        has_unread[submission] = has_unread.get(submission, False) or not is_read
    return {submission: is_new for submission, is_new in has_unread.items() if not workspace.is_held(user, submission)}
