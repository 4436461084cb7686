"""Every conflict in a released version's database can be played to its end through the bot."""

import time
from pathlib import Path

import pytest

from bot.kit.card import REFUSED
from engine.record import read_record, write_record
from engine.store import codec
from engine.store.admin.backups import restore
from engine.table.state import Stage
from engine.table.turn import Actor
from engine.verifying import verify_record
from tests.databases import dump_of, load_dump
from tests.engine.store.playing import ANN, BO, CHANNEL, CY, GM, SERVER, START, referee_of

FIXTURES = sorted((Path(__file__).parents[2] / "fixtures").glob("feint-*.db"))
FOUGHT_OUT = "old02", "old13"
"""One of each game. To save time, the others are conceded after a move or two."""


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
async def test_each_conflict_plays_to_a_sealed_record(
    own_bot, fixture, backend, new_address, connect
):
    bot, channel = own_bot, own_bot.discord.server().channel()
    ids, users = {SERVER: channel.server.id, CHANNEL: channel.id, CHANNEL + 1: channel.id}, {}
    for old in GM, ANN, BO, CY:
        user = bot.discord.user(old.name)
        users[user.id] = user
        ids |= {old.user: user.id, old.user + 1: user.dm.id}
    load_dump(dump_of(fixture), bot.file, ids)
    if backend == "postgres":
        bot.settings["FEINT_DATABASE_URL"] = address = await new_address(backend)
        await restore(bot.file, connect(address))
    conflicts = await bot.query("SELECT id FROM conflicts ORDER BY id")
    await bot.start(ahead=START.timestamp() + 3600 - time.time())

    referee = referee_of(connect(bot.settings["FEINT_DATABASE_URL"]))
    for (conflict,) in conflicts:
        table = OldConflict(bot, channel, users, referee, conflict)
        await table.play_out()
        view, history = await referee.history(conflict, table.watcher)
        assert view.table.stage is Stage.SEALED, conflict
        dice = sum(len(entry.dice) for entry in history)
        assert verify_record(read_record(write_record(view, history))) == dice, conflict


class OldConflict:
    """Every move goes through the bot. The referee is only asked whose move it is."""

    def __init__(self, bot, channel, users, referee, conflict):
        self.bot, self.channel, self.users, self.id = bot, channel, users, conflict
        self.referee = referee
        self.watcher = self.host = None

    async def view(self):
        await self.bot.drained()
        return await self.referee.view(self.id, self.watcher)

    async def do(self, user, command, **options):
        answer = await user.command(self.channel, command, conflict=self.id, **options)
        assert REFUSED not in answer.text, (self.id, command, answer.text)

    async def newest_card_with(self, label):
        await self.do(self.host, "conflict status")
        await self.bot.drained()
        cards = (card for each in self.bot.discord.channels.values() for card in each.messages)
        mine = [c for c in cards if any(self.id in b["custom_id"] for b in c.labelled(label))]
        return max(mine, key=lambda card: card.id)

    async def tap(self, label):
        answer = await self.host.tap(await self.newest_card_with(label), label)
        if anyway := [each for each in answer.replies if each.labelled("Begin anyway")]:
            await self.host.tap(anyway[0], "Begin anyway")

    async def play_out(self):
        ((game, format, state),) = await self.bot.query(
            "SELECT game, format, state FROM conflicts WHERE id = :id", id=self.id
        )
        table = codec.decode_state(game, format, state).table
        self.host = host = self.users[table.people[table.gm or 0].user]
        self.watcher = Actor(host.id, host.name, self.channel.server.id, self.channel.id)
        view = await self.view()
        if view.code:
            guest = next(each for each in self.users.values() if each is not host)
            await guest.command(guest.dm, "duel join", code=view.code, modifier="5")
        elif view.table.stage is Stage.LOBBY:
            await self.tap("Begin")
        if table.clock.paused:
            await self.do(host, "conflict resume")
        for _ in range(200 if self.id in FOUGHT_OUT else 2):
            if (view := await self.view()).table.over:
                break
            if table.gm is not None:
                await self.do(host, "conflict force")
            elif view.wait.secret:
                awaited = self.users[view.table.people[view.waiting_for[0]].user]
                await self.do(awaited, "script", actions="aaa")
        if not (await self.view()).table.over:
            assert self.id not in FOUGHT_OUT
            await self.do(host, "conflict concede")
        if table.hides_foe:
            closing = await self.newest_card_with("Manage")
            await self.host.manage(closing, "Show the foe", "Yes, show the foe")
        elif (await self.view()).table.stage is not Stage.SEALED:
            await self.host.manage(await self.newest_card_with("Manage"), "Finalise")
