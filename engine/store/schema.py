"""The tables. A change here needs a migration."""

import sqlalchemy as sa

metadata = sa.MetaData()

_ID = sa.String(12)


def _conflict_id(*, primary_key: bool = False, nullable: bool = False) -> sa.Column[str]:
    parent = sa.ForeignKey("conflicts.id", ondelete="CASCADE")
    return sa.Column("conflict_id", _ID, parent, primary_key=primary_key, nullable=nullable)


# `state` is the authority. The other columns repeat parts of it, to find conflicts by.
# Times are seconds since the epoch, which both databases compare alike.
conflicts = sa.Table(
    "conflicts",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("game", sa.String(20), nullable=False),
    sa.Column("format", sa.Integer, nullable=False),
    sa.Column("stage", sa.String(10), nullable=False),
    sa.Column("server", sa.BigInteger),
    sa.Column("channel", sa.BigInteger),
    sa.Column("code", sa.String(12)),
    sa.Column("opened", sa.Double, nullable=False),
    sa.Column("due", sa.Double),
    sa.Column("state", sa.Text, nullable=False),
    sa.Index("conflicts_by_server", "server", "stage"),
    sa.Index("conflicts_by_channel", "channel", "stage", "opened"),
    sa.Index("conflicts_by_code", "code"),
    sa.Index("conflicts_by_due", "due"),
    sa.Index("conflicts_by_opening", "opened"),
)

attendance = sa.Table(
    "attendance",
    metadata,
    _conflict_id(primary_key=True),
    sa.Column("who", sa.Integer, primary_key=True),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    # Seated or hosting. Being invited must not use up anyone's allowance.
    sa.Column("active", sa.Boolean, nullable=False),
    # So that what someone is playing can be found without reading all that they have played.
    sa.Column("sealed", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index("attendance_by_user", "user_id", "sealed"),
)

entries = sa.Table(
    "entries",
    metadata,
    _conflict_id(primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("card", sa.Integer, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("author", sa.Integer),
    sa.Column("words", sa.Text, nullable=False),
    sa.Column("event", sa.Text, nullable=False),
    sa.Column("dice", sa.Text, nullable=False),
    sa.Index("entries_by_card", "conflict_id", "card"),
)

# `state` is the authority, but holds no person: they are the two kinds of `user_id`.
cups = sa.Table(
    "cups",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    sa.Column("server", sa.BigInteger, nullable=False),
    sa.Column("channel", sa.BigInteger, nullable=False),
    sa.Column("organiser_user_id", sa.BigInteger),
    sa.Column("stage", sa.String(10), nullable=False),
    sa.Column("changed", sa.Double, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    sa.Index("cups_by_server", "server", "channel"),
    sa.Index("cups_by_organiser", "organiser_user_id"),
)

cup_entrants = sa.Table(
    "cup_entrants",
    metadata,
    sa.Column("cup_id", _ID, sa.ForeignKey("cups.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Index("cup_entrants_by_user", "user_id"),
)

# One row for each message of a conflict or a cup, sent or not. It is queued while `due` is set.
posts = sa.Table(
    "posts",
    metadata,
    sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
    _conflict_id(nullable=True),
    sa.Column("cup_id", _ID, sa.ForeignKey("cups.id", ondelete="CASCADE", name="posts_of_cups")),
    sa.Column("dm", sa.Boolean, nullable=False),
    sa.Column("target", sa.BigInteger, nullable=False),
    sa.Column("kind", sa.String(10), nullable=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("nonce", sa.String(25), nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("message", sa.BigInteger),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("due", sa.Double),
    sa.Column("since", sa.Double, nullable=False, server_default="0"),
    sa.Column("urgent", sa.Boolean, nullable=False, server_default=sa.false()),
    # A picker by DM that has given way to another copy.
    sa.Column("closed", sa.Boolean, nullable=False, server_default=sa.false()),
    # The token that sent it, where Feint cannot post by itself.
    sa.Column("carrier", sa.BigInteger),
    sa.UniqueConstraint("conflict_id", "dm", "target", "kind", "number", name="posts_once"),
    sa.Index(
        "cup_posts_once",
        "cup_id",
        "number",
        unique=True,
        sqlite_where=sa.text("cup_id IS NOT NULL"),
        postgresql_where=sa.text("cup_id IS NOT NULL"),
    ),
    sa.Index(
        "posts_by_due",
        "due",
        sqlite_where=sa.text("due IS NOT NULL"),
        postgresql_where=sa.text("due IS NOT NULL"),
    ),
    sa.Index(
        "posts_queued",
        "conflict_id",
        "target",
        sqlite_where=sa.text("due IS NOT NULL"),
        postgresql_where=sa.text("due IS NOT NULL"),
    ),
)

# How a conflict ended. It does not refer to `conflicts`, because it outlives that row.
results = sa.Table(
    "results",
    metadata,
    sa.Column("conflict_id", _ID, primary_key=True),
    sa.Column("game", sa.String(20), nullable=False),
    sa.Column("mode", sa.String(10), nullable=False),
    sa.Column("server", sa.BigInteger),
    sa.Column("channel", sa.BigInteger),
    # The last card that had reached the channel.
    sa.Column("message", sa.BigInteger),
    sa.Column("in_dms", sa.Boolean, nullable=False),
    # Neither side was only NPCs or the computer.
    sa.Column("between_people", sa.Boolean, nullable=False),
    sa.Column("even", sa.Boolean, nullable=False),
    sa.Column("how", sa.String(20), nullable=False),
    # A side, or nothing for a draw.
    sa.Column("winner", sa.Integer),
    sa.Column("ended", sa.Double, nullable=False),
    sa.Index("results_by_server", "server", "ended"),
)

result_players = sa.Table(
    "result_players",
    metadata,
    sa.Column(
        "conflict_id",
        _ID,
        sa.ForeignKey("results.conflict_id", ondelete="CASCADE"),
        primary_key=True,
    ),
    sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("side", sa.Integer, nullable=False),
    sa.Index("result_players_by_user", "user_id"),
)

# No row outlives a quarter of an hour. The last four columns name a picker that it can redraw.
tokens = sa.Table(
    "tokens",
    metadata,
    sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("secret", sa.Text, nullable=False, info={"secret": True}),
    sa.Column("channel", sa.BigInteger, nullable=False),
    sa.Column("expires", sa.Double, nullable=False),
    sa.Column("original", sa.BigInteger),
    sa.Column("follow_ups", sa.Integer, nullable=False),
    sa.Column("conflict", _ID),
    sa.Column("user_id", sa.BigInteger),
    sa.Column("prompt", sa.Integer),
    sa.Column("picker", sa.BigInteger),
    sa.Index("tokens_by_channel", "channel"),
    sa.Index("tokens_by_conflict", "conflict"),
)

# When each shard last took taps. Past `trusted_until`, it counts as down since `at`.
heartbeats = sa.Table(
    "heartbeats",
    metadata,
    sa.Column("shard", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("trusted_until", sa.Double, nullable=False),
)

outages = sa.Table(
    "outages",
    metadata,
    sa.Column("ended", sa.Double, primary_key=True),
    sa.Column("began", sa.Double, primary_key=True),
)

people = sa.Table(
    "people",
    metadata,
    sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("dm_channel", sa.BigInteger),
    sa.Column("dms", sa.Boolean, nullable=False, server_default=sa.true()),
    sa.Column("invitations", sa.Boolean, nullable=False, server_default=sa.true()),
)

servers = sa.Table(
    "servers",
    metadata,
    sa.Column("server", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("ruleset", sa.String(40)),
    sa.Column("pace", sa.String(10)),
    sa.Column("deadline", sa.Double),
    sa.Column("gm_role", sa.BigInteger),
    sa.Column("removed", sa.Double),
    sa.Column("referee_role", sa.BigInteger),
    sa.Column("modifier_cap", sa.Integer),
    sa.Column("strikes_cap", sa.Integer),
    sa.Column("gear_cap", sa.Integer),
    sa.Column("length", sa.String(10)),
)

# A server's house rulesets. `file` is the TOML, and `about` repeats a part of it, for lists.
rulesets = sa.Table(
    "rulesets",
    metadata,
    sa.Column("server", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("name", sa.String(40), primary_key=True),
    sa.Column("about", sa.Text, nullable=False),
    sa.Column("file", sa.Text, nullable=False),
)

characters = sa.Table(
    "characters",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("list", sa.String(10), nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("folded_name", sa.Text, nullable=False),
    # The highest is the one in use, so that deleting it brings back the one before.
    sa.Column("picked", sa.Integer, nullable=False),
    sa.Column("sheet", sa.Text, nullable=False),
    sa.UniqueConstraint("user_id", "list", "folded_name", name="characters_once"),
)

# As `characters.picked`, for each server in which a character has been picked.
character_picks = sa.Table(
    "character_picks",
    metadata,
    sa.Column(
        "character_id", _ID, sa.ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("server", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("picked", sa.Integer, nullable=False),
    sa.Index("character_picks_by_server", "server"),
)

# A GM's prepared encounters. `file` is the TOML, and the columns before it repeat parts, for lists.
encounters = sa.Table(
    "encounters",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("folded_title", sa.Text, nullable=False),
    sa.Column("game", sa.String(20), nullable=False),
    sa.Column("file", sa.Text, nullable=False),
    sa.Column("picture", sa.LargeBinary),
    # The highest is the one that its GM changed last.
    sa.Column("changed", sa.Integer, nullable=False),
    sa.UniqueConstraint("user_id", "folded_title", name="encounters_once"),
)

# An import that waits for Save.
previews = sa.Table(
    "previews",
    metadata,
    sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("list", sa.String(10), primary_key=True),
    sa.Column("id", _ID, nullable=False),
    sa.Column("expires", sa.Double, nullable=False),
    sa.Column("sheets", sa.Text, nullable=False),
)

# A conflict's own copy of a sheet. It is apart from the state, which every click reads and writes.
sheet_copies = sa.Table(
    "sheet_copies",
    metadata,
    _conflict_id(primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("sheet", sa.Text, nullable=False),
    sa.Index("sheet_copies_by_user", "user_id"),
)

# Gods & Monsters characters. Only the conflict in `struggle`, if there is one, may change a row.
survivors = sa.Table(
    "survivors",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("server", sa.BigInteger, nullable=False),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("name_key", sa.Text, nullable=False),
    sa.Column("sheet", sa.Text, nullable=False),
    sa.Column("verve", sa.Integer, nullable=False),
    sa.Column("survival", sa.Integer, nullable=False),
    sa.Column("injuries", sa.Integer, nullable=False),
    sa.Column("dying", sa.Boolean, nullable=False),
    sa.Column("struggle", _ID, sa.ForeignKey("conflicts.id", ondelete="SET NULL")),
    sa.Column("guide_user_id", sa.BigInteger),
    # No foreign key: a foe stays hidden after the struggle that hid it has been deleted.
    sa.Column("hidden_in", _ID),
    sa.UniqueConstraint("user_id", "server", "name_key", name="survivors_once"),
    sa.Index("survivors_by_guide", "guide_user_id"),
    sa.Index("survivors_by_name", "server", "name_key"),
    sa.Index("survivors_by_struggle", "struggle"),
)

# A saved character's picture. `id` repeats whichever of the next two is set.
portraits = sa.Table(
    "portraits",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    sa.Column("character_id", _ID, sa.ForeignKey("characters.id", ondelete="CASCADE")),
    sa.Column("survivor_id", _ID, sa.ForeignKey("survivors.id", ondelete="CASCADE")),
    sa.Column("picture", sa.LargeBinary, nullable=False),
    sa.Index("portraits_by_character", "character_id"),
    sa.Index("portraits_by_survivor", "survivor_id"),
)

# What the bot remembers about itself, such as which commands it has registered.
memos = sa.Table(
    "memos",
    metadata,
    sa.Column("name", sa.String(60), primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)
