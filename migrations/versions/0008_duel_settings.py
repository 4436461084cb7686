"""A server's referee role, and its caps on duels."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("servers", sa.Column("referee_role", sa.BigInteger(), nullable=True))
    for cap in "modifier_cap", "strikes_cap", "gear_cap":
        op.add_column("servers", sa.Column(cap, sa.Integer(), nullable=True))
