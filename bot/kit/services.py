"""What commands, controls and delivery work with."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Self

import discord
from cachetools import LRUCache

from bot.hosting.config import Config
from engine.parsing.file_reader import FileReader
from engine.scripted.odds.opponent import Opponent
from engine.scripted.odds.solver_client import SolverClient
from engine.services.cup_service import CupService
from engine.services.outbox import Outbox
from engine.services.privacy import Privacy
from engine.services.referee import Referee
from engine.services.survivor_service import SurvivorService
from engine.services.token_keeper import TokenKeeper
from engine.store.database import Database
from engine.store.rulesets import Rulesets
from engine.store.settings import Settings


@dataclass(frozen=True)
class Services:
    referee: Referee
    outbox: Outbox
    tokens: TokenKeeper
    settings: Settings
    privacy: Privacy
    privacy_url: str
    rulesets: Rulesets
    solver: SolverClient
    survivors: SurvivorService
    cups: CupService
    files: FileReader = field(default_factory=FileReader)
    refused_forms: LRUCache[tuple[int, str], dict[str, str]] = field(
        default_factory=lambda: LRUCache(1000), repr=False
    )
    """What people typed into forms that were refused, to fill them in with when reopened."""
    in_hand: set[asyncio.Future[None]] = field(default_factory=set, repr=False)
    """One for each interaction that is being answered, so that stopping can wait for them."""

    @classmethod
    def on(cls, database: Database, config: Config, fresh: Callable[[], tuple[str, str]]) -> Self:
        solver = SolverClient()
        referee = Referee(
            database,
            # Looked up at each call, so that a simulated Discord can keep the time.
            now=lambda: discord.utils.utcnow(),
            reveal_pause=timedelta(seconds=config.reveal_pause),
            computer=Opponent(solver),
            fresh=fresh,
        )
        return cls(
            referee=referee,
            outbox=Outbox(referee),
            tokens=TokenKeeper(database, referee.now),
            settings=Settings(database),
            privacy=Privacy(referee),
            privacy_url=str(config.privacy_url or ""),
            rulesets=Rulesets(database),
            solver=solver,
            cups=CupService(referee),
            survivors=SurvivorService(database, seed=lambda: fresh()[1]),
        )

    async def close(self) -> None:
        await self.referee.close()
        await self.solver.close()
