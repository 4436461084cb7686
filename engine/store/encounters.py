"""The rows of each GM's own encounters."""

from typing import Any

import sqlalchemy as sa

from engine.encounters.encounter import Encounter, ListedEncounter, Prepared, folded_title
from engine.encounters.file import read_encounter, write_encounter
from engine.store import Connection
from engine.store.schema import encounters


async def listed(connection: Connection, user: int) -> list[ListedEncounter]:
    """A GM's encounters, the latest changed first."""
    query = sa.select(*encounters.c["id", "title", "game"]).filter_by(user_id=user)
    rows = await connection.execute(query.order_by(encounters.c.changed.desc()))
    return [ListedEncounter(*row) for row in rows]


async def get(
    connection: Connection, user: int, key: str, lock: bool = False
) -> Prepared[Any] | None:
    query = sa.select(encounters.c.file, encounters.c.picture.is_not(None))
    query = query.filter_by(user_id=user, id=key)
    row = (await connection.execute(query.with_for_update() if lock else query)).first()
    return None if row is None else Prepared(key, read_encounter(row[0].encode()), bool(row[1]))


async def insert(
    connection: Connection, user: int, key: str, encounter: Encounter[Any], picture: bytes | None
) -> None:
    row = {"id": key, "user_id": user, "picture": picture} | _columns(user, encounter)
    await connection.execute(encounters.insert().values(row))


async def update(connection: Connection, user: int, key: str, encounter: Encounter[Any]) -> None:
    one = encounters.update().filter_by(user_id=user, id=key)
    await connection.execute(one.values(_columns(user, encounter)))


async def set_picture(connection: Connection, user: int, key: str, picture: bytes | None) -> None:
    one = encounters.update().filter_by(user_id=user, id=key)
    await connection.execute(one.values(picture=picture))


async def delete(connection: Connection, user: int, key: str) -> None:
    await connection.execute(encounters.delete().filter_by(user_id=user, id=key))


def _columns(user: int, encounter: Encounter[Any]) -> dict[str, object]:
    others = encounters.alias()
    latest = sa.select(sa.func.max(others.c.changed)).where(others.c.user_id == user)
    return {
        "title": encounter.title,
        "folded_title": folded_title(encounter.title),
        "game": encounter.game,
        "file": write_encounter(encounter).decode(),
        "changed": sa.func.coalesce(latest.scalar_subquery(), 0) + 1,
    }
