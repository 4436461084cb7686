"""Every control and form that a release posted still works, whatever today's cards show.

`controls-VERSION.sql` is a database as that release wrote it, with a scene for each use. The JSON
beside it lists the uses, each with its literal id and with what the release did about it: the
stored values that it `sets`, or that it `opens` a form or a card. Never edit either file.
"""

import json
from datetime import timedelta
from pathlib import Path

import discord
import pytest

from bot.kit.custom_id import CustomId
from tests.bot.clients import use
from tests.bot.effects import all_shown, is_refusal, stored
from tests.databases import dump_of, load_dump
from tests.engine.store.playing import ANN, BO, CHANNEL, GM, SERVER

FIXTURES = Path(__file__).parents[1] / "fixtures"


class OldServer:
    """Gives an old database's people, channels and messages a counterpart in the simulator."""

    def __init__(self, sim, server, channels, people):
        self.sim, self.messages = sim, {}
        self.ids = {server: sim.server.id}
        self.ids |= {old: sim.server.create_text_channel("scene").id for old in channels}
        self.people = {old: sim.player(name) for old, name, _ in people}
        for old, _, dms in people:
            self.ids |= {old: self.people[old].id, dms: self.people[old].user.dm_channel.id}

    def post(self, old, channel, private=False):
        backend, flags = self.sim.env.backend, discord.MessageFlags(ephemeral=private).value
        self.messages[old] = backend.create_message(
            self.ids[channel], backend.bot_user.id, "An old card", flags=flags, broadcast=False
        )
        self.ids[old] = self.messages[old].id

    async def upgrade(self, dump):
        """Starts today's bot on the old database."""
        await self.sim.bot.release()
        load_dump(dump, self.sim.bot.database.file, self.ids)
        await self.sim.restart()


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("controls-*.json")), ids=lambda f: f.stem)
async def test_each_control_and_form_does_what_it_did(sim, file):
    release = json.loads(file.read_text("utf-8"))
    uses = release["uses"]
    assert {CustomId.parse(each["id"]).verb for each in uses} == set(release["verbs"])
    old = OldServer(sim, release["server"], release["channels"], release["people"])
    for each in uses:
        old.post(each["message"], each["channel"], private=each["on"] == "private")
    await old.upgrade(file.with_suffix(".sql").read_text("utf-8"))

    for each in uses:
        name, player, message = each["id"], old.people[each["by"]], old.messages[each["message"]]
        reply = await use(sim, player, message, name, each.get("values"), each.get("fields"))
        assert reply.result.acknowledged and not is_refusal(reply), (name, reply.text)
        if "opens" in each:
            assert reply.fields if each["opens"] == "form" else reply.cards, name
            assert each.get("shows", "").lower() in all_shown(reply).lower(), name
        else:
            now = stored(sim.bot.database.file, CustomId.parse(name).conflict, player.id)
            expected = {path: old.ids.get(value, value) for path, value in each["sets"].items()}
            assert {path: now.get(path) for path in expected} == expected, name


async def test_the_agree_button_of_a_pending_proposal_still_agrees(sim):
    people = [(each.user, each.name, each.user + 1) for each in (GM, ANN, BO)]
    old = OldServer(sim, SERVER, [CHANNEL], people)
    old.post("card", CHANNEL)
    await sim.wait(timedelta(hours=1))
    await old.upgrade(dump_of(FIXTURES / "feint-0.1.0.db"))

    await use(sim, old.people[GM.user], old.messages["card"], "f1:answer:old04:5:6:1")
    now = stored(sim.bot.database.file, "old04", 0)
    assert (now["/table/proposal"], now["/board/phase"]) == (None, "contest")
