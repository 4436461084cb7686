"""Registers `/settings`."""

from bot.registration import Feature
from bot.settings import commands, server

SETTINGS = Feature(commands=(commands.me, server.server))
