"""What Feint itself does to a duel that a competition arranged."""

from dataclasses import dataclass, replace
from typing import Any

from engine.table import seating
from engine.table.endings import end_and_seal
from engine.table.state import Ending, Stage
from engine.table.turn import Command, Role, Turn


@dataclass(frozen=True)
class ReportThread(Command):
    """Begins play in the thread that the sender has made or, with none, in the channel."""

    by = Role.FEINT
    stages = tuple(Stage)
    thread: int | None

    def apply(self, turn: Turn[Any, Any]) -> None:
        table = turn.table
        if table.place.awaits_thread and table.stage is Stage.LOBBY:
            channel = self.thread or table.place.channel
            place = replace(table.place, channel=channel, awaits_thread=False)
            turn.table = replace(table, place=place)
            seating.begin(turn)
            # A mention is also what adds them to the thread.
            turn.ping(table.players)


@dataclass(frozen=True)
class CallOff(Command):
    """Ends and seals a fixture at once, because its match was decided some other way."""

    by = Role.FEINT
    stages = tuple(Stage)
    ending: Ending

    def apply(self, turn: Turn[Any, Any]) -> None:
        end_and_seal(turn, self.ending if turn.table.began else Ending("cancelled"))
