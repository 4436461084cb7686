"""Setting the scene for a conflict, and going on from one scene to the next."""

from dataclasses import dataclass, replace
from typing import Any

from engine.errors import NotNow, Stale
from engine.sides import Pair
from engine.table.endings import open_sequel
from engine.table.goals import set_goals
from engine.table.history import Noted, SceneSet
from engine.table.people import Words
from engine.table.sheets import dropped_sheets
from engine.table.state import Stage
from engine.table.steering import LobbyOption
from engine.table.turn import Command, Role, Turn


@dataclass(frozen=True)
class SetScene(LobbyOption):
    """Tells the scene in a message of its own, above the lobby, and states what is at stake."""

    title: str
    text: str = ""
    picture: str = ""
    goals: Pair[str] = ("", "")

    def apply(self, turn: Turn[Any, Any]) -> None:
        turn.tell(SceneSet(self.picture), f"{self.title}\n{self.text}".strip())
        turn.next_card()
        set_goals(turn, self.goals)


@dataclass(frozen=True)
class NextScene(Command):
    """Opens a lobby with the same party seated. The conflict that ended is not sealed."""

    by = Role.GM
    stages = (Stage.ENDED, Stage.SEALED)
    takes_a_seat = True
    after: str | None = None
    """The table's `followed_by` as the GM saw it, so that a double tap opens only one scene."""
    carried: frozenset[str] = frozenset()
    """Which losses carry over, by the game's own names for them."""
    same_foes: bool = False
    setup: tuple[Command, ...] = ()
    """What the GM has prepared, applied to the new lobby as if they had tapped it."""

    @classmethod
    def check(cls, turn: Turn[Any, Any]) -> None:
        if turn.game.next_scene is None or not turn.table.began:
            raise NotNow("This one has no next scene. Start a new conflict instead.")

    def apply(self, turn: Turn[Any, Any]) -> None:
        self.check(turn)
        assert turn.game.next_scene is not None
        if turn.table.followed_by != self.after:
            raise Stale("The next scene has already been opened.")
        sequel = open_sequel(turn, turn.board)
        copy = sequel.table
        staying = (s for s in copy.seats if (self.same_foes if s.npc else s.holder is not None))
        sequel.table = replace(copy, seats=tuple(staying), goals=(Words(), Words()))
        sequel.effects += dropped_sheets(copy, sequel.table)
        sequel.board = turn.game.next_scene(sequel.table, turn.board, self.carried)
        sequel.announce(Noted("opened"))
        for command in self.setup:
            command.apply(sequel)
