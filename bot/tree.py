"""The command tree, and telling Discord about it."""

import hashlib
import json
import logging
from collections.abc import Sequence

import discord
from discord import app_commands

from bot.kit import undocumented
from bot.kit.responder import Request, answering
from bot.registration import Feature, commands_of, top_level
from engine.errors import BadInput, NotNow
from engine.services.settings_service import SettingsService

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree[discord.Client]):
    def __init__(self, client: discord.Client, features: Sequence[Feature]) -> None:
        super().__init__(
            client,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        for command in top_level(c for feature in features for c in feature.server_commands):
            command.allowed_contexts = app_commands.AppCommandContext(private_channel=False)
            command.allowed_installs = app_commands.AppInstallationType(user=False)
        for command in commands_of(features):
            self.add_command(command)

    async def sync_if_changed(self, memory: SettingsService) -> None:
        """Registers the commands only if they have changed, since Discord rations that."""
        payload = json.dumps(undocumented.command_definitions(self), sort_keys=True)
        digest = hashlib.sha256(payload.encode()).hexdigest()
        name = f"commands of {self.client.application_id}"
        if await memory.memo(name) != digest:
            await self.sync()
            await memory.set_memo(name, digest)
            log.info("Registered the commands with Discord")

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """What fails before a handler is reached gets an answer too."""
        if interaction.type is discord.InteractionType.autocomplete:
            log.error("Autocomplete failed", exc_info=error)
            return
        async with answering(Request(interaction)):
            if isinstance(error, app_commands.TransformerError):
                raise BadInput("One of those options must be someone or something in this server.")
            if isinstance(
                error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
            ):
                raise NotNow("That command has changed. Reload Discord, and type it again.")
            raise error
