"""Refuses a conflict past a person's or a server's limit, or a challenge that is open already."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from engine import limits
from engine.errors import NotNow, Refusal
from engine.services.transaction import Transaction
from engine.store import Connection, conflict_queries
from engine.table.deciding import Opening
from engine.table.seating import is_open_challenge
from engine.table.state import Stage, Table
from engine.table.turn import Actor


class AlreadyOpen(NotNow):
    """The same challenge still waits to be accepted, at `table`."""

    def __init__(self, table: Table) -> None:
        super().__init__("That challenge is already open.")
        self.table = table


async def expect_no_repeat(
    transaction: Transaction, opening: Opening[Any, Any], host: Actor
) -> None:
    """Refuses a challenge that its host has open already, even one that is not yet saved."""
    if opening.only_one_in is None:
        return
    lobbies = await conflict_queries.of_user_or_channel(
        transaction.connection, host.user, None, [Stage.LOBBY]
    )
    await transaction.load(lobbies)
    tables = transaction.opened
    for lobby in lobbies:
        with suppress(Refusal):  # One that cannot be read cannot be accepted either.
            tables.append(transaction.state(lobby).table)
    opponent = next((user for user, _name in opening.invited), None)
    for table in tables:
        if opening.only_one_in == "server":
            same_place = table.place.server == opening.place.server
        else:
            same_place = table.place.channel == opening.place.channel
        if same_place and is_open_challenge(table, host.user, opponent):
            raise AlreadyOpen(table)


async def expect_room(
    connection: Connection,
    actor: Actor,
    now: datetime,
    *,
    besides: str = "",
    unsaved: Sequence[Table] = (),
) -> None:
    """Refuses an actor who may open no more conflicts. `unsaved` are not yet in the store."""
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
