"""Importing this module makes every table known to `METADATA`."""

from grader.store import assignments, class_tasks, consoles, credentials, drafts, library, people, work  # noqa: F401
from grader.store.columns import Base

METADATA = Base.metadata
