"""Saved Gods & Monsters characters."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "survivors",
        sa.Column("id", sa.String(length=12), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("server", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("sheet", sa.Text(), nullable=False),
        sa.Column("verve", sa.Integer(), nullable=False),
        sa.Column("survival", sa.Integer(), nullable=False),
        sa.Column("injuries", sa.Integer(), nullable=False),
        sa.Column("dying", sa.Boolean(), nullable=False),
        sa.Column("struggle", sa.String(length=12), nullable=True),
        sa.ForeignKeyConstraint(["struggle"], ["conflicts.id"], ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("user_id", "server", "name_key", name="survivors_once"),
    )
    op.create_index("survivors_by_name", "survivors", ["server", "name_key"], unique=False)
    op.create_index("survivors_by_struggle", "survivors", ["struggle"], unique=False)
