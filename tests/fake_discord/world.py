"""Servers, channels and messages, and how Discord describes each."""

import asyncio
import itertools
import time

from discord import Permissions

PATIENCE_SECONDS = 60
"""Only a failing test waits this long."""

JOINED = "2025-01-01T00:00:00+00:00"
GRANTED = 309237697536

_ids = itertools.count((int(time.time() * 1000) - 1420070400000) << 22, 1 << 22)


def new_id():
    return next(_ids)


def user_payload(id, name, **more):
    return {"id": str(id), "username": name, "discriminator": "0", "avatar": None, **more}


def member_payload(**more):
    return {"roles": [], "joined_at": JOINED, "flags": 0, **more}


BOT = user_payload(1 << 60, "Feint", bot=True)


async def until(check):
    """Waits for `check()` to give something true, and gives that."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not (found := check()):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    return found


class Message:
    def __init__(self, channel, body):
        self.id, self.channel, self.body = new_id(), channel, body
        self.deleted, self.carrier = False, None
        """The interaction on whose token it came, if any."""

    @property
    def text(self):
        embeds = self.body.get("embeds") or []
        parts = (t for e in embeds for t in (e.get("description"), e.get("footer", {}).get("text")))
        return "\n".join(filter(None, (self.body.get("content"), *parts)))

    @property
    def controls(self):
        return [each for row in self.body.get("components") or [] for each in row["components"]]

    def labelled(self, label):
        return [c for c in self.controls if c.get("label", c.get("placeholder")) == label]

    def having(self, verb):
        """Its controls with this verb in their ids."""
        return [c for c in self.controls if c.get("custom_id", ":").split(":")[1] == verb]

    def edit(self, body):
        self.body = self.body | body
        self.channel.changed()

    def delete(self):
        self.deleted = True
        self.channel.messages[:] = [each for each in self.channel.messages if each.id != self.id]
        self.channel.changed()

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT,
            "timestamp": JOINED,
            "content": self.body.get("content") or "",
            "embeds": self.body.get("embeds") or [],
            "components": self.body.get("components") or [],
            "flags": self.body.get("flags", 0),
        } | ({"webhook_id": BOT["id"]} if self.carrier else {})

    def __repr__(self):
        return f"<{self.text!r}>"


class Channel:
    """A server's channel, a thread if it has a parent, or a DM if it has a recipient.

    With none of these it is a DM between people, which the bot is not in.
    """

    def __init__(self, discord, server=None, parent=None, recipient=None):
        self.id, self.discord, self.server = new_id(), discord, server
        self.parent, self.recipient, self.name = parent, recipient, "table"
        self.messages = []
        self.archived = self.locked = self.deleted = False
        self.denied = Permissions()
        self.is_voice = False
        self.banned_word = None
        """AutoMod refuses a message that has it, or makes a guest's answer private."""
        self._watchers = []
        discord.channels[self.id] = self

    @property
    def permissions(self):
        return Permissions(GRANTED & ~(self.parent or self).denied.value)

    @property
    def has_bot(self):
        return self.server.has_bot if self.server else self.recipient is not None

    @property
    def installed_by_a_person(self):
        """Whether Feint's commands are here only because someone brought them along."""
        return not self.server.has_commands if self.server else self.recipient is None

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)

    def trips_automod(self, body):
        return bool(self.banned_word) and self.banned_word in Message(self, body).text

    def thread(self, name="table"):
        thread = Channel(self.discord, self.server, parent=self)
        thread.name = name
        self.server.tell("THREAD_CREATE", thread.payload())
        return thread

    def deny(self, **permissions):
        """Takes exactly these permissions from the bot. With none, it has them all again."""
        self.denied = Permissions(**permissions)
        self.server.tell("CHANNEL_UPDATE", self.payload())

    def set_thread(self, *, archived=False, locked=False):
        self.archived, self.locked = archived, locked
        self.server.tell("THREAD_UPDATE", self.payload())

    def post(self, body):
        self.messages.append(Message(self, body))
        self.changed()
        return self.messages[-1]

    def changed(self):
        watchers, self._watchers = self._watchers, []
        for watcher in watchers:
            if not watcher.done():
                watcher.set_result(None)

    def change(self):
        """A future that is done at the next post or edit."""
        self._watchers.append(asyncio.get_running_loop().create_future())
        return self._watchers[-1]

    def find(self, wanted):
        """The newest message that has a control with this label or `:verb`, or says this."""
        newest = reversed(self.messages)
        if wanted.startswith(":"):
            return next((m for m in newest if m.having(wanted[1:])), None)
        found = (m for m in newest if m.labelled(wanted) or wanted in m.text)
        return next(found, None)

    async def card(self, wanted):
        """Waits until `find` finds it."""
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not (found := self.find(wanted)):
                    await self.change()
        except TimeoutError:
            raise AssertionError(f"No card with {wanted!r} among {self.messages}") from None
        return found

    def payload(self):
        if self.recipient:
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.payload]}
        if self.server is None:
            return {"id": str(self.id), "type": 3, "name": None, "owner_id": "1", "recipients": []}
        server = str(self.server.id)
        shared = {"id": str(self.id), "guild_id": server, "name": self.name}
        if self.parent is None:
            everyone = {"id": server, "type": 0, "allow": "0", "deny": str(self.denied.value)}
            kind = {"type": 2, "bitrate": 64000, "user_limit": 0} if self.is_voice else {"type": 0}
            return shared | kind | {"position": 0, "permission_overwrites": [everyone]}
        return shared | {
            "type": 11,
            "parent_id": str(self.parent.id),
            "owner_id": BOT["id"],
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 10080,
                "archive_timestamp": JOINED,
            },
        }


class Server:
    """Discord's own Add App button can leave one with the commands, but not the bot."""

    def __init__(self, discord, shard, has_bot=True, has_commands=True):
        self.discord, self.shard, self.channels = discord, shard, []
        self.has_bot, self.has_commands = has_bot, has_commands
        self.allows_external_apps = self.allows_uploads = True
        while ((id := new_id()) >> 22) % discord.gateway.shards != shard:
            pass
        self.id = id
        self.tell("GUILD_CREATE", self.payload())

    def channel(self):
        self.channels.append(Channel(self.discord, self))
        self.tell("CHANNEL_CREATE", self.channels[-1].payload())
        return self.channels[-1]

    def tell(self, event, data):
        if self.has_bot:
            self.discord.gateway.dispatch(self.shard, event, data)

    def payload(self):
        return {
            "id": str(self.id),
            "name": "Server",
            "owner_id": "1",
            "member_count": 2,
            "roles": [{"id": str(self.id), "name": "@everyone", "permissions": str(GRANTED)}],
            "members": [member_payload(user=BOT)],
            "channels": [channel.payload() for channel in self.channels],
        }
