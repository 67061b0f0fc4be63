"""Sittings"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _belongs_to(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [target], name=op.f(f"fk_{table}_{column}"), ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "sittings",
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=False),
        sa.Column("holds_scores", sa.Boolean(), nullable=False),
        sa.Column("draws_subject", sa.Boolean(), nullable=False),
        sa.Column("room_code", sa.Text(), nullable=True),
        sa.Column("started_at", sa.DateTime(), nullable=True),
        sa.Column("paused_at", sa.DateTime(), nullable=True),
        sa.Column("released_at", sa.DateTime(), nullable=True),
        sa.Column("ends_at", sa.DateTime(), nullable=True),
        sa.Column("cut", sa.String(20), nullable=True),
        sa.Column("turn", sa.Integer(), nullable=False),
        _belongs_to("sittings", "assignment_id", "assignments.id"),
        sa.PrimaryKeyConstraint("assignment_id", name=op.f("pk_sittings")),
    )

    op.create_table(
        "seats",
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("joined_at", sa.DateTime(), nullable=True),
        sa.Column("slug", sa.Text(), nullable=True),
        sa.Column("browser", sa.Text(), nullable=True),
        sa.Column("asking_browser", sa.Text(), nullable=True),
        sa.Column("moved_at", sa.DateTime(), nullable=True),
        sa.Column("is_collected", sa.Boolean(), nullable=False),
        sa.Column("ends_at", sa.DateTime(), nullable=True),
        sa.Column("cut", sa.String(20), nullable=True),
        sa.Column("turn", sa.Integer(), nullable=False),
        _belongs_to("seats", "assignment_id", "sittings.assignment_id"),
        _belongs_to("seats", "user_id", "users.id"),
        sa.PrimaryKeyConstraint("assignment_id", "user_id", name=op.f("pk_seats")),
    )
    op.create_index(op.f("ix_seats_is_collected"), "seats", ["is_collected"])
    op.create_index(op.f("ix_seats_user_id_is_collected"), "seats", ["user_id", "is_collected"])

    op.create_table(
        "late_texts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("slug", sa.Text(), nullable=False),
        sa.Column("is_from_former_browser", sa.Boolean(), nullable=False),
        sa.Column("received_at", sa.DateTime(), nullable=False),
        sa.Column("accepted_at", sa.DateTime(), nullable=True),
        sa.Column("code", sa.Text(), nullable=False),
        _belongs_to("late_texts", "assignment_id", "sittings.assignment_id"),
        _belongs_to("late_texts", "user_id", "users.id"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_late_texts")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_late_texts_assignment_id_user_id"), "late_texts", ["assignment_id", "user_id"])
    op.create_index(op.f("ix_late_texts_user_id"), "late_texts", ["user_id"])

    op.create_table(
        "sitting_events",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=True),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("happened_at", sa.DateTime(), nullable=False),
        sa.Column("teacher", sa.Text(), nullable=False),
        sa.Column("computer", sa.Text(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=True),
        _belongs_to("sitting_events", "assignment_id", "sittings.assignment_id"),
        _belongs_to("sitting_events", "user_id", "users.id"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_sitting_events")),
    )
    op.create_index(op.f("ix_sitting_events_assignment_id_user_id"), "sitting_events", ["assignment_id", "user_id"])
    op.create_index(op.f("ix_sitting_events_user_id"), "sitting_events", ["user_id"])
