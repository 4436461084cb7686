"""The least that a durable discord.py bot can do: commit one row for each click, and answer."""

import asyncio
import os

import aiosqlite
import discord


class BareBot(discord.Client):
    async def setup_hook(self):
        self.one_at_a_time = asyncio.Lock()
        self.database = await aiosqlite.connect("bare.db", isolation_level=None)
        await self.database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE IF NOT EXISTS clicks (id INTEGER PRIMARY KEY, user INTEGER)"
        )

    async def on_interaction(self, interaction):
        async with self.one_at_a_time:
            row = interaction.id, interaction.user.id
            await self.database.execute("INSERT INTO clicks VALUES (?, ?)", row)
        await interaction.response.edit_message(content="Saved.")


def main():
    bot = BareBot(intents=discord.Intents(guilds=True), max_messages=None)
    bot.run(os.environ["DISCORD_TOKEN"], log_handler=None)
