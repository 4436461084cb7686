"""The undocumented parts of discord.py still do what Feint expects, and are used in one module."""

import re
from pathlib import Path

import discord
import pytest
from discord import app_commands

from bot.kit import undocumented


@pytest.fixture
def client():
    return discord.Client(intents=discord.Intents.none())


async def test_the_gateways_advice_is_read_from_discords_answer(client, monkeypatch):
    async def answer(route):
        assert route.path == "/gateway/bot"
        return {"url": "", "shards": 3, "session_start_limit": {"total": 1000, "remaining": 7}}

    monkeypatch.setattr(client.http, "request", answer)
    assert await undocumented.gateway_advice(client) == (3, 7, 1000)


async def test_an_avatar_is_asked_for_where_discord_py_would_look(client, monkeypatch):
    async def echo(address):
        return address.encode()

    monkeypatch.setattr(client.http, "get_from_cdn", echo)
    data = {"id": 42, "username": "kira", "discriminator": "0", "avatar": "abc123"}
    expected = await discord.User(state=client._connection, data=data).avatar.with_size(256).read()
    assert await undocumented.download_avatar(client, 42, "abc123") == expected


def test_a_commands_definition_holds_its_options(client):
    tree = app_commands.CommandTree(client)

    @tree.command()
    async def roll(interaction: discord.Interaction, dice: str): ...

    (definition,) = undocumented.command_definitions(tree)
    assert (definition["name"], definition["options"][0]["name"]) == ("roll", "dice")


def test_no_other_module_uses_them():
    marks = re.compile(r"\.http\.|\.BASE\b|\bto_(dict|components|component_dict)\(|\._state\b")
    modules = Path(undocumented.__file__).parents[1].rglob("*.py")
    users = [path.name for path in modules if marks.search(path.read_text(encoding="utf-8"))]
    assert users == ["undocumented.py"]
