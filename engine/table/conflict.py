"""A conflict's whole state, and the view of it that `Game.view` gives each viewer."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from engine.sides import Side
from engine.table.people import Who
from engine.table.state import Stage, Table

B = TypeVar("B")
"""A game's board: its public state."""
S = TypeVar("S")
"""What a game's players choose in secret."""


@dataclass(frozen=True)
class Secret(Generic[S]):
    """A choice that only its side may see, until it is revealed."""

    side: Side
    key: str
    value: S = field(repr=False)
    witnesses: tuple[Who, ...]
    """Who sat on the side when the choice was made. A newcomer is not among them."""
    words: str = field(default="", repr=False)
    by: Who | None = None


@dataclass(frozen=True)
class Conflict(Generic[B, S]):
    """A conflict's whole state. It never leaves the engine: the bot gets a `View`."""

    game: str
    table: Table
    board: B
    seed: str = field(repr=False)
    secrets: tuple[Secret[S], ...] = field(default=(), repr=False)
    code: str | None = field(default=None, repr=False)
    """Admits one opponent to a duel that was opened in a DM."""

    def known_to(self, viewer: Who | None) -> tuple[Secret[S], ...]:
        """The secrets that someone may see: those of their side, chosen while they sat on it."""
        side = self.table.side_of(viewer)
        return tuple(s for s in self.secrets if s.side == side and viewer in s.witnesses)


@dataclass(frozen=True)
class Wait:
    """Whose moves a game needs before it can go on."""

    seats: tuple[int, ...] = ()
    gm: bool = False
    secret: bool = False
    """Whether the awaited seats choose in private."""
    separate_pickers: bool = False
    """Whether each picker leaves out what teammates have chosen."""
    computer: tuple[Side, ...] = ()
    cued: tuple[int, ...] = ()
    """Seats whose moment it is and who have yet to speak, though play does not wait for them."""
    idle: tuple[int, ...] = ()
    """Seats with no part in a secret choice, whose holders are sent no picker."""


@dataclass(frozen=True)
class View(Generic[B, S]):
    """A conflict as one person may see it. With no viewer, it is what the channel sees."""

    game: str
    table: Table
    board: B
    wait: Wait
    commitment: str
    seed: str | None = field(repr=False)
    viewer: Who | None
    side: Side | None
    secrets: tuple[Secret[S], ...] = field(repr=False)
    unseen: tuple[str, ...]
    """The keys of secrets that the viewer's side has chosen, but that the viewer may not see."""
    code: str | None = field(repr=False)

    @property
    def waiting_for(self) -> tuple[Who, ...]:
        return waiting_for(self.table, self.wait)

    @property
    def concealed(self) -> bool:
        """Whether the first side's numbers on this board are only stand-ins."""
        return self.table.conceals_from(self.viewer)

    @property
    def my_seats(self) -> tuple[int, ...]:
        return self.table.seats_for(self.viewer)

    def secret(self, key: str) -> Secret[S] | None:
        return next((secret for secret in self.secrets if secret.key == key), None)


def waiting_for(table: Table, wait: Wait) -> tuple[Who, ...]:
    """The people whom a conflict waits for. A lobby waits for those invited, then for its host."""
    if table.stage is Stage.LOBBY:
        return tuple(who for who in table.invited if who not in table.players) or (table.host,)
    holders = [who for seat in wait.seats for who in table.holders(table.seat(seat))]
    return tuple(dict.fromkeys([*holders, table.host] if wait.gm else holders))
