"""All that there is to know at a simulated table: each message and control, and each state."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.kit.custom_id import CustomId
from engine.games import GAMES
from engine.store import codec
from engine.table.state import Stage


@dataclass(frozen=True, eq=False)
class Control:
    message: Any
    component: dict
    readers: frozenset[int]

    @cached_property
    def id(self):
        return CustomId.parse(self.component["custom_id"])

    def is_one_of(self, verbs):
        """A verb may name its first argument too, as `do:undo` does, or `manage:` for none."""
        verb, first = self.id.verb, "".join(self.id.args[:1])
        return verb in verbs or f"{verb}:{first}" in verbs


class Watcher:
    def __init__(self, sim, people):
        self.sim, self.everyone = sim, frozenset(each.id for each in people)
        self._dms = {each.user.dm_channel.id: each.id for each in people}
        self.versions, self._drawn = {}, {}
        self.conflicts, self.before = {}, {}
        """Each conflict's whole state, now and at the look before."""
        self.visible = {}
        """The controls that are on each message."""
        self.stale = []
        """Those that were on one, and which a client that lags may still send."""

    def look(self):
        """Catches up, and gives the messages that are new or have changed."""
        self._read_conflicts()
        channels = self.sim.env.backend.messages.values()
        messages = {key: message for channel in channels for key, message in channel.items()}
        for deleted in sorted(self.visible.keys() - messages.keys()):
            self.stale += self.visible.pop(deleted)
        changed = []
        for key, message in messages.items():
            drawn = message.content, message.embeds, message.components, message.attachments
            if self._drawn.get(key) != drawn:
                self._drawn[key] = drawn
                self.stale += self.visible.get(key, ())
                self.visible[key] = self.controls(message)
                changed.append(message)
        return changed

    def readers(self, message):
        if message.channel_id in self._dms:
            return frozenset([self._dms[message.channel_id]])
        if message.is_ephemeral:
            return frozenset([int(message.interaction_metadata["user"]["id"])])
        return self.everyone

    def controls(self, message):
        return [
            Control(message, component, self.readers(message))
            for row in message.components
            for component in row.get("components", ())
            if "custom_id" in component and not component.get("disabled")
        ]

    def seen_by(self, user):
        return [c for controls in self.visible.values() for c in controls if user in c.readers]

    def current(self, user, table):
        """The controls that someone can see for a conflict's present moment."""
        return [
            control
            for control in self.seen_by(user)
            if control.id.conflict == table.id and control.id.prompt in (0, table.prompt)
        ]

    @property
    def unsealed(self):
        return [each for each in self.conflicts.values() if each.table.stage is not Stage.SEALED]

    @property
    def changed_conflicts(self):
        return [now for key, now in self.conflicts.items() if now is not self.before.get(key)]

    def _read_conflicts(self):
        self.before, self.conflicts = self.conflicts, {}
        with closing(sqlite3.connect(self.sim.bot.database.file)) as database:
            for key, version in database.execute("SELECT id, version FROM conflicts").fetchall():
                if self.versions.get(key) == version:
                    self.conflicts[key] = self.before[key]
                    continue
                row = database.execute(
                    "SELECT game, format, state FROM conflicts WHERE id=?", [key]
                )
                self.versions[key] = version
                self.conflicts[key] = codec.decode_state(*row.fetchone())

    def words_told(self):
        """The free text of every conflict's history."""
        with closing(sqlite3.connect(self.sim.bot.database.file)) as database:
            return repr(database.execute("SELECT words, event FROM entries").fetchall())


def awaited(conflict):
    """The users whose move it is."""
    table = conflict.table
    if table.clock.paused or table.over:
        people = table.players if table.gm is None else (table.gm,)
    else:
        people = GAMES[conflict.game].view(conflict).waiting_for
    return [user for who in people if (user := table.people[who].user)]
