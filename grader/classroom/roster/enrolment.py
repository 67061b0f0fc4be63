"""Matches a list with a class, so that importing it again adds and duplicates nobody."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy.orm import Session

from grader.classroom import accounts, classes, names
from grader.classroom.roster.reading import Entry
from grader.store.columns import now
from grader.store.people import SchoolClass, User


def match(students: Sequence[User], entries: Sequence[Entry]) -> list[User | None]:
    """For each entry, the student that it is. Two entries with one name are two students."""
    by_id = {each.external_id: each for each in students if each.external_id}
    found = [by_id.pop(entry.external_id, None) for entry in entries]
    namesakes = defaultdict(list)
    for student in students:
        for key in {names.key(student.name), student.listed_as}:
            namesakes[key].append(student)
    # Known names under identifiers that are all unknown: the list comes from another system.
    other_system = not any(found) and sum(entry.key in namesakes for entry in entries) > 1
    taken = set(found)
    for index, entry in enumerate(entries):
        free = (each for each in namesakes.get(entry.key, ()) if each not in taken)
        alike = (each for each in free if other_system or not (each.external_id and entry.external_id))
        found[index] = found[index] or next(alike, None)
        taken.add(found[index])
    return found


def enrol(db: Session, school_class: SchoolClass, entries: Sequence[Entry], keys: Sequence[str]) -> list[User]:
    """Returns the newcomers, who have no password yet. `keys` are those of the names before a teacher's edits."""
    school_class.configured_at = now()
    db.flush()  # Locks the class, so that a double click imports once.
    students = classes.students(db, school_class, archived_too=True)
    as_listed = [Entry("", key, entry.external_id) for entry, key in zip(entries, keys, strict=True)]
    known = match(students, as_listed)
    classes.require_room(db, school_class, known.count(None))
    # A few names are an addition; most of the class is its order.
    sets_order = 2 * len(entries) > len(students)
    # Pronote's lists have no identifiers. Marks are pasted there by position, so no other list undoes its order.
    if any(each.external_id for each in entries) and any(each.rank is not None for each in students):
        sets_order = False
    for student in students if sets_order else ():
        student.rank = None
    added = []
    for rank, (entry, key, match_) in enumerate(zip(entries, keys, known, strict=True)):
        student = match_ or accounts.add_user(db, entry.first_name, entry.last_name, "", school_class.id)
        student.listed_as = names.key(key)
        student.external_id = names.clean(entry.external_id, required=False) or student.external_id
        if sets_order:
            student.rank = rank
        if not match_:
            added.append(student)
    db.commit()
    return added
