"""Registers `/privacy`."""

from bot.privacy import commands, controls
from bot.registration import Feature

PRIVACY = Feature(commands=(commands.privacy,), controls=(controls.controls,))
