"""The people at a table, the seats that they hold, and the words that they write."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeAlias

from engine.sides import Side
from engine.table.transient import transient

Who: TypeAlias = int
"""An index in `Table.people`. Nothing else holds a user's id or name, so erasing is one step."""


@dataclass(frozen=True)
class GivenPlace:
    """Someone was given a seat or the table by another, and has not acted since."""

    at: datetime
    instead_of: Who | None
    """Who had the seat or the table before, and gets it back if it is turned down."""
    stranger: bool
    """The person had never used Feint, and so is sent no DMs."""


@dataclass(frozen=True)
class Person:
    """Someone who hosts, plays in or was invited to a conflict."""

    user: int | None
    """The person's Discord id. None once they have been erased."""
    name: str
    invited: bool = False
    side: Side | None = transient(None)
    """The side whose secrets the person may know. It is kept until those are revealed."""
    committed: bool = transient(False)
    """A duellist has accepted the other's numbers, and can no longer walk away."""
    reachable: bool = transient(True)
    """False once a DM to the person has been refused."""
    seen: datetime | None = field(default=None, compare=False)
    avatar: str = field(default="", compare=False)
    """Discord’s key for their picture, as it was when they sat down."""
    draft: GivenPlace | None = None
    """Set while the person is conscripted: given a place that they have yet to accept."""

    @property
    def takes_dms(self) -> bool:
        return self.reachable and not (self.draft and self.draft.stranger)


@dataclass(frozen=True)
class Words:
    """Free text, with its author so that it can be erased."""

    text: str = ""
    by: Who | None = None
    link: str = ""
    """The address of the post that the text was taken from."""

    def without_words_of(self, who: Who) -> "Words":
        return Words() if self.by == who else self


@dataclass(frozen=True)
class FormerCharacter:
    """What a seat was called before its holder brought a character of their own."""

    until: int
    """The number of the last entry of the history that speaks of this character."""
    name: str
    means: str


@dataclass(frozen=True)
class Seat:
    """One member's place on a side, held by a person or by nobody."""

    id: int
    side: Side
    holder: Who | None
    name: str = ""
    """Empty where the holder plays under their own name."""
    means: str = ""
    """How the member goes about the conflict, in its player's words."""
    npc: bool = False
    authors: tuple[Who, ...] = ()
    """Everyone who has written this seat's name, means or gear."""
    sheet: Who | None = None
    """Who brought a character sheet to the seat. The copy is private, and is stored apart."""
    out: bool = transient(False)
    """The GM has taken the seat out of the turn order."""
    formerly: tuple[FormerCharacter, ...] = transient(())
    took_the_lead: bool = False
    """The seat is first on its side because its holder asked, so no rule of a game moves it."""
