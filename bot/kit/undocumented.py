"""Every use of discord.py's undocumented parts. None has a documented equivalent.

Check this module, and run its test, when upgrading discord.py.
"""

from typing import Any, NamedTuple

import discord
from discord import app_commands


class GatewayAdvice(NamedTuple):
    shards: int
    """How many shards Discord advises."""
    connections_left: int
    connections_a_day: int


async def gateway_advice(client: discord.Client) -> GatewayAdvice:
    """Discord's advice on connecting. `fetch_session_start_limits` omits the shard count."""
    shards, _, starts = await client.http.get_bot_gateway()
    return GatewayAdvice(shards, starts["remaining"], starts["total"])


async def download(client: discord.Client, address: str) -> bytes:
    """Fetches a file at an address that Discord gave, for which there is no `Attachment`."""
    return await client.http.get_from_cdn(address)


async def download_avatar(client: discord.Client, user: int, key: str) -> bytes:
    """Fetches an avatar by its stored key. The address is built here, so only Discord is asked.

    `fetch_user` would spend one of the bot's rationed requests on each player.
    """
    return await download(client, f"{discord.Asset.BASE}/avatars/{user}/{key}.png?size=256")


def silence_voice_warnings() -> None:
    """Stops a new client from warning that the voice libraries are missing. Feint uses none."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def command_definitions(tree: app_commands.CommandTree[Any]) -> list[Any]:
    """The commands as `sync` would send them to Discord, in plain lists and dictionaries."""
    return [command.to_dict(tree) for command in tree.get_commands()]
