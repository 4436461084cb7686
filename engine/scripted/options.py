"""The options that a host sets in the lobby."""

from dataclasses import dataclass, replace
from typing import Literal

from engine.errors import NotNow
from engine.scripted import gear_edits, recasting
from engine.scripted.board import NAME, Length, Pace, ScriptedTurn
from engine.scripted.conflict_kinds import checked_kind
from engine.scripted.dice_systems import system_of
from engine.scripted.ruleset import Ruleset
from engine.scripted.styles import Style
from engine.sides import put
from engine.table import seating
from engine.table.state import Mode
from engine.table.steering import LobbyOption


@dataclass(frozen=True)
class SetOptions(LobbyOption):
    """Sets what is given, and leaves the rest. Gear and means are those of the first seat."""

    game = NAME
    ruleset: Ruleset | None = None
    pace: Pace | None = None
    kind: str | None = None
    computer: Style | Literal["off"] | None = None
    gear: str | None = None
    means: str | None = None
    length: Length | None = None

    def apply(self, turn: ScriptedTurn) -> None:
        self.check(turn)
        board, table = turn.board, turn.table
        turn.board = replace(
            board,
            ruleset=self.ruleset or board.ruleset,
            pace=self.pace or board.pace,
            kind=checked_kind(self.kind) if self.kind else board.kind,
            length=self.length or board.length,
        )
        if board.calls_for and not system_of(turn.board.ruleset).uses_sheets:
            recasting.forget_the_stats_called_for(turn)
        if self.computer:
            set_computer(turn, self.computer)
        if self.gear is not None or self.means is not None:
            seat = table.team(0)[0] if table.mode is Mode.DUEL else seating.opposing_seat(turn)
            seat = seating.rewrite(turn, seat, means=self.means)
            if self.gear is not None:
                gear_edits.set_gear(turn, seat, self.gear, gives_back=True)


@dataclass(frozen=True)
class BeginAtLength(seating.Begin):
    """Begins at a length, which takes the place of any strikes that were typed."""

    game = NAME
    length: Length

    def apply(self, turn: ScriptedTurn) -> None:
        untyped = replace(turn.board, strikes=(None, None), strikes_despite_wounds=(None, None))
        turn.board = replace(untyped, length=self.length)
        super().apply(turn)


def set_computer(turn: ScriptedTurn, style: Style | Literal["off"]) -> None:
    if turn.table.mode is not Mode.GM:
        raise NotNow("The computer can script only a GM’s own side.")
    styles = put(turn.board.styles, 0, None if style == "off" else style)
    turn.board = replace(turn.board, styles=styles)
