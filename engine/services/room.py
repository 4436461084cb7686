"""The limits on how many conflicts a person or a server may have open."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from engine import limits
from engine.errors import NotNow
from engine.store import Connection, conflict_queries
from engine.table.state import Table
from engine.table.turn import Actor


async def expect_room(
    connection: Connection,
    actor: Actor,
    now: datetime,
    *,
    besides: str = "",
    unsaved: Sequence[Table] = (),
) -> None:
    """Refuses someone one more conflict. `unsaved` are new ones that the store cannot count yet."""
    since = now - timedelta(minutes=1)
    usage = await conflict_queries.usage(connection, actor.user, actor.server, since, besides)
    theirs = sum(table.people[table.host].user == actor.user for table in unsaved)
    here = sum(table.place.server == actor.server for table in unsaved) if actor.server else 0
    if usage.open_for_person + theirs >= limits.OPEN_FOR_A_PERSON:
        raise NotNow(
            f"You are in {limits.OPEN_FOR_A_PERSON} open conflicts, which is the limit. "
            "Finish or cancel one first: /conflict list shows them."
        )
    if usage.opened_lately + theirs >= limits.OPENED_IN_A_MINUTE:
        raise NotNow(
            f"You have opened {limits.OPENED_IN_A_MINUTE} conflicts in a minute, which is the "
            "limit. Wait a moment."
        )
    if usage.open_in_server + here >= limits.OPEN_IN_A_SERVER:
        raise NotNow(
            f"This server has {limits.OPEN_IN_A_SERVER} open conflicts, which is the limit."
        )
