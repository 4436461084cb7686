"""Each server's house rulesets. A conflict keeps its own copy, so changing one affects no play."""

from engine import limits
from engine.errors import BadInput, NotNow
from engine.parsing.parse_text import quoted
from engine.scripted.ruleset import Ruleset
from engine.scripted.ruleset_file import (
    DEFAULT,
    RESERVED,
    as_name,
    read_ruleset,
    ruleset_named,
    with_options,
    write_ruleset,
)
from engine.store import rulesets
from engine.store.database import Database
from engine.table.preferences import ServerSettings


class RulesetService:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def listed(self, server: int | None) -> dict[str, str]:
        """What each of a server's house rulesets is about, by name."""
        async with self._database.read() as connection:
            return await rulesets.listed(connection, server)

    async def named(self, server: int | None, name: str) -> Ruleset:
        """One of this server's rulesets, or else a built-in one."""
        if as_name(name) in RESERVED:
            return ruleset_named(name)
        async with self._database.read() as connection:
            file = await rulesets.file_of(connection, server, as_name(name))
        if file is None:
            return ruleset_named(name, [*await self.listed(server)])
        return read_ruleset(file.encode())

    async def chosen(
        self, server: int | None, defaults: ServerSettings, name: str | None, options: str | None
    ) -> Ruleset:
        """The named ruleset, or else the server's default, with any options switched on."""
        ruleset = await self.named(server, name or defaults.ruleset or DEFAULT)
        return with_options(ruleset, options) if options else ruleset

    async def save(self, server: int, ruleset: Ruleset) -> Ruleset | None:
        """Saves a house ruleset, and gives the one of the same name that it replaced, if any."""
        if ruleset.name in RESERVED:
            raise BadInput(
                f"{quoted(ruleset.name)} is a built-in ruleset. Give yours another name, "
                "in its file or with the name option."
            )
        file = write_ruleset(ruleset).decode()
        async with self._database.write() as connection:
            old = await rulesets.file_of(connection, server, ruleset.name)
            kept = await rulesets.listed(connection, server)
            if old is None and len(kept) >= limits.HOUSE_RULESETS:
                raise NotNow(
                    f"This server has {limits.HOUSE_RULESETS} house rulesets, which is the limit. "
                    "Make room with /ruleset remove."
                )
            await rulesets.put(
                self._database, connection, server, ruleset.name, ruleset.about, file
            )
        return None if old is None else read_ruleset(old.encode())

    async def remove(self, server: int, name: str) -> Ruleset:
        """Removes a house ruleset, and gives it back."""
        ruleset = await self.named(server, name)
        if ruleset.name not in await self.listed(server):
            raise BadInput(f"{quoted(ruleset.name)} is built in, and cannot be removed.")
        async with self._database.write() as connection:
            await rulesets.delete(connection, server, ruleset.name)
        return ruleset
