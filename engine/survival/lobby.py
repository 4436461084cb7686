"""Setting a struggle up: who brings which character."""

from dataclasses import dataclass, replace

from engine.errors import BadInput, NotAllowed, NotNow
from engine.sides import SIDES, Side
from engine.survival import contesting, latecomers, reader, rounds
from engine.survival.board import (
    Board,
    Position,
    SurvivalCommand,
    SurvivalTurn,
    is_unopposed,
    keep_fighters,
    set_fighter,
)
from engine.survival.character import Survivor
from engine.survival.equipment import equipped, one_off
from engine.survival.events import Began
from engine.survival.fighter import Fighter, Modifiers
from engine.survival.loadout import NONE, Origin
from engine.survival.obstacles import SetObstacle
from engine.survival.rulebook import Barrier
from engine.survival.saved import SavedSurvivor
from engine.survival.terms import Terms
from engine.table import arriving, goals, seating
from engine.table.people import Seat
from engine.table.state import Mode, Stage, Table
from engine.table.story_lines import mid_sentence
from engine.table.transient import without_transients
from engine.table.turn import Actor, Role


def _own(turn: SurvivalTurn, saved: str) -> Survivor:
    """The saved character with this id. Refuses one that is not the actor's, in this server."""
    survivor = turn.load(SavedSurvivor(saved))
    user = turn.actor.user if turn.actor else None
    if survivor is None or (survivor.owner, survivor.server) != (user, turn.table.place.server):
        raise NotAllowed("That is not one of your characters in this server.")
    return survivor


def _bring(turn: SurvivalTurn, seat: Seat, saved: str) -> Survivor:
    """The actor's saved character, if they are free to take this seat."""
    survivor = _own(turn, saved)
    others = (turn.board.fighters.get(s.id) for s in turn.table.seats if s.id != seat.id)
    if any(fighter and fighter.saved == saved for fighter in others):
        raise NotNow(f"{survivor.name} joined this struggle already.")
    if survivor.struggle != turn.table.id:
        survivor.expect_free_and_not_dying()
    return survivor


def _keep_hidden(turn: SurvivalTurn, foe: Survivor) -> None:
    """Hides this struggle's opposition too, if a saved foe is still hidden in another."""
    if foe.hidden_in is None or turn.table.hidden:
        return
    if turn.table.began:
        raise NotNow(
            f"{foe.name} stayed hidden in another struggle, and here all numbers are in the open. "
            "Type numbers for a one-off, or first tap Show the foe, there or in a new lobby."
        )
    turn.table = replace(turn.table, hidden=True)


def new_board(as_contest: bool = False) -> Board:
    """The board of a struggle that nobody has set up. Its terms follow from what is said later."""
    return Board(Terms.usual(), as_contest)


def fighter_for(board: Board, survivor: Survivor, origin: Origin = Origin.PLAYER) -> Fighter:
    """A saved character as they would enter, keeping whatever has been said of them here."""
    for present in board.fighters.values():
        if present.saved == survivor.id:
            return replace(present, origin=origin)
    fighter = Fighter(survivor.character, survivor.id, origin, board.terms.kind)
    return fighter.with_modifiers(board.departed.get(survivor.id, Modifiers()))


@dataclass(frozen=True)
class Join(SurvivalCommand):
    """Takes a seat with a saved character, or changes what one brings. In play, by consent."""

    by = Role.ANYONE
    stages = (Stage.LOBBY, Stage.PLAYING)
    while_paused = True
    stored_as = "Join"
    takes_a_seat = True
    saved: str
    field: str | None = None
    weapon: str | None = None
    archetypal: bool | None = False
    """As with `field` and `weapon`, None keeps an earlier choice, or else Feint's suggestion."""
    goal: str = ""
    side: Side | None = None

    def loads(self, actor: Actor | None) -> list[SavedSurvivor]:
        return [SavedSurvivor(self.saved)] if self.saved else []

    @classmethod
    def check(cls, turn: SurvivalTurn, side: Side | None = None) -> None:
        latecomers.expect_an_opening(turn)
        arriving.sit(turn, side, "", "")

    def proposal(self, turn: SurvivalTurn) -> str | None:
        survivor = _own(turn, self.saved)
        fighter = self._fighter(turn, survivor)
        field, form = fighter.field_in_use, fighter.form_in_use
        brought = (
            f"survival {survivor.condition.survival}",
            f"{field.name} +{field.level}" if field else "no field",
            f"{form.name or 'no weapon,'} {form.damage}",
        )
        return arriving.join_request(turn, survivor.name, ", ".join(brought))

    def apply(self, turn: SurvivalTurn) -> None:
        seat = arriving.sit(turn, self.side, _own(turn, self.saved).name, "")
        survivor = _bring(turn, seat, self.saved)
        latecomers.arrive(turn, seat, self._fighter(turn, survivor), survivor.condition)
        goals.offer_goal(turn, seat, self.goal)

    def _fighter(self, turn: SurvivalTurn, survivor: Survivor) -> Fighter:
        return equipped(fighter_for(turn.board, survivor), self.field, self.weapon, self.archetypal)


@dataclass(frozen=True)
class _Opposing(SurvivalCommand):
    """Brings in an opponent: a one-off from its numbers, or a saved character."""

    by = Role.GM
    name: str | None = None
    numbers: str | None = None
    saved: str | None = None

    def loads(self, actor: Actor | None) -> list[SavedSurvivor]:
        return [SavedSurvivor(self.saved)] if self.saved else []

    def _name(self, turn: SurvivalTurn) -> str | None:
        if self.numbers and not self.name:
            return reader.read(self.numbers).name or self.name
        return _own(turn, self.saved).name if self.saved and not self.numbers else self.name

    def _fill(self, turn: SurvivalTurn, seat: Seat, edited: Fighter | None = None) -> None:
        """Seats the opponent. `edited` is the one-off whose numbers these correct, if any."""
        if self.numbers:
            sheet = reader.read(self.numbers)
            fighter = one_off(sheet, turn.board.terms.kind)
            if edited:
                fighter = replace(edited.with_stat_block(sheet.character), stated=fighter.stated)
            totals = sheet.totals.applied(sheet.character, sheet.character.unhurt)
            latecomers.arrive(turn, seat, fighter, totals)
        elif self.saved:
            survivor = _bring(turn, seat, self.saved)
            _keep_hidden(turn, survivor)
            fighter = fighter_for(turn.board, survivor, Origin.SAVED_NPC)
            latecomers.arrive(turn, seat, fighter, survivor.condition)


@dataclass(frozen=True)
class SetUp(_Opposing):
    """Sets the Guide's first opponent and the goals, as typed. None changes nothing.

    New numbers alone correct a one-off. With a new name as well they make another foe, who
    inherits nothing. Empty numbers take the foe's away.
    """

    stages = (Stage.LOBBY,)
    goal: str | None = None
    players_goal: str | None = None

    def apply(self, turn: SurvivalTurn) -> None:
        name = self._name(turn)
        takes_away = "" in (name, self.numbers) and turn.table.team(0)
        if name or self.numbers or takes_away:
            self._set_opponent(turn, name)
        goals.set_goals(turn, (self.goal, self.players_goal))

    def _set_opponent(self, turn: SurvivalTurn, name: str | None) -> None:
        before = seating.opposing_seat(turn)
        seat = seating.rewrite(turn, before, name)
        old = turn.board.fighters.get(seat.id)
        is_same = old and old.origin is Origin.ONE_OFF and before.name in ("", seat.name)
        if self.numbers == "" and not self.saved:
            keep_fighters(turn, turn.board.fighters.keys() - {seat.id})
        self._fill(turn, seat, old if is_same else None)


@dataclass(frozen=True)
class AddNpc(_Opposing):
    """Another opponent in the lobby, or a reinforcement in play."""

    stages = (Stage.LOBBY, Stage.PLAYING)
    while_paused = True

    @classmethod
    def check(cls, turn: SurvivalTurn) -> None:
        latecomers.expect_an_opening(turn)
        seating.opposing_seat(turn, new=True)

    def apply(self, turn: SurvivalTurn) -> None:
        if not (self.numbers or self.saved):
            raise BadInput(
                f"Give their numbers, like: {reader.ONE_OFF}. Or name a saved character."
            )
        self._fill(turn, arriving.add_npc(turn, self._name(turn) or ""))


def unready(table: Table, board: Board) -> str | None:
    """The reason that the struggle cannot begin yet, if there is one."""
    for side in SIDES[1:] if is_unopposed(table, board) else SIDES:
        team = table.team(side)
        if not team and table.mode is Mode.GM and side == 0:
            return "The opposition needs its numbers: the GM taps Set up."
        if not team:
            return "Each side needs someone: tap Join."
        for seat in team:
            if seat.id not in board.fighters:
                return f"Tap Set up to give {mid_sentence(table.name(seat.id))} numbers."
    return None if board.opens_as_contest else rounds.why_not_fought(table, board)


def begin(turn: SurvivalTurn) -> None:
    if reason := unready(turn.table, turn.board):
        raise NotNow(reason)
    if is_unopposed(turn.table, turn.board):
        name = next((seat.name for seat in turn.table.team(0)), None)
        SetObstacle(Barrier.OTHER, name or "The task").apply(turn)
    # Totals raised in the lobby are a one-off's own, as Set up has shown, and so outlive the fight.
    for seat in turn.board.position.set_by_guide.keys() & turn.board.fighters.keys():
        raised = turn.board.stat_block(seat)
        set_fighter(turn, seat, replace(turn.board.fighters[seat], character=raised))
    # A question that nobody answered leaves the suggestion standing.
    for seat, fighter in turn.board.fighters.items():
        loadout = fighter.loadout
        if loadout.field_unanswered:
            field = NONE if loadout.field is None else loadout.field
            set_fighter(turn, seat, fighter.choosing(field=field))
    turn.tell(Began(turn.board.position.conditions))
    (contesting.open_contest if turn.board.opens_as_contest else rounds.open_conflict)(turn)


def rematch(table: Table, board: Board) -> Board:
    """The board with one-off opponents unhurt. `write_back` reads saved characters anew."""
    fighters = {
        seat.id: replace(board.fighters[seat.id], scores={}, measured=0, formerly=())
        for seat in table.seats
    }
    whole = {seat: fighter.character.unhurt for seat, fighter in fighters.items()}
    terms = replace(board.terms, needs_scores=True)
    return replace(
        without_transients(board),
        terms=terms,
        fighters=fighters,
        position=Position(conditions=whole),
    )


def next_scene(table: Table, board: Board, carried: frozenset[str]) -> Board:
    """The next lobby's board: a rematch's, without the Guide's modifiers for the last scene."""
    fresh = rematch(table, board)
    fighters = {s: replace(each, situation=0, cover=0) for s, each in fresh.fighters.items()}
    if table.mode is Mode.GM and not table.team(0):
        # These were chosen for the opposition that has gone.
        fresh = replace(fresh, terms=Terms.usual(), opens_as_contest=False)
    return replace(fresh, fighters=fighters)
