"""Setting a struggle up: who brings which character."""

from dataclasses import dataclass, replace

from engine.errors import BadInput, NotAllowed, NotNow
from engine.sides import SIDES, Side
from engine.survival import contesting, reader, rounds
from engine.survival.board import (
    Board,
    Position,
    SurvivalCommand,
    SurvivalTurn,
    enter,
    set_fighter,
)
from engine.survival.character import Survivor
from engine.survival.equipment import entering, equipped, one_off
from engine.survival.events import Began
from engine.survival.obstacles import SetObstacle
from engine.survival.rulebook import Barrier
from engine.survival.saved import SavedSurvivor
from engine.table import goals, seating
from engine.table.state import Mode, Seat, Stage, Table
from engine.table.turn import Actor, Role


def _bring(turn: SurvivalTurn, seat: Seat, saved: str) -> Survivor:
    survivor = turn.load(SavedSurvivor(saved))
    user = turn.actor.user if turn.actor else None
    if survivor is None or (survivor.owner, survivor.server) != (user, turn.table.place.server):
        raise NotAllowed("That is not one of your characters in this server.")
    others = (turn.board.fighters.get(s.id) for s in turn.table.seats if s.id != seat.id)
    if any(fighter and fighter.saved == saved for fighter in others):
        raise NotNow(f"{survivor.name} is in this struggle already.")
    return survivor


@dataclass(frozen=True)
class Join(SurvivalCommand):
    """Takes a seat with a saved character, or changes what one brings."""

    by = Role.ANYONE
    stages = (Stage.LOBBY,)
    takes_a_seat = True
    saved: str
    field: str | None = None
    weapon: str | None = None
    archetypal: bool = False
    goal: str = ""
    side: Side | None = None

    def loads(self, actor: Actor | None) -> list[SavedSurvivor]:
        return [SavedSurvivor(self.saved)] if self.saved else []

    @classmethod
    def check(cls, turn: SurvivalTurn, side: Side | None = None) -> None:
        seating.sit(turn, side, "", "")

    def apply(self, turn: SurvivalTurn) -> None:
        seat = seating.sit(turn, self.side, "", "")
        survivor = _bring(turn, seat, self.saved)
        fighter = replace(entering(survivor, turn.board.terms.kind), archetypal=self.archetypal)
        fighter = equipped(fighter, self.field, self.weapon)
        enter(turn, seating.rewrite(turn, seat, survivor.name), fighter, survivor.condition)
        goals.offer_goal(turn, seat, self.goal)


@dataclass(frozen=True)
class SetUp(SurvivalCommand):
    """The Guide's opponent and the goals, as typed. None leaves a thing as it is."""

    by = Role.GM
    stages = (Stage.LOBBY,)
    name: str | None = None
    numbers: str | None = None
    saved: str | None = None
    goal: str | None = None
    players_goal: str | None = None
    another: bool = False
    """Adds an opponent, instead of rewriting the first."""

    def loads(self, actor: Actor | None) -> list[SavedSurvivor]:
        return [SavedSurvivor(self.saved)] if self.saved else []

    @classmethod
    def check(cls, turn: SurvivalTurn, another: bool = False) -> None:
        if another:
            seating.opposing_seat(turn, another)

    def apply(self, turn: SurvivalTurn) -> None:
        if self.another and not (self.numbers or self.saved):
            raise BadInput(
                f"Give their numbers, like: {reader.ONE_OFF}. Or name a saved character."
            )
        if self.name or self.numbers or self.saved:
            self._oppose(turn, seating.opposing_seat(turn, self.another))
        goals.set_goals(turn, (self.goal, self.players_goal))

    def _oppose(self, turn: SurvivalTurn, seat: Seat) -> None:
        name, kind = self.name, turn.board.terms.kind
        if self.numbers:
            sheet = reader.read(self.numbers)
            character, name = sheet.character, name or sheet.name or None
            fighter = one_off(sheet, kind)
            enter(turn, seat, fighter, sheet.totals.applied(character, character.unhurt))
        elif self.saved:
            survivor = _bring(turn, seat, self.saved)
            name = survivor.name
            enter(
                turn, seat, replace(entering(survivor, kind), archetypal=True), survivor.condition
            )
        if self.another and not name:
            name = f"NPC {len(turn.table.team(0))}"
        seating.rewrite(turn, seat, name)


def is_unopposed(table: Table, board: Board) -> bool:
    """A contest for which the Guide has given no opponent's numbers."""
    bare = not any(seat.id in board.fighters for seat in table.team(0))
    return board.opens_as_contest and table.mode is Mode.GM and bare


def unready(table: Table, board: Board) -> str | None:
    """What stands in the way of beginning."""
    for side in SIDES[1:] if is_unopposed(table, board) else SIDES:
        team = table.team(side)
        if not team and table.mode is Mode.GM and side == 0:
            return "The opposition needs its numbers: the Guide taps Set up."
        if not team:
            return "Each side needs someone: tap Join."
        for seat in team:
            if seat.id not in board.fighters:
                return f"{table.name(seat.id)} needs numbers: tap Set up."
    return None if board.opens_as_contest else rounds.unmeasured(table, board)


def begin(turn: SurvivalTurn) -> None:
    if reason := unready(turn.table, turn.board):
        raise NotNow(reason)
    if is_unopposed(turn.table, turn.board):
        name = next((seat.name for seat in turn.table.team(0)), None)
        SetObstacle(Barrier.OTHER, name or "The task").apply(turn)
    # A question that nobody answered leaves the suggestion standing.
    for seat, fighter in turn.board.fighters.items():
        set_fighter(turn, seat, replace(fighter, in_doubt=False))
    turn.tell(Began(turn.board.position.conditions))
    (contesting.open_contest if turn.board.opens_as_contest else rounds.open_conflict)(turn)


def rematch(_: Table, board: Board) -> Board:
    """One-off opponents are whole again. Saved characters are read anew when it is concluded."""
    whole = {seat: fighter.character.unhurt for seat, fighter in board.fighters.items()}
    return Board(board.terms, board.opens_as_contest, board.fighters, Position(conditions=whole))
