"""How soon other people's taps are answered during an erasure, the daily round and a removal.

Run: python -m benchmarks.upkeep [CONFLICTS]

A tenth of the conflicts are one person's, a tenth are in the server that is erased, and a tenth are
past the host's retention. Taps come at random moments, whether or not earlier ones are answered.
"""

import asyncio
import itertools
import random
import sqlite3
import sys
import time
from contextlib import closing
from datetime import timedelta

from benchmarks import rig
from benchmarks.stock import finished_duels, stock, stock_the_past
from tests.fake_discord import BotProcess, until
from tests.fake_discord.duels import ACTIONS
from tests.fake_discord.world import new_id

OPEN = 500
PLAYED_AT = 100
MODELS = 20
A_SECOND = 50
QUIET_SECONDS = 10
YEAR = 365 * 24 * 3600
NEVER_DEFER = {"bot.kit.responder.DEFER_AFTER_SECONDS": 600}
"""So that a tap's time is to its real answer, and not to the note that it must wait."""


def sql(file, statement, *values):
    with closing(sqlite3.connect(file, timeout=5)) as database, database:
        return database.execute(statement, values).fetchall()


async def timed(name, duels, work):
    """Picks at the open duels for as long as `work` takes."""
    luck, loop, sent = random.Random(1), asyncio.get_running_loop(), []
    players = itertools.cycle(player for duel in duels for player in duel.players)
    working = asyncio.ensure_future(work)
    start = at = loop.time()
    while not working.done():
        player = next(players)
        sent.append(player.tap(player.dm.messages[-1], luck.choice(ACTIONS)))
        at += luck.expovariate(A_SECOND)
        await asyncio.sleep(at - loop.time())
    await working
    taps = await asyncio.gather(*sent)
    assert all(tap.replies == [tap.message] for tap in taps), "each must redraw its picker"
    times = sorted(1000 * tap.seconds for tap in taps)
    shares = (f"{times[int(share * (len(times) - 1))]:.0f}" for share in (0.5, 0.99, 1))
    return name, f"{at - start:.0f}", len(times), *shares


async def erasure(user):
    """As a person does it: sees their data, is asked, and agrees."""

    async def answer(asked, verb):
        while not (found := [each for each in asked.replies if each.having(verb)]):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        return found[0]

    asked = user.command(user.dm, "privacy")
    shown = await answer(asked, "erase?")
    while "Your copy" not in asked.text:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    question = await answer(user.tap(shown, ":erase?"), "erase")
    user.tap(question, ":erase")
    while "is erased" not in question.text:  # noqa: ASYNC110
        await asyncio.sleep(0.05)


async def until_none(file, query, *values):
    """Waits until a query finds nothing."""
    while await asyncio.to_thread(sql, file, query, *values):  # noqa: ASYNC110
        await asyncio.sleep(0.25)


async def main(count):
    tenth, luck, rows = count // 10, random.Random(1), []
    async with rig.stage() as (discord, folder):
        models = await finished_duels(rig.feint(discord, folder), MODELS)
    async with rig.stage() as (discord, folder):
        duels = await stock(rig.feint(discord, folder), OPEN, PLAYED_AT)
        file, leaver, others = folder / "feint.db", discord.user("Ann"), discord.servers[:]
        removed, dormant = discord.server(), discord.server()
        owners = [(each.id, new_id()) for each in (removed, dormant) for _ in range(tenth)]
        owners += [(luck.choice(others).id, leaver.id) for _ in range(tenth)]
        owners += [(luck.choice(others).id, new_id()) for _ in range(count - OPEN - 3 * tenth)]
        luck.shuffle(owners)
        empty = file.stat().st_size
        stock_the_past(file, models, owners)
        size = file.stat().st_size
        rig.settle_memory()

        async def during(name, work, patches=None, **settings):
            async with BotProcess(discord, folder, patches=patches or {}, **settings) as bot:
                await until(lambda: "Connected as" in bot.log)
                rows.append(await timed(name, duels, work))
                assert "ERROR" not in bot.log, bot.log
                await bot.stop()

        await during("Nothing", asyncio.sleep(QUIET_SECONDS))
        await during(f"/privacy and erasing, for someone in {tenth:,}", erasure(leaver))
        assert not sql(file, "SELECT 1 FROM attendance WHERE user_id = ?", leaver.id)

        aged = "SELECT id FROM conflicts WHERE server = ?"
        sql(file, f"UPDATE entries SET at = at - {YEAR} WHERE conflict_id IN ({aged})", dormant.id)
        sql(file, f"UPDATE conflicts SET opened = opened - {YEAR} WHERE server = ?", dormant.id)
        name = f"The daily round: deleting {tenth:,} old ones"
        await during(name, until_none(file, aged, dormant.id), FEINT_KEEP_DAYS="100")

        discord.servers.remove(removed)
        sql(
            file,
            "INSERT INTO servers (server, removed) VALUES (?, ?)",
            removed.id,
            time.time() - YEAR,
        )
        unfinished = (
            "SELECT 1 FROM memos WHERE name LIKE '% owed%' "
            "UNION ALL SELECT 1 FROM servers WHERE removed IS NOT NULL"
        )
        await during(
            f"Erasing a server of {tenth:,}, and rewriting the file with no lull",
            until_none(file, unfinished),
            {"bot.hosting.scrubber.LONGEST_DELAY": timedelta(0), **NEVER_DEFER},
        )
        assert sql(file, "SELECT count(*) FROM conflicts") == [(count - 2 * tenth,)]
        assert sql(file, "PRAGMA quick_check") == [("ok",)]
        data = file.read_bytes()
        traces = (form for id in (leaver.id, removed.id) for form in (b"%d" % id, id.to_bytes(8)))
        assert not any(trace in data for trace in traces)

    rig.print_table(("During", "Seconds", "Taps", "Median ms", "99% ms", "Slowest ms"), *rows)
    print(f"\n{count:,} conflicts take {size / 1e6:.0f} MB.")
    print(f"A finished duel takes {(size - empty) / len(owners) / 1e3:.1f} KB.")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 50_000))
