"""New passwords for printed login slips.

Hashing a class's passwords is long, so a worker does it, and the page that shows them comes later. They must not stay
in the database. So both derive them from a seed, which comes from a key that only the teacher's login holds. The
worker's copy of the seed is erased when it is done.
"""

import hmac
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy.orm import Session

from grader.classroom.people import accounts, enrolments
from grader.store.class_tasks import ClassTask
from grader.store.database import Database
from grader.store.people import User


@dataclass(frozen=True)
class _Arguments:
    student_ids: tuple[int, ...]
    # This tells which login can read the slips.
    key_digest: str


_ARGUMENTS = TypeAdapter(_Arguments)
# For each student, the digest of the new password's hash. It tells whether that password is still theirs.
_REPORT = TypeAdapter(dict[int, str])


def arguments(students: Sequence[User], login_key: str) -> str:
    """Return the arguments of the task that gives these students new passwords."""
    student_ids = tuple(student.id for student in students)
    return _ARGUMENTS.dump_json(_Arguments(student_ids, accounts.digest(login_key))).decode()


def seed(task: ClassTask, login_key: str) -> str:
    """Return the seed of a task's passwords. The time is part of it, since an id can come again after a restore."""
    task_name = f"{task.id} {task.received_at.isoformat()}"
    return hmac.new(login_key.encode(), task_name.encode(), "sha256").hexdigest()


def _password(task_seed: str, student_id: int) -> str:
    randomness = hmac.digest(task_seed.encode(), str(student_id).encode(), "sha256")
    return accounts.easy_password(int.from_bytes(randomness))


def _students(db: Session, task: ClassTask) -> list[User]:
    """Return those of the task's students who are still in its class, in the order of the slips."""
    in_class = {student.id: student for student in enrolments.students(db, task.class_id, archived_too=True)}
    student_ids = _ARGUMENTS.validate_json(task.arguments).student_ids
    return [in_class[student_id] for student_id in student_ids if student_id in in_class]


def perform(database: Database, task: ClassTask, progress: Callable[[int, int], None]) -> str:
    """Hash the new passwords, then set them all at once. Return the task's report."""
    assert task.seed
    student_ids = _ARGUMENTS.validate_json(task.arguments).student_ids
    hashes = {}
    for done, student_id in enumerate(student_ids, 1):
        hashes[student_id] = accounts.hash_without_waiting(_password(task.seed, student_id))
        progress(done, len(student_ids))
    digests = {}
    with database.begin() as db:
        for student in _students(db, task):
            accounts.set_password(db, student, hashes[student.id])
            digests[student.id] = accounts.digest(student.password_hash)
    return _REPORT.dump_json(digests).decode()


def leave_out(task: ClassTask, student_id: int) -> None:
    """Remove every trace of one student from a task. The caller commits."""
    stored = _ARGUMENTS.validate_json(task.arguments)
    other_ids = tuple(other_id for other_id in stored.student_ids if other_id != student_id)
    task.arguments = _ARGUMENTS.dump_json(_Arguments(other_ids, stored.key_digest)).decode()
    if task.report:
        digests = _REPORT.validate_json(task.report)
        digests.pop(student_id, None)
        task.report = _REPORT.dump_json(digests).decode()


def can_read(task: ClassTask, login_key: str) -> bool:
    """Say whether this is the login that asked for the slips. No other can work out their passwords."""
    return _ARGUMENTS.validate_json(task.arguments).key_digest == accounts.digest(login_key)


@dataclass(frozen=True)
class Slips:
    """The passwords of a finished task that still work, and the students whose password has changed since."""

    issued: list[tuple[User, str]]
    changed_since: list[User]


def read(db: Session, task: ClassTask, login_key: str) -> Slips:
    digests = _REPORT.validate_json(task.report or "{}")
    task_seed = seed(task, login_key)
    slips = Slips([], [])
    for student in _students(db, task):
        if digests.get(student.id) == accounts.digest(student.password_hash):
            slips.issued.append((student, _password(task_seed, student.id)))
        else:
            slips.changed_since.append(student)
    return slips
