"""Who won, kept apart from the conflict; and ways to find open conflicts without the past."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "results",
        sa.Column("conflict_id", sa.String(length=12), nullable=False),
        sa.Column("game", sa.String(length=20), nullable=False),
        sa.Column("mode", sa.String(length=10), nullable=False),
        sa.Column("server", sa.BigInteger(), nullable=True),
        sa.Column("channel", sa.BigInteger(), nullable=True),
        sa.Column("message", sa.BigInteger(), nullable=True),
        sa.Column("in_dms", sa.Boolean(), nullable=False),
        sa.Column("between_people", sa.Boolean(), nullable=False),
        sa.Column("even", sa.Boolean(), nullable=False),
        sa.Column("how", sa.String(length=20), nullable=False),
        sa.Column("winner", sa.Integer(), nullable=True),
        sa.Column("ended", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("conflict_id"),
    )
    op.create_index("results_by_server", "results", ["server", "ended"])
    op.create_table(
        "result_players",
        sa.Column("conflict_id", sa.String(length=12), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("side", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["conflict_id"], ["results.conflict_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("conflict_id", "user_id"),
    )
    op.create_index("result_players_by_user", "result_players", ["user_id"])
    # Only the games can read a state, so the daily round fills in the results.
    op.execute(
        "INSERT INTO memos SELECT 'results are owed after', '' "
        "WHERE EXISTS (SELECT 1 FROM conflicts WHERE stage = 'sealed')"
    )

    op.drop_index("attendance_by_user", "attendance")
    sealed = sa.Column[bool]("sealed", sa.Boolean(), nullable=False, server_default=sa.false())
    op.add_column("attendance", sealed)
    op.execute(
        "UPDATE attendance SET sealed = true "
        "WHERE conflict_id IN (SELECT id FROM conflicts WHERE stage = 'sealed')"
    )
    op.create_index("attendance_by_user", "attendance", ["user_id", "sealed"])
    op.drop_index("conflicts_by_channel", "conflicts")
    op.create_index("conflicts_by_channel", "conflicts", ["channel", "stage", "opened"])
    op.create_index("conflicts_by_opening", "conflicts", ["opened"])
