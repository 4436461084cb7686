"""Cups, their players, and their cards in the outbox."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "cups",
        sa.Column("id", sa.String(length=12), nullable=False),
        sa.Column("server", sa.BigInteger(), nullable=False),
        sa.Column("channel", sa.BigInteger(), nullable=False),
        sa.Column("organiser_user_id", sa.BigInteger(), nullable=True),
        sa.Column("stage", sa.String(length=10), nullable=False),
        sa.Column("changed", sa.Double(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("cups_by_server", "cups", ["server", "channel"])
    op.create_index("cups_by_organiser", "cups", ["organiser_user_id"])
    op.create_table(
        "cup_entrants",
        sa.Column("cup_id", sa.String(length=12), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["cup_id"], ["cups.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("cup_id", "number"),
    )
    op.create_index("cup_entrants_by_user", "cup_entrants", ["user_id"])
    with op.batch_alter_table("posts") as posts:
        posts.alter_column("conflict_id", existing_type=sa.String(length=12), nullable=True)
        posts.add_column(sa.Column("cup_id", sa.String(length=12), nullable=True))
        posts.create_foreign_key("posts_of_cups", "cups", ["cup_id"], ["id"], ondelete="CASCADE")
    of_a_cup = sa.text("cup_id IS NOT NULL")
    op.create_index(
        "cup_posts_once",
        "posts",
        ["cup_id", "number"],
        unique=True,
        sqlite_where=of_a_cup,
        postgresql_where=of_a_cup,
    )
