"""Loading and saving cups. People are in rows of their own, so that erasure reaches them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cache

import sqlalchemy as sa
from pydantic import TypeAdapter, ValidationError

from engine import limits
from engine.cups.cup import Cup, CupStage, Entrant
from engine.errors import Unreadable
from engine.store import Connection
from engine.store.backends import scrubbing
from engine.store.database import Database
from engine.store.schema import cup_entrants, cups

_UNFINISHED = cups.c.stage.in_([CupStage.OPEN.value, CupStage.PLAYING.value])


@cache
def _cup_adapter() -> TypeAdapter[Cup]:
    return TypeAdapter(Cup)


async def load(connection: Connection, cup_id: str, to_change: bool = False) -> Cup | None:
    """Loads a cup. `to_change` locks it, so that two bouts that end together open the next once."""
    query = cups.select().where(cups.c.id == cup_id)
    row = (await connection.execute(query.with_for_update() if to_change else query)).first()
    if row is None:
        return None
    try:
        cup = _cup_adapter().validate_json(row.state)
    except ValidationError:
        raise Unreadable("That cup cannot be read. Tell whoever hosts Feint.") from None
    theirs = cup_entrants.select().where(cup_entrants.c.cup_id == cup_id)
    people = await connection.execute(theirs.order_by(cup_entrants.c.number))
    entrants = {each.number: Entrant(each.user_id, each.name) for each in people}
    return replace(cup, organiser=row.organiser_user_id, entrants=entrants)


async def save(connection: Connection, before: Cup | None, cup: Cup, now: datetime) -> None:
    state = _cup_adapter().dump_json(cup, exclude={"organiser", "entrants"}).decode()
    row = {"stage": cup.stage.value, "changed": now.timestamp(), "state": state}
    if before is None:
        where = {"id": cup.id, "server": cup.server, "channel": cup.channel}
        await connection.execute(cups.insert(), row | where | {"organiser_user_id": cup.organiser})
        return
    await connection.execute(cups.update().where(cups.c.id == cup.id), row)
    if gone := before.entrants.keys() - cup.entrants.keys():
        theirs = cup_entrants.c.cup_id == cup.id, cup_entrants.c.number.in_(gone)
        await connection.execute(cup_entrants.delete().where(*theirs))
    for number in cup.entrants.keys() - before.entrants.keys():
        user, name = cup.entrants[number]
        new = {"cup_id": cup.id, "number": number, "user_id": user, "name": name}
        await connection.execute(cup_entrants.insert(), new)


async def drop_entrant(connection: Connection, user: int) -> list[Cup]:
    """Takes someone's name out of each unfinished cup, and gives the cups that can be read."""
    theirs, found = cup_entrants.c.user_id == user, list[Cup | None]()
    entered = sa.select(cups.c.id).join(cup_entrants).where(theirs, _UNFINISHED)
    for cup_id in list(await connection.scalars(entered)):
        await connection.execute(
            cup_entrants.delete().where(theirs, cup_entrants.c.cup_id == cup_id)
        )
        with suppress(Unreadable):
            found.append(await load(connection, cup_id))
    return [cup for cup in found if cup]


async def of_person(connection: Connection, user: int, most: int) -> list[Cup]:
    """The unfinished cups that someone has entered or organises, the latest changed first."""
    entered = sa.select(cup_entrants.c.cup_id).where(cup_entrants.c.user_id == user)
    theirs = cups.c.id.in_(entered) | (cups.c.organiser_user_id == user)
    query = sa.select(cups.c.id).where(theirs, _UNFINISHED).order_by(cups.c.changed.desc())
    found: list[Cup | None] = []
    for cup_id in list(await connection.scalars(query.limit(most))):
        with suppress(Unreadable):
            found.append(await load(connection, cup_id))
    return [cup for cup in found if cup]


async def unfinished_in(connection: Connection, server: int, channel: int) -> int:
    here = cups.c.server == server, cups.c.channel == channel, _UNFINISHED
    return await connection.scalar(sa.select(sa.func.count()).where(*here)) or 0


async def count_organised(connection: Connection, user: int, ended_since: datetime) -> int:
    """How many cups someone organises that are unfinished, or that ended after `ended_since`."""
    recent = _UNFINISHED | (cups.c.changed > ended_since.timestamp())
    count = sa.select(sa.func.count()).where(cups.c.organiser_user_id == user, recent)
    return await connection.scalar(count) or 0


async def run_by(connection: Connection, users: Sequence[int]) -> dict[int, frozenset[str]]:
    """The ids of the unfinished cups that each of these people organises."""
    theirs = cups.c.organiser_user_id.in_(users), _UNFINISHED
    rows = (
        await connection.execute(sa.select(cups.c.id, cups.c.organiser_user_id).where(*theirs))
    ).all()
    return {user: frozenset(cup for cup, by in rows if by == user) for user in users}


async def expire(database: Database, now: datetime, finished_before: datetime | None) -> None:
    """Deletes the cups that nobody began, and any that were over by `finished_before`."""
    idle = cups.c.changed < (now - limits.CUP_UNBEGUN).timestamp()
    old = (cups.c.stage == CupStage.OPEN.value) & idle
    if finished_before is not None:
        old |= ~_UNFINISHED & (cups.c.changed < finished_before.timestamp())
    async with database.read() as connection:
        ids = list(await connection.scalars(sa.select(cups.c.id).where(old)))
    for cup_id in ids:
        async with database.write() as connection:
            await connection.execute(cups.delete().where(cups.c.id == cup_id, old))
            await scrubbing.owe(database, connection)
