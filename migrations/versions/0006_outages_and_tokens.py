"""When Feint was down; which posts are urgent; and interactions' tokens."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("posts", sa.Column("since", sa.Double(), nullable=False, server_default="0"))
    for flag in "urgent", "closed":
        column = sa.Column[bool](flag, sa.Boolean(), nullable=False, server_default=sa.false())
        op.add_column("posts", column)
    op.add_column("posts", sa.Column("carrier", sa.BigInteger(), nullable=True))
    op.create_table(
        "heartbeats",
        sa.Column("shard", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("trusted_until", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("shard"),
    )
    op.create_table(
        "outages",
        sa.Column("ended", sa.Double(), nullable=False),
        sa.Column("began", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("ended", "began"),
    )
    op.create_table(
        "tokens",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.Column("channel", sa.BigInteger(), nullable=False),
        sa.Column("expires", sa.Double(), nullable=False),
        sa.Column("original", sa.BigInteger(), nullable=True),
        sa.Column("follow_ups", sa.Integer(), nullable=False),
        sa.Column("conflict", sa.String(length=12), nullable=True),
        sa.Column("user_id", sa.BigInteger(), nullable=True),
        sa.Column("prompt", sa.Integer(), nullable=True),
        sa.Column("picker", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("tokens_by_channel", "tokens", ["channel"])
    op.create_index("tokens_by_conflict", "tokens", ["conflict"])
