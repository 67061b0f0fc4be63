"""Run by Alembic, on the connection that `grader.store.database` gives it."""

from typing import Literal

from alembic import context
from sqlalchemy import Enum, TypeDecorator

from grader.store.tables import METADATA


def _plain_type(kind: str, item: object, _context: object) -> str | Literal[False]:
    """A migration names none of our types, which may change after it."""
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{item.impl!r}"
    return "sa.String(20)" if kind == "type" and isinstance(item, Enum) else False


context.configure(
    context.config.attributes["connection"],
    target_metadata=METADATA,
    render_as_batch=True,
    render_item=_plain_type,
)
context.run_migrations()
