"""The database is full, locked, too new or damaged."""

import asyncio
import copy
import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.fake_discord import Fault, until
from tests.fake_discord.duels import Duel

ROUND_ONE = ["1.1", "1.2", "1.3"]
ATTACKS = ("Attack",) * 3


async def begun(bot):
    duel = await Duel(bot.discord.server().channel()).begin(strikes="20/20")
    await bot.drained()
    return duel


def run(bot, sql, *values):
    with closing(sqlite3.connect(bot.file)) as database, database:
        return database.execute(sql, values).fetchall()


def contents(bot):
    with closing(sqlite3.connect(bot.file)) as database:
        return list(database.iterdump())


@contextmanager
def full_disk(bot):
    """The journal can grow by a page and a half, so a commit fails with part of it written."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit another process's files")
    room = bot.file.with_name("feint.db-wal").stat().st_size + 6000
    limits = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, limits[1]))
    yield
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, limits)


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.file, timeout=60)) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


async def test_held_cards_come_though_the_first_try_to_release_them_fails(own_bot):
    own_bot.patches["engine.store.database.LOCK_WAIT_SECONDS"] = 0.1
    await own_bot.start()
    duel = await begun(own_bot)
    await until(lambda: "Connected as" in own_bot.log)
    duel.channel.deny(view_channel=True)
    await duel.play_round(ATTACKS)
    await own_bot.drained()
    with locked(own_bot):
        duel.channel.deny()
        await until(lambda: "The database failed" in own_bot.log)
    await until(lambda: duel.reveals == ROUND_ONE)


@pytest.mark.parametrize("fault", [full_disk, locked])
async def test_a_move_that_cannot_be_saved_says_so_and_changes_nothing(own_bot, fault):
    own_bot.patches["engine.store.database.LOCK_WAIT_SECONDS"] = 0.1
    await own_bot.start()
    duel = await begun(own_bot)
    ann, bo = duel.players
    await duel.script(ann)
    picker = await duel.pick(bo)
    await own_bot.drained()
    before = contents(own_bot)
    with fault(own_bot):
        assert "That was not saved" in (await bo.tap(picker, "Lock in")).text
        assert contents(own_bot) == before
    await bo.tap(picker, "Lock in")
    await own_bot.drained()
    assert duel.reveals == ROUND_ONE


async def test_a_card_whose_receipt_cannot_be_saved_is_not_sent_again(own_bot):
    await own_bot.start()
    duel, released = await begun(own_bot), asyncio.Event()
    own_bot.discord.faults.append(Fault("send", duel.channel, first=released.wait))
    await duel.play_round(ATTACKS)
    await duel.pick(duel.players[1])
    with full_disk(own_bot):
        released.set()
        await until(lambda: own_bot.log.count("The database failed") >= 3)
        own_bot.discord.nonces.clear()
    await own_bot.drained()
    assert duel.reveals == ROUND_ONE


async def test_a_slow_save_is_deferred_privately_and_answered_after_the_commit(own_bot):
    own_bot.patches["bot.kit.responder.DEFER_AFTER_SECONDS"] = 0.05
    own_bot.patches["engine.store.database.LOCK_WAIT_SECONDS"] = 600
    await own_bot.start()
    duel = Duel(own_bot.discord.server().channel())
    ann, bo = duel.players
    with locked(own_bot):
        asked = await ann.command(duel.channel, "duel challenge", opponent=bo, modifier="5")
        assert asked.text == ""
    await until(lambda: "The challenge is issued" in asked.text)
    await own_bot.drained()
    assert duel.channel.messages == [duel.channel.find("Accept")]


async def test_a_database_from_a_newer_feint_is_refused_untouched(own_bot):
    await own_bot.start()
    await own_bot.stop()
    run(own_bot, "UPDATE alembic_version SET version_num = '9999'")
    before = own_bot.file.read_bytes()
    own_bot.spawn()
    assert await own_bot.exited() == 1
    assert "written by a newer Feint" in own_bot.log
    assert own_bot.file.read_bytes() == before


async def test_one_unreadable_conflict_stops_no_other_and_loses_nothing(own_bot):
    own_bot.settings["FEINT_REVEAL_PAUSE"] = "600"
    await own_bot.start()
    damaged, sound = await begun(own_bot), await begun(own_bot)
    ann = damaged.players[0]
    picker = copy.copy(await damaged.picker(ann))
    own_bot.discord.faults.append(Fault("send", damaged.channel, first=asyncio.Event().wait))
    for duel in damaged, sound:
        await duel.play_round(ATTACKS)
    await own_bot.kill()
    run(own_bot, "UPDATE conflicts SET state = '!' || state WHERE channel = ?", damaged.channel.id)

    own_bot.settings["FEINT_REVEAL_PAUSE"] = "0"
    await own_bot.start(ahead=3600)
    await own_bot.drained()
    assert (damaged.reveals, sound.reveals) == ([], ROUND_ONE)
    assert "cannot read" in (await ann.tap(picker, "Attack")).text
    assert "None are open" in (await ann.command(damaged.channel, "conflict list")).text

    await own_bot.kill()
    run(own_bot, "UPDATE conflicts SET state = ltrim(state, '!')")
    await own_bot.start(ahead=3 * 3600)
    await until(lambda: damaged.reveals == ROUND_ONE)
