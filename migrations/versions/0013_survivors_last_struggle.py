"""Who guided each Gods & Monsters character last, and which struggle hides their numbers."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("survivors", sa.Column("guide_user_id", sa.BigInteger()))
    op.add_column("survivors", sa.Column("hidden_in", sa.String(length=12)))
    op.create_index("survivors_by_guide", "survivors", ["guide_user_id"])
    guides, hidden_in = _read_struggles()
    for column, values in ("guide_user_id", guides), ("hidden_in", hidden_in):
        update = sa.text(f"UPDATE survivors SET {column} = :value WHERE id = :id")
        for survivor, value in values.items():
            op.get_bind().execute(update, {"id": survivor, "value": value})


def _read_struggles() -> tuple[dict[str, int | None], dict[str, str | None]]:
    """The two columns' values by character, from the latest struggle that each was in."""
    guides: dict[str, int | None] = {}
    hidden_in: dict[str, str | None] = {}
    oldest_first = sa.text("SELECT state FROM conflicts WHERE game = 'survival' ORDER BY opened")
    for text in op.get_bind().scalars(oldest_first):
        try:
            state = json.loads(text)
            table, fighters = state["table"], state["board"]["fighters"]
        except (ValueError, LookupError, TypeError):
            continue  # A damaged conflict must not stop the upgrade.
        # Until this release, sealing showed a hidden foe.
        shown = table["began"] and table["stage"] == "sealed"
        for seat in table["seats"]:
            if survivor := fighters.get(str(seat["id"]), {}).get("saved"):
                is_hidden = seat["npc"] and table.get("hidden") and not shown
                hidden_in[survivor] = table["id"] if is_hidden else None
                if table["began"]:
                    guides[survivor] = table["people"][table["host"]]["user"]
    return guides, hidden_in
