"""Saved Gods & Monsters characters."""

from collections.abc import Collection
from functools import cache
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store.database import ConcurrentWrite
from engine.store.schema import survivors
from engine.survival.character import Condition, Out, StatBlock, Survivor
from engine.survival.saved import SavedSurvivor, SaveSurvivor


@cache
def _stat_block_adapter() -> TypeAdapter[StatBlock]:
    return TypeAdapter(StatBlock)


async def load(connection: AsyncConnection, ids: Collection[str]) -> dict[str, Survivor]:
    """The characters with these ids that still exist."""
    found = await _select(connection, survivors.c.id.in_(ids)) if ids else []
    return {survivor.id: survivor for survivor in found}


async def owned(connection: AsyncConnection, server: int, owner: int) -> list[Survivor]:
    return await _select(connection, survivors.c.server == server, survivors.c.user_id == owner)


async def named(connection: AsyncConnection, server: int, name: str) -> list[Survivor]:
    """Every character in a server with this name or id."""
    key = name.casefold()
    matches = sa.or_(survivors.c.name_key == key, survivors.c.id == key)
    return await _select(connection, survivors.c.server == server, matches)


async def save(connection: AsyncConnection, changed: Collection[Survivor]) -> None:
    """Saves characters. Raises `ConcurrentWrite` if one was changed after it was loaded."""
    for survivor in sorted(changed, key=lambda survivor: survivor.id):
        if not survivor.version:
            await connection.execute(survivors.insert().values(_row(survivor)))
        else:
            await _change(connection, survivors.update().values(_row(survivor)), survivor)


async def apply(connection: AsyncConnection, effects: list[SaveSurvivor]) -> None:
    """Saves each character as the last of these effects left them."""
    await save(connection, {each.survivor.id: each.survivor for each in effects}.values())


async def delete(connection: AsyncConnection, survivor: Survivor) -> None:
    await _change(connection, survivors.delete(), survivor)


async def _change(
    connection: AsyncConnection, change: sa.Update | sa.Delete, loaded: Survivor
) -> None:
    unchanged = change.where(survivors.c.id == loaded.id, survivors.c.version == loaded.version)
    if not (await connection.execute(unchanged)).rowcount:
        raise ConcurrentWrite


async def _select(connection: AsyncConnection, *where: sa.ColumnElement[bool]) -> list[Survivor]:
    query = survivors.select().where(*where).order_by(survivors.c.name_key)
    return [_survivor(row) for row in await connection.execute(query)]


def _survivor(row: sa.Row[*tuple[Any, ...]]) -> Survivor:
    condition = Condition(
        row.verve, row.survival, row.injuries, out=Out.DYING if row.dying else None
    )
    character = _stat_block_adapter().validate_json(row.sheet)
    return Survivor(
        row.id,
        row.server,
        row.user_id,
        row.name,
        character,
        condition,
        row.struggle,
        row.version,
        row.guide_user_id,
        row.hidden_in,
    )


def _row(survivor: Survivor) -> dict[str, object]:
    condition = survivor.condition
    return {
        "id": survivor.id,
        "version": survivor.version + 1,
        "server": survivor.server,
        "user_id": survivor.owner,
        "name": survivor.name,
        "name_key": survivor.name.casefold(),
        "sheet": _stat_block_adapter().dump_json(survivor.character).decode(),
        "verve": condition.verve,
        "survival": condition.survival,
        "injuries": condition.injuries,
        "dying": condition.out is Out.DYING,
        "struggle": survivor.struggle,
        "guide_user_id": survivor.guide,
        "hidden_in": survivor.hidden_in,
    }


READERS = {SavedSurvivor: load}
WRITERS = {SaveSurvivor: apply}
