"""Fills a database with copies of duels that the real bot played."""

import asyncio
import json
import re
import sqlite3
from contextlib import closing

from engine.services.referee import Referee, new_code
from engine.store.database import Database
from engine.table.endings import Finalise
from engine.table.turn import Actor
from tests.fake_discord.duels import Duel
from tests.fake_discord.world import Message, new_id

IN_A_SERVER = 10


async def stock(bot, count, playable):
    """Leaves the bot stopped. Gives an even sample of the duels, with their cards in Discord."""
    discord = bot.discord
    async with bot:
        model = await Duel(discord.server().channel()).begin(strikes="20/20")
        await model.play_round()
        await model.picker(model.players[0])
        await bot.drained()
        await bot.stop()
    discord.gateway.sessions.clear()
    duels = []
    with closing(sqlite3.connect(bot.file)) as database, database:
        database.execute("PRAGMA cache_size = -500000")
        tables = "conflicts", "attendance", "entries", "posts", "people"
        rows = {table: database.execute(f"SELECT * FROM {table}").fetchall() for table in tables}
        rows["posts"] = [(None, *row[1:]) for row in rows["posts"]]
        old = _ids(model, rows["conflicts"][0][0])
        anywhere = re.compile("|".join(map(str, old)))
        for number in range(count - 1):
            if number % IN_A_SERVER == 0:
                server = discord.server()
            code, channel = f"{new_id() >> 22:x}"[::-1], server.channel()
            if number % ((count - 1) // playable) == 0:
                duels.append(_copy(model, channel, old[0], code))
                new = _ids(duels[-1], code)
            else:
                new = [code, server.id, channel.id, *(new_id() for _ in old[3:])]
            _insert(database, rows, dict(zip(old, new, strict=True)), anywhere)
        # A second apart: the limit on opening reads all that anyone opened in the last minute.
        database.execute("UPDATE conflicts SET opened = opened - rowid")
    return duels[:playable]


async def finished_duels(bot, count):
    """Plays and seals them. Gives, for each, its rows by table and the ids that are in them."""
    async with bot:
        duels = [await Duel(bot.discord.server().channel(), n).begin() for n in range(count)]
        await asyncio.gather(*(duel.finish() for duel in duels))
        await bot.drained()
        await bot.stop()
        ids = dict(await bot.query("SELECT channel, id FROM conflicts"))
        referee = Referee(Database.at(bot.file))
        for duel in duels:
            await referee.play(ids[duel.channel.id], Actor(duel.players[0].id, "Ann"), Finalise())
        await referee.close()
        await bot.start()
        await bot.drained()
    models = []
    with closing(sqlite3.connect(bot.file)) as database:
        for duel in duels:
            code, rows = ids[duel.channel.id], {}
            for table in "conflicts", "attendance", "entries", "posts", "results", "result_players":
                query = f"SELECT * FROM {table} WHERE {'id' if not rows else 'conflict_id'} = ?"
                rows[table] = database.execute(query, (code,)).fetchall()
            rows["posts"] = [(None, *row[1:]) for row in rows["posts"]]
            things = duel.channel.server, *duel.players, duel.channel
            models.append((rows, [code, *(thing.id for thing in things)]))
    return models


def stock_the_past(file, models, owners):
    """Adds a finished duel for each of `owners`, which are the ids of a server and a challenger."""
    patterns = [re.compile("|".join(map(str, old))) for _, old in models]
    with closing(sqlite3.connect(file)) as database, database:
        database.executescript("PRAGMA cache_size = -500000; PRAGMA secure_delete = ON")
        for number, (server, user) in enumerate(owners):
            rows, old = models[number % len(models)]
            new = new_code(10), server, user, new_id(), new_id()
            _insert(
                database, rows, dict(zip(old, new, strict=True)), patterns[number % len(models)]
            )


def _places(duel):
    return duel.channel, *(player.dm for player in duel.players)


def _ids(duel, code):
    messages = (message for place in _places(duel) for message in place.messages)
    things = duel.channel.server, *_places(duel), *duel.players, *messages
    return [code, *(thing.id for thing in things)]


def _copy(model, channel, old_code, code):
    duel = Duel(channel, seed=code)
    duel.round = model.round
    for source, place in zip(_places(model), _places(duel), strict=True):
        bodies = (json.dumps(each.body).replace(old_code, code) for each in source.messages)
        place.messages = [Message(place, json.loads(body)) for body in bodies]
    return duel


def _insert(database, rows, swaps, anywhere):
    spelled = {str(old): str(new) for old, new in swaps.items()}
    for table, models in rows.items():
        copies = [[swaps.get(value, value) for value in row] for row in models]
        if table == "conflicts":
            copies = [
                [anywhere.sub(lambda m: spelled[m[0]], v) if type(v) is str else v for v in row]
                for row in copies
            ]
        marks = ", ".join("?" * len(models[0]))
        database.executemany(f"INSERT INTO {table} VALUES ({marks})", copies)
