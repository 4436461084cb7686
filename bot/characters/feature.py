"""Registers `/character` and `/npc`."""

from bot.characters import commands, controls
from bot.registration import Feature

CHARACTERS = Feature(
    commands=(commands.characters,), server_commands=(commands.npcs,), controls=(controls.controls,)
)
