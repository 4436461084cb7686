"""What happens in a scripted conflict."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from engine.scripted.actions import Action
from engine.scripted.board import Pace
from engine.scripted.combatant import Modifiers
from engine.scripted.dice_systems.spends import PointKind
from engine.scripted.exchange import Exchange, Standing, TierChoice
from engine.scripted.rolls import Roll, StrikesRoll
from engine.scripted.styles import Style
from engine.sides import Pair, Side
from engine.table.history import Entry
from engine.table.people import Who


@dataclass(frozen=True)
class Starter:
    """A seat as it was when play began."""

    seat: int
    holder: Who | None
    modifiers: Modifiers | None
    gear: tuple[int, ...]


@dataclass(frozen=True)
class Began:
    standing: Standing
    starters: tuple[Starter, ...]
    kind: Literal["began"] = "began"
    rolls: Pair[StrikesRoll | None] = (None, None)
    """The rolls for starting strikes."""


@dataclass(frozen=True)
class Entered:
    """The numbers of a member who came, or changed their character, after play began."""

    member: Starter
    kind: Literal["entered"] = "entered"


Topic: TypeAlias = Literal["intent", "intent link", "stat", "help", "help link"]


@dataclass(frozen=True)
class Said:
    """Someone said something of the roll that follows. The entry's words are what they said."""

    side: Side
    about: Topic
    kind: Literal["said"] = "said"


@dataclass(frozen=True)
class Revealed:
    """A round's first actions, where they are shown on a card before the one that rolls them."""

    round: int
    seats: Pair[int]
    actions: Pair[Action]
    kind: Literal["revealed"] = "revealed"


@dataclass(frozen=True)
class Resolved:
    """An exchange was rolled, and took effect."""

    round: int
    slot: int
    seats: Pair[int]
    holders: Pair[Who | None]
    exchange: Exchange
    gear: Pair[int]
    """The part of each modifier that came from gear."""
    after: Standing
    kind: Literal["resolved"] = "resolved"
    helpers: Pair[int | None] = (None, None)
    """The seat whose Help is a part of each modifier."""
    other_gear: bool = False
    """Someone's gear was chosen to give another bonus than the one listed for their action."""
    lenders: Pair[tuple[int, ...]] = ((), ())
    """The seats whose assumed help is a part of each modifier."""
    items: Pair[tuple[int, ...]] = ((), ())
    """The gear that each side used, by its places in `Combatant.items`."""


@dataclass(frozen=True)
class TierChosen:
    side: Side
    seat: int
    choice: TierChoice
    after: Standing
    kind: Literal["tier"] = "tier"


@dataclass(frozen=True)
class Disarmed:
    """A disarm. With no item, the entry's words name the loss; with neither, it was passed."""

    winner: int
    loser: int
    item: int | None
    kind: Literal["disarmed"] = "disarmed"
    was_rolled: bool = False
    """The loser's usual stat is that item's."""


@dataclass(frozen=True)
class Undone:
    """An undo of an exchange or, with none, of a contest or the agreement to settle by one."""

    exchange: tuple[int, int] | None
    after: Standing
    regained: tuple[tuple[int, int], ...] = ()
    kind: Literal["undone"] = "undone"
    before: Standing | None = None
    """The score that the undo took back."""
    corrections: bool = False
    """The undo also took back a score that was set by hand."""
    lost_again: tuple[tuple[int, int], ...] = ()
    """Lost gear that had been given back by hand."""


@dataclass(frozen=True)
class Changed:
    """The GM set something. Only what changed is given."""

    seat: int | None = None
    modifiers: Modifiers | None = None
    gear: tuple[int, ...] | None = None
    strikes: Pair[int | None] | None = None
    after: Standing | None = None
    pace: Pace | None = None
    computer: Style | Literal["off"] | None = None
    kind: Literal["changed"] = "changed"
    rolls: Pair[StrikesRoll | None] = (None, None)
    """The rolls for starting strikes, made again with corrected numbers."""
    starting: Pair[int | None] | None = None
    """Starting strikes that were corrected in play."""
    derived: bool = False
    """Nobody typed these numbers: they follow from another change."""
    without: int | None = None
    """The lost item for whose stat the modifiers stand in."""


@dataclass(frozen=True)
class PointsGiven:
    """In play, the GM set how many points each of these seats has left."""

    seats: tuple[int, ...]
    left: tuple[tuple[PointKind, int], ...]
    kind: Literal["points"] = "points"


@dataclass(frozen=True)
class Switched:
    to: Literal["contest", "conflict"]
    kind: Literal["switched"] = "switched"


@dataclass(frozen=True)
class Contested:
    seats: Pair[int]
    added: Pair[int]
    """The part of each modifier that came from remaining strikes."""
    throws: tuple[Pair[Roll], ...]
    """Any tied throws, then the throw that decided the contest."""
    kind: Literal["contested"] = "contested"


ScriptedEvent: TypeAlias = (
    Began
    | Entered
    | Revealed
    | Said
    | Resolved
    | TierChosen
    | Disarmed
    | Undone
    | Changed
    | PointsGiven
    | Switched
    | Contested
)


def strikes_over_time(history: Iterable[Entry]) -> list[Pair[int]]:
    """The strikes at the start, and after each exchange that has not been undone."""
    strikes: list[Pair[int]] = []
    for entry in history:
        match entry.event:
            case Began(standing) | Resolved(after=standing):
                strikes.append(standing.strikes)
            case Changed(after=Standing() as standing):
                strikes[-1] = standing.strikes
            case Undone(exchange=tuple()):
                strikes.pop()
    return strikes
