"""The settings of a server and of a person, and the bot's notes to itself."""

from engine.store import settings
from engine.store.database import Database
from engine.table.preferences import PersonSettings, ServerSettings


class SettingsService:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def server(self, server: int | None) -> ServerSettings:
        """A server's settings. Outside a server, and until some are set, the defaults."""
        if server is None:
            return ServerSettings()
        async with self._database.read() as connection:
            return (await settings.of_servers(connection, [server])).get(server, ServerSettings())

    async def set_server(
        self, server: int, chosen: ServerSettings, was: ServerSettings | None = None
    ) -> None:
        """Saves the settings that differ from `was`, so that someone else's change is kept."""
        await settings.put_server(self._database, server, chosen, was)

    async def person(self, user: int) -> PersonSettings:
        async with self._database.read() as connection:
            return (await settings.of_people(connection, [user])).get(user, PersonSettings())

    async def set_person(
        self, user: int, chosen: PersonSettings, was: PersonSettings | None = None
    ) -> None:
        """Saves the settings that differ from `was`, so that a change made since is kept."""
        await settings.put_person(self._database, user, chosen, was)

    async def memo(self, name: str) -> str | None:
        """Something that the bot noted for its next start."""
        async with self._database.read() as connection:
            return await settings.memo(connection, name)

    async def set_memo(self, name: str, value: str) -> None:
        await settings.put_memo(self._database, name, value)
