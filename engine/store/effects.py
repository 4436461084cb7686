"""How each `Load` is read, and each `StoreEffect` written. A game lists its own in `games`."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from typing import Any, TypeAlias

from engine.store import Connection, cups, settings, sheet_copies
from engine.store.games import GAME_STORES
from engine.table.competition import CompetitionsRunBy
from engine.table.conscripting import HasUsedFeint
from engine.table.effects import Load, StoreEffect
from engine.table.preferences import SettingsOfPerson, SettingsOfServer
from engine.table.sheets import CopySheets, SetSheet

Reader: TypeAlias = Callable[[Connection, list[Any]], Awaitable[Mapping[Any, object]]]
"""Reads the loads of one kind: given their keys, it gives what exists under each."""
Writer: TypeAlias = Callable[[Connection, list[Any]], Awaitable[None]]
"""Writes the effects of one kind, given in the order that they were decided."""

READERS: dict[type[Load[Any]], Reader] = {
    SettingsOfServer: settings.of_servers,
    SettingsOfPerson: settings.of_people,
    CompetitionsRunBy: cups.run_by,
    HasUsedFeint: settings.have_used_feint,
    **{kind: reader for store in GAME_STORES for kind, reader in store.READERS.items()},
}
WRITERS: dict[type[StoreEffect], Writer] = {
    CopySheets: sheet_copies.copy,
    SetSheet: sheet_copies.save,
    **{kind: writer for store in GAME_STORES for kind, writer in store.WRITERS.items()},
}


async def read(connection: Connection, wanted: Collection[Load[Any]]) -> dict[Load[Any], object]:
    """Each thing that is wanted, or None where it does not exist."""
    loaded: dict[Load[Any], object] = {}
    for kind in {type(load) for load in wanted}:
        keys = [load.key for load in wanted if type(load) is kind]
        found = await READERS[kind](connection, keys)
        loaded |= {kind(key): found.get(key) for key in keys}
    return loaded


async def write(connection: Connection, effects: Sequence[StoreEffect]) -> None:
    for kind in dict.fromkeys(map(type, effects)):
        await WRITERS[kind](connection, [each for each in effects if type(each) is kind])
