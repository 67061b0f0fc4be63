"""Enrols the rows of a class list, as the teacher has confirmed them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy.orm import Session

from grader.classroom import locking, names, rights
from grader.classroom.errors import RefusedError
from grader.classroom.people import accounts, enrolments
from grader.classroom.roster import matching
from grader.classroom.roster.matching import Candidate
from grader.classroom.roster.reading import Entry
from grader.i18n import say
from grader.store.columns import now
from grader.store.people import Enrolment, SchoolClass, User


@dataclass(frozen=True)
class Row:
    """One row of the preview."""

    # The row as the file has it, and with the teacher's corrections.
    original: Entry
    entry: Entry
    # The username of the account that it is linked to. It is empty for a new account.
    username: str

    @cached_property
    def listed_as(self) -> str:
        return self.original.key


def _linked_candidates(rows: Sequence[Row], candidates: Sequence[Candidate]) -> list[Candidate | None]:
    by_username = {candidate.student.username: candidate for candidate in candidates}
    for username, count in Counter(row.username for row in rows if row.username).items():
        if username not in by_username:
            raise RefusedError(say("None of your students has the username `%(username)s`.", username=username))
        if count > 1:
            raise RefusedError(say("Several rows are linked to `%(username)s`. Keep one.", username=username))
    return [by_username.get(row.username) for row in rows]


def _link_to_latecomers(rows: Sequence[Row], linked: list[Candidate | None], latecomers: list[Candidate]) -> None:
    """Link new rows to the accounts that were made under their name since the preview, as from a second tab."""
    free = [candidate for candidate in latecomers if candidate not in linked]
    for index, row in enumerate(rows):
        if not linked[index]:
            linked[index] = next((candidate for candidate in free if row.listed_as in candidate.keys), None)
            free = [candidate for candidate in free if candidate is not linked[index]]


def _sets_order(rows: Sequence[Row], candidates: Sequence[Candidate]) -> bool:
    """Say whether this list gives the class its order.

    Marks are pasted into Pronote by position. Its lists have no identifiers, so no list that has some undoes an order.
    """
    has_order = any(candidate.is_in_class and candidate.enrolment.rank is not None for candidate in candidates)
    has_identifiers = any(row.entry.identities for row in rows)
    return matching.is_whole_class(len(rows), candidates) and not (has_order and has_identifiers)


def _update(row: Row, known: Candidate, class_id: int) -> Enrolment:
    """Bring a known student up to date. A name stays until the list or the teacher changes it."""
    student = known.student
    if row.entry != row.original or row.listed_as not in known.keys:
        student.first_name = names.clean(row.entry.first_name)
        student.last_name = names.clean(row.entry.last_name, required=False)
    return known.enrolment if known.is_in_class else enrolments.put_in_class(student, class_id)


@dataclass(frozen=True)
class Enrolled:
    """What came of a list."""

    # These are the new accounts, which have no password yet.
    newcomers: list[User]
    # The students by what the list has in its column of classes or groups.
    by_group: dict[str, list[User]]
    # The teacher may not change these accounts, which keep their names and identifiers.
    unchanged: list[User]


def enrol(db: Session, teacher: User, school_class: SchoolClass, rows: Sequence[Row], newest_seen: int) -> Enrolled:
    """Enrol the rows. `newest_seen` is the preview's `matching.newest_account`."""
    locking.lock_class(db, school_class.id)
    db.expire_all()
    school_class.configured_at = now()
    candidates = matching.candidates(db, teacher, school_class.id)
    linked = _linked_candidates(rows, candidates)
    _link_to_latecomers(
        rows, linked, [known for known in candidates if known.is_in_class and known.student.id > newest_seen]
    )
    sets_order = _sets_order(rows, candidates)
    if sets_order:
        for known in candidates:
            if known.is_in_class:
                known.enrolment.rank = None
    newcomers = []
    unchanged = []
    by_group: dict[str, list[User]] = {}
    for rank, (row, match) in enumerate(zip(rows, linked, strict=True)):
        if match and match.enrolment.has_left:  # The account is now another class's to look after.
            continue
        is_changeable = not match or rights.may_change_account(teacher, match.student)
        if match and not is_changeable:
            if not match.is_in_class:
                raise RefusedError(accounts.not_yours_to_change(match.student))
            enrolment = match.enrolment
            unchanged.append(match.student)
        elif match:
            enrolment = _update(row, match, school_class.id)
        else:
            newcomers.append(enrolments.add_student(db, school_class.id, row.entry.first_name, row.entry.last_name, ""))
            enrolment = newcomers[-1].enrolments[0]
        if row.entry.group:
            by_group.setdefault(row.entry.group, []).append(enrolment.user)
        enrolment.listed_as = row.listed_as
        if sets_order:
            enrolment.rank = rank
        for kind, value in row.entry.identities.items():
            if is_changeable:
                accounts.set_identity(enrolment.user, kind, value)
    enrolments.require_room(db, school_class.id)
    db.commit()
    return Enrolled(newcomers, by_group, unchanged)
