"""Hidden foes: the GM's choice to keep the opposition's numbers from the players.

Each game does the hiding itself, in its `board_for` and `entry_for`. Once play has begun, only
`ShowFoe` ends the hiding: sealing a conflict shows nothing.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from engine.errors import NotAllowed, NotNow
from engine.table.conflict import View
from engine.table.endings import seal
from engine.table.state import Mode, Stage
from engine.table.steering import LobbyOption
from engine.table.turn import Command, Role, Turn

STAND_IN_TOTAL = 8
"""The total that a hidden foe is shown to have started with, whatever its true total was."""


class ApparentHealth(StrEnum):
    """How hurt a hidden foe looks, which players are told in place of a number."""

    UNHURT = "unhurt"
    HURT = "hurt"
    BADLY_HURT = "badly hurt"
    ON_THE_BRINK = "on the brink"
    DOWN = "down"

    @classmethod
    def of(cls, left: int, full: int) -> "ApparentHealth":
        """How hurt a foe looks with `left` of its `full` total: by halves and quarters."""
        if left >= full:
            return cls.UNHURT
        if 2 * left > full:
            return cls.HURT
        if 4 * left > full:
            return cls.BADLY_HURT
        return cls.ON_THE_BRINK if left > 0 else cls.DOWN

    @property
    def stand_in(self) -> int:
        """A number out of `STAND_IN_TOTAL` that looks this hurt, and so tells nothing more."""
        return (STAND_IN_TOTAL, 6, 3, 1, 0)[[*ApparentHealth].index(self)]


def expect_unconcealed(view: View[Any, Any], what: str) -> None:
    """Refuses something that could be worked out only from the hidden numbers."""
    if view.concealed:
        raise NotAllowed(
            f"The opposition is hidden, so only the GM has {what} until they show the foe."
        )


@dataclass(frozen=True)
class Conceal(LobbyOption):
    """Hides the opposition's numbers, or shows them again, before play begins."""

    hidden: bool = True

    def apply(self, turn: Turn[Any, Any]) -> None:
        self.check(turn)
        if self.hidden and turn.table.mode is not Mode.GM:
            raise NotNow("Only a GM’s own side can be hidden.")
        turn.table = replace(turn.table, hidden=self.hidden)


@dataclass(frozen=True)
class ShowFoe(Command):
    """Seals a conflict that is over, and gives out its hidden foe's numbers and the dice's seed."""

    by = Role.GM
    stages = (Stage.ENDED, Stage.SEALED)

    @classmethod
    def check(cls, turn: Turn[Any, Any]) -> None:
        if not turn.table.hides_foe:
            raise NotNow("The players can already see the opposition’s numbers.")
        if not turn.table.began:
            raise NotNow("This one never began, so there is nothing to show.")

    def apply(self, turn: Turn[Any, Any]) -> None:
        self.check(turn)
        seal(turn)
        turn.table = replace(turn.table, foe_shown=True)
