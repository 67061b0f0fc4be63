"""Importing this module makes every table known to `METADATA`."""

from grader.store import (  # noqa: F401
    assignments,
    calls,
    class_tasks,
    consoles,
    credentials,
    drafts,
    hand_marks,
    library,
    people,
    platforms,
    sign_on,
    sittings,
    work,
)
from grader.store.columns import Base

METADATA = Base.metadata
