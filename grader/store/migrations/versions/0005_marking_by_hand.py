"""Marking by hand"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("comments", sa.Column("file", sa.Text(), server_default="", nullable=False))
    for table in ("submissions", "runs", "regrade_items"):
        op.add_column(table, sa.Column("pending", sa.Double(), server_default="0", nullable=False))
        op.add_column(table, sa.Column("hand_questions", sa.Text(), nullable=True))

    op.create_table(
        "rubric_items",
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("slug", sa.Text(), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("points", sa.Text(), nullable=False),
        sa.Column("out_of", sa.Text(), nullable=False),
        sa.Column("is_removed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["assignment_id"], ["assignments.id"], name=op.f("fk_rubric_items_assignment_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("assignment_id", "slug", "question", "number", name=op.f("pk_rubric_items")),
    )
    op.create_table(
        "hand_marks",
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("slug", sa.Text(), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("answer_fingerprint", sa.Text(), nullable=False),
        sa.Column("is_decided", sa.Boolean(), nullable=False),
        sa.Column("has_all_points", sa.Boolean(), nullable=False),
        sa.Column("ticked", sa.Text(), nullable=False),
        sa.Column("typed_points", sa.Text(), nullable=True),
        sa.Column("out_of", sa.Text(), nullable=True),
        sa.Column("teacher", sa.Text(), nullable=False),
        sa.Column("marked_at", sa.DateTime(), nullable=False),
        sa.Column("comment", sa.Text(), nullable=False),
        sa.Column("answer", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["assignment_id"], ["assignments.id"], name=op.f("fk_hand_marks_assignment_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_hand_marks_user_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint(
            "assignment_id", "user_id", "slug", "question", "answer_fingerprint", name=op.f("pk_hand_marks")
        ),
    )
    op.create_index(op.f("ix_hand_marks_user_id"), "hand_marks", ["user_id"])
