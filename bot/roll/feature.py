"""Registers `/roll`."""

from bot.registration import Feature
from bot.roll import commands

ROLL = Feature(commands=(commands.roll,))
