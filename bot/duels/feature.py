"""Registers `/duel`, and the ways to start one from `/feint`."""

from bot.duels import commands, controls, home
from bot.registration import Feature

DUELS = Feature(commands=(commands.group,), controls=(controls.controls, home.controls))
