"""The HTTP side: the few routes that Feint uses, with nonces, rate limits and injected faults."""

import json
import math
import re
import time
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from aiohttp import web

from tests.fake_discord.gateway import Gateway
from tests.fake_discord.people import User
from tests.fake_discord.world import BOT, GRANTED, Channel, Server

DROP = -1
"""As a fault's status: close the connection without an answer."""

ORDINARY = ("send", "edit", "delete", "open_dm", "open_thread")
"""The routes that count toward Discord's 50 requests a second."""

_ROUTES = re.compile(
    r"(?P<answer>POST /interactions/(\d+)/token-\d+/callback)"
    r"|(?P<send>POST /channels/(\d+)/messages)"
    r"|(?P<edit>PATCH /channels/(\d+)/messages/(\d+))"
    r"|(?P<delete>DELETE /channels/(\d+)/messages/(\d+))"
    r"|(?P<delete_follow_up>DELETE /webhooks/\d+/token-(\d+)/messages/(\d+))"
    r"|(?P<follow_up>POST /webhooks/\d+/token-(\d+))"
    r"|(?P<edit_answer>PATCH /webhooks/\d+/token-(\d+)/messages/@original)"
    r"|(?P<edit_follow_up>PATCH /webhooks/\d+/token-(\d+)/messages/(\d+))"
    r"|(?P<open_dm>POST /users/@me/channels)"
    r"|(?P<open_thread>POST /channels/(\d+)/threads)"
    r"|(?P<channel>GET /channels/(\d+))"
    r"|(?P<list_threads>GET /guilds/(\d+)/threads/active)"
    r"|(?P<me>GET /users/@me)"
    r"|(?P<application>GET /oauth2/applications/@me)"
    r"|(?P<edit_application>PATCH /applications/@me)"
    r"|(?P<gateway>GET /gateway/bot)"
    r"|(?P<register>PUT /applications/\d+/commands)"
)


@dataclass
class Fault:
    """Append one to `FakeDiscord.faults`. It strikes the next `times` matching requests."""

    route: str | None = None
    channel: Channel | None = None
    status: int | None = None
    code: int = 0
    times: float = 1
    skip: int = 0
    """How many matching requests pass first."""
    late: bool = False
    """The request takes effect first, and only its answer is lost."""
    first: Callable[[], Awaitable[object]] | None = None
    """Awaited as it strikes: to stall the request, or to kill the bot."""
    retry_after: float = 0.01


@dataclass(slots=True)
class Request:
    route: str
    channel: Channel | None
    status: int | None = None


class Refused(Exception):
    def __init__(self, status, code=0, **more):
        self.status, self.body = status, {"code": code, "message": "Refused", **more}


class FakeDiscord:
    def __init__(self, *, shards=1, rate_limits=False):
        self.gateway, self.rate_limits = Gateway(self, shards), rate_limits
        self.servers, self.users, self.channels, self.interactions = [], {}, {}, {}
        self.faults, self.requests = [], []
        self.nonces = {}
        """Clear it to let Discord's few minutes pass."""
        self.installs = {
            "0": {"scopes": ["applications.commands", "bot"], "permissions": str(GRANTED)},
            "1": {"scopes": ["applications.commands"], "permissions": "0"},
        }
        """The application's default install settings, for servers and for people."""
        self.commands, self.thread_limit = [], (50, 300)
        self._recent, self._unknown = defaultdict(deque), []

    async def __aenter__(self):
        self._runner = web.ServerRunner(
            web.Server(self._serve, access_log=None), shutdown_timeout=0.01
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
        assert not self._unknown, "The fake has no such routes"

    def server(self, shard=0, **installed):
        self.servers.append(Server(self, shard, **installed))
        return self.servers[-1]

    def chat(self):
        """A DM between people, where the bot can only answer."""
        return Channel(self)

    def expire_tokens(self):
        """Lets a quarter of an hour pass for every interaction so far."""
        for interaction in self.interactions.values():
            interaction.expired = True

    def user(self, name):
        user = User(self, name)
        self.users[user.id] = user
        return user

    def count(self, *routes, channel=None, status=None):
        """How many such requests have come, whether they succeeded or not."""
        return sum(
            each.route in routes and channel in (None, each.channel)
            for each in self.requests
            if status in (None, each.status)
        )

    async def _serve(self, http):
        if http.path == "/":
            return await self.gateway.serve(http)
        found = _ROUTES.fullmatch(f"{http.method} {http.path.removeprefix('/api')}")
        if not found:
            self._unknown.append(f"{http.method} {http.path}")
            return web.Response(status=404)
        ids = [int(group) for group in found.groups() if group and group.isdecimal()]
        request = Request(found.lastgroup, self.channels.get(ids[0]) if ids else None)
        headers = {"Content-Type": "application/json", "Via": "1.1 fake"}
        try:
            body = await _body(http)
        except (ConnectionError, ValueError):  # The bot died in mid-request.
            return web.Response(status=400)
        self.requests.append(request)
        try:
            self._limit(request, headers)
            request.status, answer = 200, await self._perform(request, ids, body)
        except Refused as refused:
            request.status, answer = refused.status, refused.body
            if refused.status == 429:
                headers["Retry-After"] = str(math.ceil(refused.body["retry_after"]))
        if request.status == DROP and http.transport:
            http.transport.abort()
        status = 500 if request.status == DROP else request.status
        return web.Response(status=status, body=json.dumps(answer).encode(), headers=headers)

    async def _perform(self, request, ids, body):
        handle, fault = getattr(self, f"_{request.route}"), self._fault_for(request)
        if fault is None:
            return handle(*ids, body)
        answer = handle(*ids, body) if fault.late else None
        if fault.first:
            await fault.first()
        if fault.status:
            raise Refused(fault.status, fault.code, retry_after=fault.retry_after)
        return answer if fault.late else handle(*ids, body)

    def _fault_for(self, request):
        for fault in self.faults:
            matches = fault.route in (None, request.route)
            if matches and fault.channel in (None, request.channel) and fault.times > 0:
                fault.skip -= 1
                if fault.skip < 0:
                    fault.times -= 1
                    return fault
        return None

    def _limit(self, request, headers):
        """50 threads in 5 minutes; with `rate_limits`, 50 requests a second, 5 in 5 a channel."""
        if request.route == "open_thread":
            self._bucket(headers, "threads", request.channel, *self.thread_limit)
        if not self.rate_limits or request.route not in ORDINARY:
            return
        if (wait := self._wait(None, 50, 1)) is not None:
            raise Refused(429, retry_after=wait, **{"global": True})
        if request.route in ("send", "edit"):
            self._bucket(headers, "messages", request.channel, 5, 5)

    def _bucket(self, headers, name, channel, most, seconds):
        if (wait := self._wait((name, channel), most, seconds)) is not None:
            raise Refused(429, retry_after=wait)
        headers["X-RateLimit-Bucket"] = name
        headers["X-RateLimit-Limit"] = str(most)
        headers["X-RateLimit-Remaining"] = str(most - len(self._recent[name, channel]))
        headers["X-RateLimit-Reset-After"] = str(seconds)

    def _wait(self, key, most, seconds):
        recent, now = self._recent[key], time.monotonic()
        while recent and recent[0] <= now - seconds:
            recent.popleft()
        if len(recent) >= most:
            return recent[0] + seconds - now
        recent.append(now)
        return None

    def _writable(self, id):
        channel = self.channels[id]
        if channel.deleted:
            raise Refused(404, 10003)
        if channel.recipient and not channel.recipient.takes_dms:
            raise Refused(403, 50007)
        if not (channel.has_bot and channel.permissions.view_channel):
            raise Refused(403, 50001)
        if channel.locked:
            raise Refused(403, 160005)
        return channel

    def _send(self, id, body):
        channel = self._writable(id)
        held = channel.permissions
        if not (held.send_messages_in_threads if channel.parent else held.send_messages):
            raise Refused(403, 50013)
        _expect_uploads_allowed(channel, body)
        _expect_past_automod(channel, body)
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        if nonce is not None and len(nonce) > 25:
            raise Refused(400, 50035)
        if channel.archived:
            channel.set_thread(archived=False)
        message = self.nonces.get(nonce) or channel.post(body)
        if nonce is not None:
            self.nonces[nonce] = message
        return message.payload()

    def _posted(self, id, message_id):
        channel = self._writable(id)
        if channel.archived:
            raise Refused(400, 50083)
        return _still_there(
            next((m for m in reversed(channel.messages) if m.id == message_id), None)
        )

    def _edit(self, id, message_id, body):
        message = self._posted(id, message_id)
        _expect_uploads_allowed(message.channel, body)
        _expect_past_automod(message.channel, body)
        message.edit(body)
        return message.payload()

    def _delete(self, id, message_id, _):
        return self._posted(id, message_id).delete()

    def _answer(self, id, body):
        interaction = self.interactions[id]
        if interaction.seconds is not None:
            raise Refused(400, 40060)
        _expect_uploads_allowed(interaction.channel, body.get("data") or {})
        interaction.answer(body["type"], body.get("data") or {})
        made = {"response_message_id": str(interaction.original.id)} if interaction.original else {}
        if made:
            made["response_message_ephemeral"] = bool(interaction.original.body.get("flags"))
        return {"interaction": {"id": str(id), "type": 3, **made}}

    def _answered(self, id, body):
        interaction = self.interactions[id]
        if interaction.seconds is None:
            raise Refused(404, 10015)
        if interaction.expired:
            raise Refused(401, 50027)
        _expect_uploads_allowed(interaction.channel, body)
        return interaction

    def _follow_up(self, id, body):
        interaction = self._answered(id, body)
        if interaction.channel.installed_by_a_person and interaction.follow_ups == 5:
            raise Refused(400, 40094)
        interaction.follow_ups += 1
        return interaction.follow_up(body).payload()

    def _edit_answer(self, id, body):
        interaction = self._answered(id, body)
        _still_there(interaction.original)
        return interaction.edit_original(body).payload()

    def _carried(self, id, message_id, body):
        interaction = self._answered(id, body)
        own = [interaction.original, *(m for m in interaction.replies if m.carrier is interaction)]
        return _still_there(next((each for each in own if each and each.id == message_id), None))

    def _edit_follow_up(self, id, message_id, body):
        (message := self._carried(id, message_id, body)).edit(body)
        return message.payload()

    def _delete_follow_up(self, id, message_id, body):
        return self._carried(id, message_id, body).delete()

    def _open_dm(self, body):
        return self.users[int(body["recipient_id"])].dm.payload()

    def _open_thread(self, id, body):
        return self._writable(id).thread(body["name"]).payload()

    def _channel(self, id, _):
        return self._writable(id).payload()

    def _list_threads(self, server, _):
        threads = (c for c in self.channels.values() if c.parent and c.server.id == server)
        return {"threads": [each.payload() for each in threads if not each.archived], "members": []}

    def _me(self, _):
        return BOT

    def _application(self, _):
        flags = {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
        installs = {kind: {"oauth2_install_params": how} for kind, how in self.installs.items()}
        flags["integration_types_config"] = installs
        return BOT | flags | {"name": "Feint", "description": "", "icon": None, "owner": BOT}

    def _edit_application(self, changes):
        kinds = changes["integration_types_config"]
        self.installs = {kind: each["oauth2_install_params"] for kind, each in kinds.items()}
        return self._application(None)

    def _gateway(self, _):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        shards = self.gateway.shards
        return {"url": self.gateway.url, "shards": shards, "session_start_limit": limit}

    def _register(self, commands):
        self.commands = commands
        return []


def _still_there(message):
    if message is None or message.deleted:
        raise Refused(404, 10008)
    return message


def _expect_past_automod(channel, body):
    if channel.trips_automod(body):
        raise Refused(400, 200000)


def _expect_uploads_allowed(channel, body):
    if body.get("attachments") and channel.server and not channel.server.allows_uploads:
        raise Refused(403, 400001)


async def _body(http):
    if http.content_type == "multipart/form-data":
        part = await (await http.multipart()).next()
        return json.loads(await part.text())
    return json.loads(await http.read() or "{}")
