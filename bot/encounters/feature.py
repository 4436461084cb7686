"""Registers `/encounter` and Next scene."""

from bot.encounters import commands, controls, next_scene
from bot.registration import Feature

ENCOUNTERS = Feature(
    server_commands=(commands.group,), controls=(controls.controls, next_scene.controls)
)
