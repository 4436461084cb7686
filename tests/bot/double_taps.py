"""Taps controls twice, and objects if the second tap changes anything.

It starts from the cards that someone sees, and follows each private card that a tap brings.
"""

import sqlite3
from contextlib import closing

from discord import ComponentType

from bot.kit.custom_id import CustomId
from tests.bot.clients import use

_BOOKKEEPING = {"posts", "tokens"}
"""Tables that record the tap itself, or the redrawing of a card."""


def database_of(sim):
    return closing(sqlite3.connect(sim.bot.database.file))


def outcome(sim, database):
    """All that is stored, and how many messages there are besides private answers."""
    channels = sim.env.backend.messages.values()
    found = {"messages": sum(not each.is_ephemeral for sent in channels for each in sent.values())}
    names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    for table in {name for (name,) in names} - _BOOKKEEPING:
        columns = "id, state" if table == "conflicts" else "*"  # Any command raises `version`.
        found[table] = database.execute(f"SELECT {columns} FROM {table}").fetchall()
    return found


class DoubleTaps:
    """Tries each label of these `verbs` once. In a menu of people it chooses `someone`."""

    def __init__(self, sim, database, verbs, someone):
        self._sim, self._database, self._verbs, self._someone = sim, database, verbs, someone
        self._tried = set()

    @property
    def missed(self):
        return self._verbs - {verb for verb, _ in self._tried}

    def controls_on(self, cards):
        """Each control with its message, which a later tap may redraw or delete."""
        message_of = self._sim.env.backend.get_message
        return [
            (control, label, message_of(card.message.channel.id, card.message.id))
            for card in reversed(cards)
            for control, label in zip(card.controls, card.labels, strict=True)
        ]

    async def try_all(self, player, controls):
        """Tries each from the present state of the database, and leaves that as it was."""
        with closing(sqlite3.connect(":memory:")) as before:
            self._database.backup(before)
            for control, label, message in controls:
                verb = CustomId.parse(control.custom_id).verb
                # Manage shows each person a panel of their own.
                name = verb, (player.user.name if verb == "manage" else label)
                if verb in self._verbs and name not in self._tried:
                    await self._try(player, control, message, name)
                    before.backup(self._database)

    async def _try(self, player, control, message, name):
        first = await self._tap(player, control, message)
        if any(card.refusal for card in first.cards):
            return
        self._tried.add(name)
        brought, once = self.controls_on(first.cards), outcome(self._sim, self._database)
        await self._tap(player, control, message)
        assert outcome(self._sim, self._database) == once, f"A second tap on {name} acted again"
        await self.try_all(player, brought)

    async def _tap(self, player, control, message):
        chosen = {}
        if control.type is ComponentType.user_select:
            chosen = {"member": self._someone.member}
        elif control.type is ComponentType.select:
            chosen = {"values": [control.options[-1].value]}
        return await use(self._sim, player.user, message, control.custom_id, **chosen)
