"""People, and the commands, taps and forms that they send."""

import asyncio
import time

from discord import Permissions

from tests.fake_discord import world
from tests.fake_discord.world import BOT, Channel, Message

_COMMAND, _TAP, _FORM = 2, 3, 5
_SAY, _THINK, _REDRAW, _OPEN_FORM = 4, 5, 7, 9
_EPHEMERAL = 64


class Interaction:
    """Sent as soon as it is made. Await it for the bot's first answer."""

    def __init__(self, user, channel, kind, data, message=None):
        self.id, self.user, self.channel, self.message = world.new_id(), user, channel, message
        self.data, self.original, self.form = data, message, None
        self.replies, self.follow_ups, self.expired = [], 0, False
        self.seconds = None
        """How long the first answer took."""
        self._answered = asyncio.Event()
        self._thinking = False
        payload = {
            "id": str(self.id),
            "application_id": BOT["id"],
            "type": kind,
            "token": f"token-{self.id}",
            "version": 1,
            "attachment_size_limit": 10 << 20,
            "data": data,
            "channel": channel.payload(),
            "app_permissions": str(channel.permissions.value),
        }
        owner = "1" if channel.installed_by_a_person else "0"
        payload["authorizing_integration_owners"] = {owner: str(user.id)}
        if channel.server:
            held = Permissions(use_external_apps=channel.server.allows_external_apps)
            member = world.member_payload(user=user.payload, permissions=str(held.value))
            payload |= {"guild_id": str(channel.server.id), "member": member, "context": 0}
        else:
            payload |= {"user": user.payload, "context": 1 if channel.recipient else 2}
        if message:
            payload["message"] = message.payload()
        channel.discord.interactions[self.id] = self
        self._sent = time.perf_counter()
        shard = channel.server.shard if channel.server else 0
        channel.discord.gateway.dispatch(shard, "INTERACTION_CREATE", payload)

    def __await__(self):
        return self._wait().__await__()

    async def _wait(self):
        async with asyncio.timeout(world.PATIENCE_SECONDS):
            await self._answered.wait()
        return self

    @property
    def text(self):
        """All that the bot has said in answer."""
        return "\n".join(reply.text for reply in self.replies)

    def answer(self, kind, body):
        self.seconds = time.perf_counter() - self._sent
        if kind in (_SAY, _THINK):
            self.original = self.follow_up(body)
            self._thinking = kind == _THINK
        elif kind == _REDRAW:
            self.edit_original(body)
        elif kind == _OPEN_FORM:
            self.form = body
        self._answered.set()

    def follow_up(self, body):
        if self._thinking:
            # It takes the place of "thinking", and is as private as that was.
            return self.edit_original(body | {"flags": self.original.body.get("flags", 0)})
        server = self.channel.server
        denied = (server and not server.allows_external_apps) or self.channel.trips_automod(body)
        if self.channel.installed_by_a_person and denied:
            body = body | {"flags": _EPHEMERAL}
        private = body.get("flags", 0) & _EPHEMERAL
        self.replies.append(Message(self.channel, body) if private else self.channel.post(body))
        self.replies[-1].carrier = self
        return self.replies[-1]

    def edit_original(self, body):
        self._thinking = False
        self.original.edit(body)
        if self.original not in self.replies:
            self.replies.append(self.original)
        return self.original


class User:
    def __init__(self, discord, name):
        self.id, self.name, self.takes_dms = world.new_id(), name, True
        self.payload = world.user_payload(self.id, name)
        self.dm = Channel(discord, recipient=self)

    def command(self, channel, name, **options):
        """Options are strings, whole numbers, booleans or users."""
        kinds = {str: 3, int: 4, bool: 5, User: 6}
        given = [
            {"name": key, "type": kinds[type(v)], "value": str(v.id) if type(v) is User else v}
            for key, v in options.items()
        ]
        users = {str(v.id): v.payload for v in options.values() if type(v) is User}
        members = {id: world.member_payload(permissions="0") for id in users if channel.server}
        name, *subcommands = name.split()
        for subcommand in subcommands:
            given = [{"name": subcommand, "type": 1, "options": given}]
        resolved = {"users": users, "members": members}
        data = {"id": "1", "name": name, "type": 1, "options": given, "resolved": resolved}
        return Interaction(self, channel, _COMMAND, data)

    def tap(self, message, label, nth=0, value=None):
        """Taps the nth control that has this label or `:verb`. A menu needs a `value`."""
        found = message.having(label[1:]) if label.startswith(":") else message.labelled(label)
        return self.use(message, found[nth], value)

    async def manage(self, message, *labels):
        """Taps Manage on a card, and then each of these on the private panel that comes."""
        panel = (await self.tap(message, "Manage")).replies[-1]
        for label in labels:
            await self.tap(panel, label)

    def use(self, message, control, value=None):
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if value is not None:
            data["values"] = [value]
        return Interaction(self, message.channel, _TAP, data, message)

    def submit(self, opened, **typed):
        """Fills in the form with which the bot answered `opened`."""
        assert opened.form, f"No form was opened: {opened.text}"
        fields = [
            {"type": 18, "component": {"type": 4, "custom_id": name, "value": value}}
            for name, value in typed.items()
        ]
        data = {"custom_id": opened.form["custom_id"], "components": fields}
        return Interaction(self, opened.channel, _FORM, data, opened.message)
