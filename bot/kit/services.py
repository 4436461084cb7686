"""What commands, controls and delivery work with."""

import asyncio
from dataclasses import dataclass, field

from cachetools import LRUCache

from bot.kit.last_taps import LastTaps
from engine.parsing.file_reader import FileReader
from engine.scripted.odds.solver_client import SolverClient
from engine.services.cup_service import CupService
from engine.services.duel_records import DuelRecords
from engine.services.heavy_jobs import HeavyJobs
from engine.services.outbox import Outbox
from engine.services.portrait_service import PortraitService
from engine.services.privacy import Privacy
from engine.services.referee import Referee
from engine.services.ruleset_service import RulesetService
from engine.services.settings_service import SettingsService
from engine.services.sheet_service import SheetService
from engine.services.survivor_service import SurvivorService
from engine.services.token_keeper import TokenKeeper


@dataclass(frozen=True)
class Services:
    referee: Referee
    outbox: Outbox
    tokens: TokenKeeper
    settings: SettingsService
    privacy: Privacy
    privacy_url: str
    rulesets: RulesetService
    solver: SolverClient
    survivors: SurvivorService
    cups: CupService
    duel_records: DuelRecords
    sheets: SheetService
    portraits: PortraitService
    files: FileReader = field(default_factory=FileReader)
    heavy_jobs: HeavyJobs = field(default_factory=HeavyJobs)
    refused_forms: LRUCache[tuple[int, str], dict[str, str]] = field(
        default_factory=lambda: LRUCache(1000), repr=False
    )
    """What people typed into forms that were refused, to fill them in with when reopened."""
    last_taps: LastTaps = field(default_factory=LastTaps, repr=False)
    being_answered: set[asyncio.Future[None]] = field(default_factory=set, repr=False)
    """A future for each interaction that is being answered, so that stopping can wait."""

    async def close(self) -> None:
        await self.referee.close()
        await self.solver.close()
