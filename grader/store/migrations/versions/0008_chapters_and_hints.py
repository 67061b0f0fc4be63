"""Teachers' chapters, and whether an assignment shows hints"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "own_chapters",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("teacher_id", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["teacher_id"], ["users.id"], name=op.f("fk_own_chapters_teacher_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_own_chapters")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_own_chapters_teacher_id"), "own_chapters", ["teacher_id"])
    op.create_table(
        "chapter_exercises",
        sa.Column("chapter_id", sa.Integer(), nullable=False),
        sa.Column("slug", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["chapter_id"], ["own_chapters.id"], name=op.f("fk_chapter_exercises_chapter_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("chapter_id", "slug", name=op.f("pk_chapter_exercises")),
    )
    op.add_column("assignments", sa.Column("shows_hints", sa.Boolean(), server_default="0", nullable=False))
    # Marked work was set on exercises that had no hints, and stays as hard as it was.
    op.execute("UPDATE assignments SET shows_hints = NOT is_marked")
