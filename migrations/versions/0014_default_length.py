"""A server's default length for scripted conflicts."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("servers", sa.Column("length", sa.String(length=10)))
