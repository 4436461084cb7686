"""What only a server's referee may do. Correcting and undoing are the usual commands."""

from dataclasses import dataclass
from typing import Any

from engine.sides import Side
from engine.table.history import Noted
from engine.table.state import Ending
from engine.table.turn import Command, Role, Turn


@dataclass(frozen=True)
class Award(Command):
    """Gives a duel to one side. A duel that has ended must be undone first."""

    by = Role.REFEREE
    side: Side

    def apply(self, turn: Turn[Any, Any]) -> None:
        turn.announce(Noted("awarded", side=self.side))
        turn.end(Ending("awarded", self.side))
