"""A tap that waits for the database must not look like one that was saved."""

import sqlite3
from contextlib import closing

from tests.fake_discord import BotProcess, until
from tests.fake_discord.duels import Duel


async def test_a_slow_tap_says_that_it_is_not_done_for_as_long_as_it_is_not(discord, tmp_path):
    patient = {"bot.kit.responder.DEFER_AFTER_SECONDS": 600}
    async with BotProcess(discord, tmp_path, patches=patient) as bot:
        duel = await Duel(discord.server().channel()).begin()
        ann = duel.players[0]
        picker = await duel.picker(ann)
        await bot.drained()
        await bot.stop()
        bot.patches = {
            "bot.kit.responder.DEFER_AFTER_SECONDS": 0.05,
            "engine.store.database.LOCK_WAIT_SECONDS": 600,
        }
        await bot.start()
        await bot.drained()

        async def slow_tap(action):
            lock.execute("BEGIN IMMEDIATE")
            before, tap = picker.text, ann.tap(picker, action)
            await until(lambda: "Not done yet" in tap.text)
            assert picker.text == before
            assert tap.replies[0] not in ann.dm.messages, "only they see it"
            return before, tap.replies[0]

        with closing(sqlite3.connect(bot.file, timeout=60)) as lock:
            before, note = await slow_tap("Feint")
            lock.rollback()
            await until(lambda: note.deleted)
            assert picker.text != before

            _, note = await slow_tap("Defend")
            await bot.kill()
            assert not note.deleted
