"""Setting a struggle up: who brings which character."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from engine import limits, typed
from engine.errors import BadInput, NotAllowed, NotNow
from engine.sides import SIDES, Side
from engine.survival import contesting, damage, reader, rounds, rulebook
from engine.survival.board import (
    Board,
    Position,
    SurvivalCommand,
    SurvivalTurn,
    set_conditions,
    set_fighter,
)
from engine.survival.character import AttackForm, Character, Condition, Field, Survivor
from engine.survival.events import Began
from engine.survival.fighter import Fighter, Obstacle
from engine.survival.rulebook import Barrier
from engine.survival.terms import Kind
from engine.table import seating
from engine.table.state import Mode, Seat, Stage, Table
from engine.table.turn import Role

NONE = "none"

_SIZE = re.compile(
    r"([0-9]{1,3}/[1-9][0-9]?|[0-9]{0,3}[.,][0-9]{1,2}|[0-9]{1,3}) ?(?:yards?|yds?|inch(?:es)?|in)?"
)


def usual_field(character: Character, kind: Kind) -> int | None:
    """A fighting field for combat, and the first of any other for the rest."""
    fitting = (
        number
        for number, field in enumerate(character.fields)
        if ("fight" in field.name.lower()) == (kind is Kind.COMBAT)
    )
    return next(fitting, None)


def usual_weapon(character: Character, kind: Kind) -> int | None:
    return 0 if character.attacks and kind is Kind.COMBAT else None


def pick(listed: Sequence[Field | AttackForm], text: str, what: str) -> int | None:
    """The field or attack form that was typed, or chosen from a list as `#2`."""
    wanted = typed.plain(text).casefold()
    for number, each in enumerate(listed):
        if wanted in (f"#{number + 1}", each.name.casefold()):
            return number
    if wanted != NONE:
        names = ", ".join((*(each.name for each in listed), NONE))
        raise BadInput(f"{typed.quoted(text)} is not their {what}. Choose from: {names}.")
    return None


def entering(survivor: Survivor, kind: Kind) -> Fighter:
    character = survivor.character
    field, weapon = usual_field(character, kind), usual_weapon(character, kind)
    return Fighter(character, survivor.id, field, weapon)


def _bring(turn: SurvivalTurn, seat: Seat, saved: str) -> Survivor:
    survivor: Survivor | None = turn.setting.saved.get(saved)
    user = turn.actor.user if turn.actor else None
    if survivor is None or (survivor.owner, survivor.server) != (user, turn.table.place.server):
        raise NotAllowed("That is not one of your characters in this server.")
    others = (turn.board.fighters.get(s.id) for s in turn.table.seats if s.id != seat.id)
    if any(fighter and fighter.saved == saved for fighter in others):
        raise NotNow(f"{survivor.name} is in this struggle already.")
    return survivor


def _enter(turn: SurvivalTurn, seat: Seat, fighter: Fighter, condition: Condition) -> None:
    set_fighter(turn, seat.id, fighter)
    set_conditions(turn, {seat.id: condition})


@dataclass(frozen=True)
class Join(SurvivalCommand):
    """Takes a seat with a saved character, or changes what one brings. With none, it only asks."""

    by = Role.ANYONE
    stages = (Stage.LOBBY,)
    takes_a_seat = True
    saved: str | None
    field: str | None = None
    weapon: str | None = None
    archetypal: bool = False
    goal: str = ""
    side: Side | None = None

    def brings(self) -> tuple[str, ...]:
        return (self.saved,) if self.saved else ()

    def apply(self, turn: SurvivalTurn) -> None:
        seat = seating.sit(turn, self.side, "", "")
        if self.saved is None:
            return
        survivor = _bring(turn, seat, self.saved)
        fighter = replace(entering(survivor, turn.board.terms.kind), archetypal=self.archetypal)
        fighter = equipped(fighter, self.field, self.weapon)
        _enter(turn, seating.rewrite(turn, seat, survivor.name), fighter, survivor.condition)
        seating.offer_goal(turn, seat, self.goal)


def equipped(fighter: Fighter, field: str | None, weapon: str | None) -> Fighter:
    if field:
        fighter = replace(fighter, field=pick(fighter.character.fields, field, "field"))
    if weapon:
        fighter = replace(fighter, weapon=pick(fighter.character.attacks, weapon, "weapon"))
    return fighter


def _opposing_seat(turn: SurvivalTurn, another: bool) -> Seat:
    table = turn.table
    if table.mode is not Mode.GM:
        raise NotNow("Players fill both sides here, so there is no opposition to set up.")
    team = table.team(0)
    return team[0] if team and not another else seating.add_seat(turn, 0, table.host, npc=True)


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

    def brings(self) -> tuple[str, ...]:
        return (self.saved,) if self.saved else ()

    def apply(self, turn: SurvivalTurn) -> None:
        if self.another and not (self.numbers or self.saved):
            raise BadInput(
                f"Give their numbers, like: {reader.ONE_OFF}. Or name a saved character."
            )
        if self.name or self.numbers or self.saved:
            self._oppose(turn, _opposing_seat(turn, self.another))
        for side, goal in zip(SIDES, (self.goal, self.players_goal), strict=True):
            if goal is not None:
                seating.set_goal(turn, side, goal)

    def _oppose(self, turn: SurvivalTurn, seat: Seat) -> None:
        name, kind = self.name, turn.board.terms.kind
        if self.numbers:
            sheet = reader.read(self.numbers)
            character, name = sheet.character, name or sheet.name or None
            # A one-off lists only what it is using.
            field = usual_field(character, kind) or (0 if character.fields else None)
            weapon = 0 if character.attacks else None
            fighter = Fighter(character, None, field, weapon, archetypal=True)
            _enter(turn, seat, fighter, sheet.totals.applied(character, character.unhurt))
        elif self.saved:
            survivor = _bring(turn, seat, self.saved)
            name = survivor.name
            _enter(
                turn, seat, replace(entering(survivor, kind), archetypal=True), survivor.condition
            )
        if self.another and not name:
            name = f"NPC {len(turn.table.team(0))}"
        seating.rewrite(turn, seat, name)


@dataclass(frozen=True)
class SetObstacle(SurvivalCommand):
    """Makes the world the opponent. What is not given is the rulebook's."""

    by = Role.GM
    stages = (Stage.LOBBY,)
    barrier: Barrier
    name: str | None = None
    size: str | None = None
    survival: str | None = None
    damage: str | None = None
    goal: str | None = None
    """The players'."""

    def apply(self, turn: SurvivalTurn) -> None:
        unnamed = "The obstacle" if self.barrier is Barrier.OTHER else f"The {self.barrier}"
        seat = seating.rewrite(turn, _opposing_seat(turn, another=False), self.name or unnamed)
        dice = rulebook.BARRIER_DAMAGE.get(self.barrier, rulebook.UNARMED)
        form = AttackForm("", damage.parse_damage(self.damage) if self.damage else dice)
        survival = typed.number(self.survival, "Survival", 1, limits.TOTAL) if self.survival else 0
        character = Character(survival, attacks=(form,))
        obstacle = Obstacle(self.barrier, _size(self.size or "1"))
        _enter(turn, seat, Fighter(character, weapon=0, obstacle=obstacle), character.unhurt)
        if self.goal is not None:
            seating.set_goal(turn, 1, self.goal)


def _size(text: str) -> Fraction:
    words = typed.plain(text[:30]).lower().replace("⁄", "/")
    found = _SIZE.fullmatch(words)
    size = Fraction(found[1].replace(",", ".")) if found else 0
    if not 0 < size <= limits.OBSTACLE_SIZE:
        raise BadInput(
            f"Write a size in yards or inches, up to {limits.OBSTACLE_SIZE}, like 3, 1.5 or 1/2, "
            f"not {typed.quoted(text)}."
        )
    return Fraction(size)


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
