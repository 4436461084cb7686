"""The pictures of saved characters and of scenes."""

from engine.errors import NotNow
from engine.store import portraits
from engine.store.database import ConcurrentWrite, Database
from engine.store.portraits import Subject
from engine.table.state import Table

__all__ = ["PortraitService", "Subject"]


class PortraitService:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_character(self, saved: str) -> bytes | None:
        async with self._database.read() as connection:
            return await portraits.of_character(connection, saved)

    async def of_scene(self, encounter: str) -> bytes | None:
        async with self._database.read() as connection:
            return await portraits.of_scene(connection, encounter)

    async def at_table(self, table: Table) -> dict[int, bytes]:
        """The portraits of a conflict's members, by seat."""
        if not any(seat.name for seat in table.seats):
            return {}
        async with self._database.read() as connection:
            return await portraits.at_table(connection, table)

    async def set(self, subject: Subject, saved: str, picture: bytes | None) -> None:
        """Gives a character a picture, or takes it away. The caller has checked whose it is."""
        try:
            async with self._database.write() as connection:
                await portraits.put(connection, subject, saved, picture)
        except ConcurrentWrite:
            raise NotNow("That character has just been changed or deleted. Try again.") from None
