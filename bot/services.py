"""What commands, controls and delivery work with."""

import asyncio
from collections import OrderedDict
from dataclasses import dataclass, field

from engine.mailroom import Mailroom
from engine.odds.oracle import Oracle
from engine.privacy import Privacy
from engine.reading import FileReader
from engine.referee import Referee
from engine.store.camp import Camp
from engine.store.rulesets import Rulesets
from engine.store.settings import Settings


@dataclass(frozen=True)
class Services:
    referee: Referee
    mailroom: Mailroom
    settings: Settings
    privacy: Privacy
    privacy_url: str
    rulesets: Rulesets
    oracle: Oracle
    camp: Camp
    files: FileReader = field(default_factory=FileReader)
    refused_forms: OrderedDict[tuple[int, str], dict[str, str]] = field(
        default_factory=OrderedDict, repr=False
    )
    """What people typed into forms that were refused, to fill them in with when reopened."""
    in_hand: set[asyncio.Future[None]] = field(default_factory=set, repr=False)
    """One for each interaction that is being answered, so that stopping can wait for them."""
