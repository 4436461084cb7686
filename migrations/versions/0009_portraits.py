"""Pictures of saved characters."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "portraits",
        sa.Column("id", sa.String(length=12), primary_key=True),
        sa.Column("character_id", sa.String(length=12)),
        sa.Column("survivor_id", sa.String(length=12)),
        sa.Column("picture", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["character_id"], ["characters.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["survivor_id"], ["survivors.id"], ondelete="CASCADE"),
    )
    op.create_index("portraits_by_character", "portraits", ["character_id"])
    op.create_index("portraits_by_survivor", "portraits", ["survivor_id"])
