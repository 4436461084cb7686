"""Registers `/odds` and `/rules`."""

from bot.reference import commands
from bot.registration import Feature

REFERENCE = Feature(commands=(commands.odds, commands.rules))
