"""Marking by hand"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("comments", sa.Column("file", sa.Text(), server_default="", nullable=False))
    for table in ("submissions", "runs", "regrade_items"):
        op.add_column(table, sa.Column("pending", sa.Double(), server_default="0", nullable=False))
