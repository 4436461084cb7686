"""The bot: joins Discord's events to commands, controls and delivery."""

import asyncio
import logging
from collections.abc import Callable
from datetime import timedelta

import discord

from bot import features
from bot.delivery.network import Network, connector
from bot.delivery.service import Delivery
from bot.hosting.cleanup import Cleanup
from bot.hosting.config import Config
from bot.hosting.health_reporter import HealthReporter
from bot.hosting.uptime import Uptime
from bot.kit import permissions
from bot.kit.services import Services
from bot.registration import controls_of, register_games, register_home_sections
from bot.routing import route
from bot.tree import Tree
from engine.scripted.odds.opponent import Opponent
from engine.scripted.odds.solver_client import SolverClient
from engine.services.cup_service import CupService
from engine.services.duel_records import DuelRecords
from engine.services.outbox import Outbox
from engine.services.portrait_service import PortraitService
from engine.services.privacy import Privacy
from engine.services.referee import Referee, random_id_and_seed
from engine.services.ruleset_service import RulesetService
from engine.services.settings_service import SettingsService
from engine.services.sheet_service import SheetService
from engine.services.survivor_service import SurvivorService
from engine.services.timekeeper import Timekeeper
from engine.services.token_keeper import TokenKeeper
from engine.store.admin.migrate import migrate
from engine.store.backends.election import Election
from engine.store.database import Database

log = logging.getLogger(__name__)

LAST_ANSWERS_SECONDS = 3

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Feint(discord.AutoShardedClient):
    """The Discord client. `live` says that the network and the clock are real, not simulated."""

    def __init__(
        self,
        config: Config,
        new_id_and_seed: Callable[[], tuple[str, str]] = random_id_and_seed,
        live: bool = False,
    ) -> None:
        network = Network()
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            connector=connector() if live else None,
            http_trace=network.trace,
            shard_count=config.shard_count,
            shard_ids=config.shard_ids,  # type: ignore[arg-type]  # None is its default.
        )
        self._config = config
        self.database = Database(config.database_url.get_secret_value())
        self.services = _services(self.database, config, new_id_and_seed)
        register_games(features.FEATURES)
        register_home_sections(features.FEATURES)
        self.tree = Tree(self, features.FEATURES)
        self.controls = controls_of(features.FEATURES)
        senders = [each.post_sender for each in features.FEATURES if each.post_sender]
        self.delivery = Delivery(self, self.services, config.requests_per_second, senders)
        self._election = Election(self.database, self.delivery)
        self._cleanup = Cleanup(self, self.services.referee, config)
        self._health = HealthReporter(self, self._election, config.health_file)
        self._uptime, self._live = Uptime(self, network, Timekeeper(self.services.referee)), live

    async def setup_hook(self) -> None:
        await migrate(self.database, self._config.copies)
        await self._cleanup.start()
        if self._config.has_first_shard:
            await self.tree.sync_if_changed(self.services.settings)
        if self._live:
            await self._uptime.start()
        await self._election.start()
        self._health.start()

    async def close(self) -> None:
        await self._election.stop()
        await self._uptime.stop()
        # Take no more taps, but answer those in hand while there is still a way to.
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        if self.services.being_answered:
            await asyncio.wait(self.services.being_answered, timeout=LAST_ANSWERS_SECONDS)
        await super().close()
        await self.release()

    async def release(self) -> None:
        """Stops background work and closes the database, once Discord can send nothing more."""
        await self._health.stop()
        await self._cleanup.stop()
        await self.delivery.held.stop()
        await self.services.close()

    async def on_ready(self) -> None:
        application = self.application_id or 0
        link = permissions.invite_link(application)
        log.info("Connected as %s. Add it to a server: %s", self.user, link)
        log.info("Or to your own account, for DMs: %s", permissions.personal_link(application))
        self.delivery.held.retry()

    async def on_shard_connect(self, shard: int) -> None:
        self._cleanup.shard_connected(shard)
        self._uptime.connected(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._uptime.connected(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._uptime.disconnected(shard)

    async def on_shard_ready(self, shard: int) -> None:
        self._cleanup.shard_ready(shard)
        # `on_ready` does not come again when one shard of several starts a new session.
        if self.is_ready():
            self.delivery.held.retry()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._cleanup.seen(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._cleanup.joined(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._cleanup.removed(guild.id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _ROUTED:
            await route(interaction, self.controls)

    async def on_guild_channel_update(self, _: object, after: discord.abc.GuildChannel) -> None:
        self.delivery.held.retry(after.guild.id)

    async def on_guild_role_update(self, _: object, after: discord.Role) -> None:
        self.delivery.held.retry(after.guild.id)

    async def on_member_update(self, _: object, after: discord.Member) -> None:
        # Without the members intent, only the bot's own roles are announced.
        self.delivery.held.retry(after.guild.id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.delivery.held.retry(thread.guild.id)

    async def on_raw_thread_update(self, payload: discord.RawThreadUpdateEvent) -> None:
        self.delivery.held.retry(payload.guild_id)


def _services(
    database: Database, config: Config, new_id_and_seed: Callable[[], tuple[str, str]]
) -> Services:
    solver = SolverClient()
    referee = Referee(
        database,
        # Looked up at each call, so that a simulated Discord can keep the time.
        now=lambda: discord.utils.utcnow(),
        reveal_pause=timedelta(seconds=config.reveal_pause),
        computer=Opponent(solver),
        new_id_and_seed=new_id_and_seed,
    )
    return Services(
        referee=referee,
        outbox=Outbox(referee),
        tokens=TokenKeeper(database, referee.now),
        settings=SettingsService(database),
        privacy=Privacy(referee),
        privacy_url=str(config.privacy_url or ""),
        rulesets=RulesetService(database),
        solver=solver,
        cups=CupService(referee),
        duel_records=DuelRecords(database),
        sheets=SheetService(database),
        portraits=PortraitService(database),
        survivors=SurvivorService(database, seed=lambda: new_id_and_seed()[1]),
    )
