"""Setting a struggle up: who brings which character."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.errors import BadInput, NotAllowed, NotNow
from engine.parsing import parse_text
from engine.sides import SIDES, Side
from engine.survival import contesting, reader, rounds
from engine.survival.board import (
    Board,
    Position,
    SurvivalCommand,
    SurvivalTurn,
    enter,
)
from engine.survival.character import AttackForm, Character, Field, Survivor
from engine.survival.events import Began
from engine.survival.fighter import Fighter
from engine.survival.obstacles import SetObstacle
from engine.survival.rulebook import Barrier
from engine.survival.saved import SavedSurvivor
from engine.survival.terms import StruggleKind
from engine.table import goals, seating
from engine.table.state import Mode, Seat, Stage, Table
from engine.table.turn import Actor, Role

NONE = "none"


def usual_field(character: Character, kind: StruggleKind) -> int | None:
    """A fighting field for combat, and the first of any other for the rest."""
    fitting = (
        number
        for number, field in enumerate(character.fields)
        if ("fight" in field.name.lower()) == (kind is StruggleKind.COMBAT)
    )
    return next(fitting, None)


def usual_weapon(character: Character, kind: StruggleKind) -> int | None:
    return 0 if character.attacks and kind is StruggleKind.COMBAT else None


def pick(listed: Sequence[Field | AttackForm], text: str, what: str) -> int | None:
    """The field or attack form that was typed, or chosen from a list as `#2`."""
    wanted = parse_text.plain(text).casefold()
    for number, each in enumerate(listed):
        if wanted in (f"#{number + 1}", each.name.casefold()):
            return number
    if wanted != NONE:
        names = ", ".join((*(each.name for each in listed), NONE))
        raise BadInput(f"{parse_text.quoted(text)} is not their {what}. Choose from: {names}.")
    return None


def entering(survivor: Survivor, kind: StruggleKind) -> Fighter:
    character = survivor.character
    # Nothing on a sheet says which field leaps a chasm, and a wrong guess would be a free bonus.
    field = None if kind is StruggleKind.BODY else usual_field(character, kind)
    return Fighter(character, survivor.id, field, usual_weapon(character, kind))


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


def equipped(fighter: Fighter, field: str | None, weapon: str | None) -> Fighter:
    if field:
        fighter = replace(fighter, field=pick(fighter.character.fields, field, "field"))
    if weapon:
        fighter = replace(fighter, weapon=pick(fighter.character.attacks, weapon, "weapon"))
    return fighter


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
            # A one-off lists only what it is using.
            field = usual_field(character, kind) or (0 if character.fields else None)
            weapon = 0 if character.attacks else None
            fighter = Fighter(character, None, field, weapon, archetypal=True)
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
    turn.tell(Began(turn.board.position.conditions))
    (contesting.open_contest if turn.board.opens_as_contest else rounds.open_conflict)(turn)


def rematch(_: Table, board: Board) -> Board:
    """One-off opponents are whole again. Saved characters are read anew when it is concluded."""
    whole = {seat: fighter.character.unhurt for seat, fighter in board.fighters.items()}
    return Board(board.terms, board.opens_as_contest, board.fighters, Position(conditions=whole))
