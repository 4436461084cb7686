"""Registers `/feint` and `/help`."""

from bot.home import commands, controls
from bot.registration import Feature

HOME = Feature(commands=(commands.feint, commands.help_), controls=(controls.controls,))
