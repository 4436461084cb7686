"""The command tree, and telling Discord about it."""

import hashlib
import json
import logging

import discord
from discord import app_commands

from bot.characters import commands as characters
from bot.cups import commands as tournament
from bot.duels import commands as duel
from bot.encounters import commands as encounters
from bot.home import commands as home
from bot.kit.responder import Request, answering
from bot.kit.slash import SlashCommand
from bot.privacy import commands as privacy
from bot.reference import commands as games
from bot.roll import commands as roll
from bot.scripted.commands import conflict as scripted
from bot.scripted.commands import contest, rulesets
from bot.scripted.commands import steering as scripted_steering
from bot.settings import commands as settings
from bot.settings import server as scripted_settings
from bot.survival.commands import struggles, survivors
from bot.table.commands import conflict, steering, use_post
from engine.errors import BadInput, NotNow
from engine.store.settings import Settings

log = logging.getLogger(__name__)

_ADDING_TO_GROUPS = steering, scripted_steering, scripted_settings, contest, survivors
"""Imported only because they add their commands to another module's group."""

COMMANDS: tuple[SlashCommand | app_commands.Group, ...] = (
    home.feint,
    conflict.group,
    encounters.group,
    scripted.script,
    duel.group,
    tournament.group,
    conflict.contests,
    struggles.group,
    games.odds,
    rulesets.group,
    characters.characters,
    characters.npcs,
    roll.roll,
    home.help_,
    games.rules,
    settings.group,
    privacy.privacy,
)
MESSAGE_COMMANDS = (use_post.use_as_my_action,)

_NEED_A_SERVER = (
    conflict.contests,
    struggles.group,
    rulesets.group,
    characters.npcs,
    encounters.group,
    tournament.group,
)
"""Of no use to someone who has added Feint to their own account, so it does not bring them."""


class Tree(app_commands.CommandTree[discord.Client]):
    def __init__(self, client: discord.Client) -> None:
        super().__init__(
            client,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        for group in _NEED_A_SERVER:
            group.allowed_contexts = app_commands.AppCommandContext(private_channel=False)
            group.allowed_installs = app_commands.AppInstallationType(user=False)
        for command in (*COMMANDS, *MESSAGE_COMMANDS):
            self.add_command(command)

    async def sync_if_changed(self, memory: Settings) -> None:
        """Registers the commands only if they have changed, since Discord rations that."""
        payload = json.dumps(
            [command.to_dict(self) for command in self.get_commands()], sort_keys=True
        )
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
