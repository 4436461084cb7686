"""What commands, controls and delivery work with."""

from collections import OrderedDict
from dataclasses import dataclass, field

from engine.mailroom import Mailroom
from engine.odds.oracle import Oracle
from engine.reading import FileReader
from engine.referee import Referee
from engine.store.rulesets import Rulesets
from engine.store.settings import Settings


@dataclass(frozen=True)
class Services:
    referee: Referee
    mailroom: Mailroom
    settings: Settings
    rulesets: Rulesets
    oracle: Oracle
    files: FileReader = field(default_factory=FileReader)
    refused_forms: OrderedDict[tuple[int, str], dict[str, str]] = field(
        default_factory=OrderedDict, repr=False
    )
    """What people typed into forms that were refused, to fill them in with when reopened."""
