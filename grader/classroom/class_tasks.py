"""Long work on a class, which a worker does in the background while the teacher's page shows how far it is."""

from collections.abc import Callable, Sequence

from sqlalchemy import case, func, select
from sqlalchemy.orm import Session

from grader.classroom import locking
from grader.classroom.errors import BusyError, RefusedError
from grader.classroom.handouts import archive
from grader.classroom.insight import similarity
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.people import classes, enrolments, slips
from grader.classroom.privacy import export
from grader.i18n import say
from grader.store.assignments import Assignment
from grader.store.class_tasks import ClassTask, TaskKind
from grader.store.database import Database
from grader.store.people import Enrolment, Role, SchoolClass, User
from grader.store.work import State

# These are for all the classes of one owner together. A finished task is kept for an hour or two.
MAX_WAITING = 20
MAX_KEPT = 1000
MAX_KEPT_ZIPS = 100

_ZIPS = (TaskKind.DATA, TaskKind.PAPERS)


def _require_room(db: Session, class_id: int, kind: TaskKind) -> None:
    """Zips are counted apart, so that they never keep a student from getting a new password."""
    owners = select(Enrolment.user_id).filter_by(class_id=class_id, role=Role.OWNER)
    class_ids = select(Enrolment.class_id).where(Enrolment.user_id.in_(owners), Enrolment.role == Role.OWNER)
    is_alike = ClassTask.kind.in_(_ZIPS) if kind in _ZIPS else ClassTask.kind.not_in(_ZIPS)
    counts = select(func.count(), func.count(case((ClassTask.state == State.PENDING, 1))))
    kept, waiting = db.execute(counts.where(ClassTask.class_id.in_(class_ids), is_alike)).one()
    if waiting >= MAX_WAITING:
        text = say("%(most)s tasks are already waiting for your classes. Try again when they end.", most=MAX_WAITING)
        raise BusyError(text)
    most_kept = MAX_KEPT_ZIPS if kind in _ZIPS else MAX_KEPT
    if kept >= most_kept:
        text = say("Your classes have asked for %(most)s such tasks lately. Try again in two hours.", most=most_kept)
        raise RefusedError(text)


def _ask(db: Session, class_id: int, kind: TaskKind, arguments: str, reusable: Sequence[State]) -> ClassTask:
    """Add a task, unless the same one is there in one of the `reusable` states. The caller commits."""
    locking.lock_class(db, class_id)  # So a double click finds the first click's task.
    same = select(ClassTask).filter_by(class_id=class_id, kind=kind, arguments=arguments)
    task = db.scalar(same.where(ClassTask.state.in_(reusable)).limit(1))
    if not task:
        _require_room(db, class_id, kind)
        task = ClassTask(class_id=class_id, kind=kind, arguments=arguments)
        db.add(task)
        db.flush()
    return task


def ask_slips(db: Session, school_class: SchoolClass, students: Sequence[User], login_key: str) -> ClassTask:
    """Ask for new passwords for these students, which only the login that holds `login_key` will be able to read."""
    task = _ask(db, school_class.id, TaskKind.SLIPS, slips.arguments(students, login_key), [State.PENDING])
    if task.seed is None:
        task.seed = slips.seed(task, login_key)
    db.commit()
    return task


def ask_similarity(db: Session, assignment: Assignment, slug: str, submission_ids: Sequence[int]) -> ClassTask:
    """Ask which of these submissions are alike. The answer is reused for as long as they are the same ones."""
    arguments = similarity.arguments(assignment, slug, submission_ids)
    task = _ask(db, assignment.class_id, TaskKind.SIMILARITY, arguments, [State.PENDING, State.DONE])
    db.commit()
    return task


def ask_data(db: Session, school_class: SchoolClass) -> ClassTask:
    """Ask for a zip of all that is stored about a class's students."""
    task = _ask(db, school_class.id, TaskKind.DATA, "{}", [State.PENDING])
    db.commit()
    return task


def ask_papers(db: Session, assignment: Assignment, language: str) -> ClassTask:
    """Ask for a zip of every student's work in an assignment."""
    task = _ask(db, assignment.class_id, TaskKind.PAPERS, archive.arguments(assignment, language), [State.PENDING])
    db.commit()
    return task


def taught(db: Session, teacher: User, task_id: int) -> ClassTask:
    """Return a task of one of this teacher's classes, or raise NotFoundError."""
    return classes.taught_row(db, teacher, ClassTask, task_id)


def perform(
    database: Database, catalogue: Catalogue, task: ClassTask, progress: Callable[[int, int], None]
) -> tuple[str, bytes]:
    """Do a task, calling `progress` with the steps done and their total. Return its report and its zip, if any."""
    if task.kind is TaskKind.SLIPS:
        return slips.perform(database, task, progress), b""
    if task.kind is TaskKind.SIMILARITY:
        return similarity.perform(database, catalogue, task, progress), b""
    if task.kind is TaskKind.PAPERS:
        return "{}", archive.perform(database, catalogue, task, progress)
    with database() as db:
        students = [enrolment.user for enrolment in enrolments.of_class(db, task.class_id)]

        def between_students(done: int, total: int) -> None:
            db.commit()  # This gives the connection back, since `progress` needs one.
            progress(done, total)

        return "{}", export.as_zip(db, students, [task.class_id], between_students)
