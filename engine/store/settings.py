"""Small things kept for a server, a person or the bot itself."""

from dataclasses import asdict
from datetime import timedelta

import sqlalchemy as sa

from engine.store import Connection
from engine.store.database import Database
from engine.store.schema import attendance, characters, memos, people, servers, survivors
from engine.table.preferences import Caps, PersonSettings, ServerSettings

_SERVERS = servers.select().where(servers.c.server.in_(sa.bindparam("ids", expanding=True)))
_PEOPLE = people.select().where(people.c.user_id.in_(sa.bindparam("ids", expanding=True)))


async def of_servers(connection: Connection, ids: list[int | None]) -> dict[int, ServerSettings]:
    return {
        row.server: ServerSettings(
            row.ruleset,
            row.pace,
            row.deadline and timedelta(seconds=row.deadline),
            row.gm_role,
            row.referee_role,
            Caps(row.modifier_cap, row.strikes_cap, row.gear_cap),
            row.length,
        )
        for row in await connection.execute(_SERVERS, {"ids": ids})
    }


async def of_people(connection: Connection, ids: list[int]) -> dict[int, PersonSettings]:
    rows = await connection.execute(_PEOPLE, {"ids": ids})
    return {row.user_id: PersonSettings(row.dms, row.invitations) for row in rows}


async def have_used_feint(connection: Connection, ids: list[int]) -> dict[int, bool]:
    """Which users have played, or saved a character or a setting. An invitation does not count."""
    traces = sa.union(
        sa.select(attendance.c.user_id).where(attendance.c.user_id.in_(ids), attendance.c.active),
        *(
            sa.select(table.c.user_id).where(table.c.user_id.in_(ids))
            for table in (people, characters, survivors)
        ),
    )
    return dict.fromkeys(await connection.scalars(traces), True)


async def put_server(
    database: Database, server: int, chosen: ServerSettings, was: ServerSettings | None
) -> None:
    await _put(database, servers, server, _server_row(chosen), _server_row(was) if was else {})


async def put_person(
    database: Database, user: int, chosen: PersonSettings, was: PersonSettings | None
) -> None:
    await _put(database, people, user, asdict(chosen), asdict(was) if was else {})


async def memo(connection: Connection, name: str) -> str | None:
    """Something that the bot noted for itself, by name."""
    value = await connection.scalar(sa.select(memos.c.value).where(memos.c.name == name))
    return None if value is None else str(value)


async def put_memo(database: Database, name: str, value: str) -> None:
    await _put(database, memos, name, {"value": value}, {})


async def _put(
    database: Database, table: sa.Table, key: object, row: dict[str, object], was: dict[str, object]
) -> None:
    """Writes the columns of `row` that differ from `was`."""
    if not (values := dict(row.items() - was.items())):
        return
    (column,) = table.primary_key
    insert = database.upsert(table).values({column.name: key, **values})
    async with database.write() as connection:
        await connection.execute(insert.on_conflict_do_update(index_elements=[column], set_=values))


def _server_row(chosen: ServerSettings) -> dict[str, object]:
    return {
        "ruleset": chosen.ruleset,
        "pace": chosen.pace and str(chosen.pace),
        "deadline": chosen.deadline and chosen.deadline.total_seconds(),
        "gm_role": chosen.gm_role,
        "referee_role": chosen.referee_role,
        "modifier_cap": chosen.caps.modifier,
        "strikes_cap": chosen.caps.strikes,
        "gear_cap": chosen.caps.gear,
        "length": chosen.length and str(chosen.length),
    }
