"""Has the clock look again at scenes that were kept unsealed because their hidden foes went on.

Sealing no longer shows a foe. The clock works out the true time when it looks.
"""

from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.execute("UPDATE conflicts SET due = opened WHERE stage = 'ended' AND due IS NULL")
