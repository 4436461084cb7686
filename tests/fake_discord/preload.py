"""Imported once by the process that bots are forked from: work that each start would repeat."""

from contextlib import suppress

from bot.delivery.network import authorities
from engine.errors import Unreadable
from engine.games import GAMES
from engine.scripted.ruleset_file import built_in
from engine.store import codec

authorities()
built_in()
for game in GAMES:
    codec.events(game)
    with suppress(Unreadable):
        codec.decode_state(game, codec.FORMAT, "")
