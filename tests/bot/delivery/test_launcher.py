"""The bot under test can reach nothing but the fake."""

import json
import sys

import discord


def print_addresses():
    addresses = discord.http.Route("GET", "/").url, discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY
    print(json.dumps([*map(str, addresses)]))
    try:
        sys.audit("socket.getaddrinfo", "discord.invalid", 443, 0, 0, 0)  # Opens no socket.
    except PermissionError:
        print("refused")


async def test_every_address_is_the_fakes(own_bot):
    own_bot.program, here = print_addresses, f"127.0.0.1:{own_bot.discord.port}"
    own_bot.spawn()
    assert await own_bot.exited() == 0
    addresses, others = own_bot.log.splitlines()
    assert json.loads(addresses) == [f"http://{here}/api/", f"ws://{here}/"]
    assert (own_bot.discord.gateway.url, others) == (f"ws://{here}/", "refused")
