"""Names in a zip that every system can unpack, and that stay inside their folder."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from grader.classroom import names
from grader.store.people import User

_MAX_LENGTH = 60
_UNSAFE = re.compile(r"[^\w .~-]")
# Windows takes these for devices, whatever follows a dot.
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def safe(name: str) -> str:
    """Return the name of one file or folder, with `_` in place of whatever some system would refuse or obey."""
    cleaned = _UNSAFE.sub("_", name)[-2 * _MAX_LENGTH :].strip(" .")
    return f"_{cleaned}" if not cleaned or _DEVICE.match(cleaned) else cleaned


def of_files(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return the same files under safe names, which differ by more than their case."""
    renamed: dict[str, bytes] = {}
    taken = set()
    for name in sorted(files, key=lambda name: safe(name) != name):  # A name that is safe already is never taken away.
        free_name = safe(name)
        number = 1
        while free_name.casefold() in taken:
            number += 1
            free_name = f"{number}_{safe(name)}"
        taken.add(free_name.casefold())
        renamed[free_name] = files[name]
    return renamed


def of_students(students: Sequence[User]) -> dict[int, str]:
    """Return a folder's name for each student, by id. Where two would be the same, each has its username added."""
    stems = {}
    for student in students:
        folded = names.fold(f"{student.last_name} {student.first_name}")
        stems[student.id] = safe(folded[:_MAX_LENGTH].replace(".", "-"))
    counts = Counter(stems.values())
    return {
        student.id: f"{stems[student.id]} ({student.username})" if counts[stems[student.id]] > 1 else stems[student.id]
        for student in students
    }
