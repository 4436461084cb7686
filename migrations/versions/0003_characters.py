"""Saved characters and NPCs, imports that wait for Save, and each conflict's copy of a sheet."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "characters",
        sa.Column("id", sa.String(length=12), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("list", sa.String(length=10), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("folded_name", sa.Text(), nullable=False),
        sa.Column("picked", sa.Integer(), nullable=False),
        sa.Column("sheet", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("user_id", "list", "folded_name", name="characters_once"),
    )
    op.create_table(
        "previews",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("list", sa.String(length=10), nullable=False),
        sa.Column("id", sa.String(length=12), nullable=False),
        sa.Column("expires", sa.Double(), nullable=False),
        sa.Column("sheets", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "list"),
    )
    op.create_table(
        "sheet_copies",
        sa.Column("conflict_id", sa.String(length=12), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("sheet", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["conflict_id"], ["conflicts.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("conflict_id", "seat"),
    )
    op.create_index("sheet_copies_by_user", "sheet_copies", ["user_id"], unique=False)
