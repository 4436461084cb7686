"""The gateway: one session for each shard, which can be cut and resumed."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.fake_discord.world import BOT, new_id

_HEARTBEAT, _IDENTIFY, _RESUME, _INVALID, _HELLO, _ACK = 1, 2, 6, 9, 10, 11


class Session:
    def __init__(self):
        self.id, self.sequence = str(new_id()), 0
        self.recent = deque(maxlen=200)
        self.socket = self.outgoing = None

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": event, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        if self.outgoing is not None:
            self.outgoing.put_nowait(frame)


class Gateway:
    def __init__(self, discord, shards):
        self.discord, self.shards = discord, shards
        self.sessions = {}
        self.identified = []
        """The shard of each IDENTIFY so far."""
        self.resumes = 0

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.discord.port}/"

    def dispatch(self, shard, event, data):
        if session := self.sessions.get(shard):
            session.dispatch(event, data)

    def cut(self, shard=0, *, resumable=True):
        """Drops the connection. What happens meanwhile is replayed if the bot resumes."""
        session = self.sessions[shard] if resumable else self.sessions.pop(shard)
        session.outgoing = None
        session.socket.abort()

    async def serve(self, request):
        socket, outgoing = web.WebSocketResponse(max_msg_size=0), asyncio.Queue()
        await socket.prepare(request)
        writer = asyncio.create_task(self._write(socket, outgoing))
        outgoing.put_nowait(json.dumps({"op": _HELLO, "d": {"heartbeat_interval": 41250}}))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._receive(json.loads(frame.data), request.transport, outgoing)
        finally:
            writer.cancel()
        return socket

    async def _write(self, socket, outgoing):
        with suppress(ConnectionError):
            while True:
                await socket.send_str(await outgoing.get())

    def _receive(self, frame, socket, outgoing):
        op, data = frame["op"], frame["d"]
        if op == _HEARTBEAT:
            outgoing.put_nowait(json.dumps({"op": _ACK}))
        elif op == _IDENTIFY:
            self._identify(data.get("shard", [0])[0], socket, outgoing)
        elif op == _RESUME:
            self._resume(data, socket, outgoing)

    def _identify(self, shard, socket, outgoing):
        session = self.sessions[shard] = Session()
        session.socket, session.outgoing = socket, outgoing
        servers = [each for each in self.discord.servers if each.shard == shard and each.has_bot]
        ready = {
            "user": BOT,
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, self.shards],
            "application": {"id": BOT["id"], "flags": 0},
            "guilds": [{"id": str(server.id), "unavailable": True} for server in servers],
        }
        session.dispatch("READY", ready)
        for server in servers:
            session.dispatch("GUILD_CREATE", server.payload() | {"unavailable": False})
        self.identified.append(shard)

    def _resume(self, data, socket, outgoing):
        session = next((s for s in self.sessions.values() if s.id == data["session_id"]), None)
        if session is None:
            outgoing.put_nowait(json.dumps({"op": _INVALID, "d": False}))
            return
        session.socket, session.outgoing = socket, outgoing
        for sequence, frame in session.recent:
            if sequence > data["seq"]:
                outgoing.put_nowait(frame)
        session.dispatch("RESUMED", {})
        self.resumes += 1
