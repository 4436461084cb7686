"""Setting a scripted conflict up: who brings which numbers."""

from dataclasses import dataclass, field, replace

from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.scripted import rounds
from engine.scripted.adjusting import stat_name
from engine.scripted.board import (
    Board,
    Contest,
    Phase,
    Position,
    Quote,
    ScriptedCommand,
    ScriptedTurn,
    Stakes,
)
from engine.scripted.combatant import CalledStat, NamedStats, parse_modifiers
from engine.scripted.duel_terms import even_out
from engine.scripted.events import Began, Entered, Starter
from engine.scripted.exchange import Standing
from engine.scripted.gear import parse_gear
from engine.scripted.lead import seat_leads_first
from engine.scripted.starting_strikes import starting_strikes
from engine.scripted.styles import Style
from engine.sides import SIDES, Side, both, put
from engine.table import arriving, goals, replacing, seating
from engine.table.drafting import HasUsedFeint
from engine.table.history import Noted
from engine.table.state import Mode, Seat, Stage, Table, Words, afresh
from engine.table.turn import Actor, Role


def equip(
    turn: ScriptedTurn, seat: Seat, modifier: str | None, gear: str | None, stat: str | None = None
) -> None:
    """Gives a seat what was typed for it; None leaves a thing as it is.

    `stat` names where the modifier comes from. An old name goes with the number that it gave.
    """
    combatant = turn.board.combatant(seat.id)
    if modifier is not None:
        modifiers = parse_modifiers(modifier, combatant.modifiers)
        name = combatant.stat_for(None, modifiers.usual) if stat is None else stat_name(turn, stat)
        combatant = replace(combatant, modifiers=modifiers, stat=name)
    if gear is not None:
        combatant = combatant.carrying(parse_gear(gear))
    seated = {each.id for each in turn.table.seats}
    kept = {each: old for each, old in turn.board.combatants.items() if each in seated}
    turn.board = replace(turn.board, combatants=kept | {seat.id: combatant})


def name_stats(turn: ScriptedTurn, seat: int, stats: NamedStats) -> None:
    """Notes which stats of a seat's sheet a scene calls for, so that cards can name them."""
    old, owner = turn.board.combatant(seat), turn.table.seat(seat).sheet
    called = tuple(CalledStat(action, n, Words(name, owner)) for action, n, name in stats)
    usual = (each.name for each in called if old.modifiers and each.modifier == old.modifiers.usual)
    new = replace(old, called=called, stat=old.stat if old.stat.text else next(usual, Words()))
    turn.board = replace(turn.board, combatants=turn.board.combatants | {seat: new})


def unready(table: Table, board: Board) -> str | None:
    """What stands in the way of beginning."""
    for side in SIDES:
        team = table.team(side)
        if not team and table.mode is Mode.GM and side == 0:
            return "The opposition needs a modifier: the GM taps Set up."
        if not team:
            return "Each side needs someone: tap Join." if table.gm is not None else "Tap Accept."
        for seat in team:
            if board.combatant(seat.id).modifiers is None:
                return f"{table.name(seat.id)} needs a modifier: tap Set up."
    return None


def opening_strikes(table: Table, board: Board, side: Side) -> int | None:
    return starting_strikes(table, board, side)


def _starter(board: Board, seat: Seat) -> Starter:
    combatant = board.combatant(seat.id)
    return Starter(seat.id, seat.holder, combatant.modifiers, combatant.carried)


def _show_if_late(turn: ScriptedTurn, seat: Seat) -> None:
    """Tells a latecomer's numbers, since the line-up was shown without them."""
    if turn.table.began:
        if turn.board.combatant(seat.id).modifiers is None:
            raise BadInput("Someone who joins play needs a modifier, like +5.")
        turn.tell(Entered(_starter(turn.board, seat)))


def begin(turn: ScriptedTurn) -> None:
    if obstacle := unready(turn.table, turn.board):
        raise NotNow(obstacle)
    seat_leads_first(turn)
    turn.board = replace(turn.board, began_with=tuple(seat.id for seat in turn.table.seats))
    strikes = both(lambda side: opening_strikes(turn.table, turn.board, side) or 1)
    turn.board = replace(turn.board, position=Position(Standing(strikes, strikes)))
    starters = tuple(_starter(turn.board, seat) for seat in turn.table.seats)
    turn.tell(Began(turn.board.position.standing, starters))
    if turn.table.match and turn.table.match.deadlocked:
        turn.board = replace(turn.board, contest=Contest(opens=True, breaks_a_deadlock=True))
    if turn.board.contest.opens:
        turn.board = replace(turn.board, phase=Phase.CONTEST, stakes=Stakes())
        turn.ask()
    else:
        rounds.open_scripting(turn)


def rematch(_: Table, board: Board) -> Board:
    opens = board.contest.opens and not board.contest.breaks_a_deadlock
    return replace(afresh(board), contest=Contest(opens))


def begin_duel_if_ready(turn: ScriptedTurn) -> None:
    even_out(turn)
    if turn.table.mode is Mode.DUEL and not unready(turn.table, turn.board):
        seating.begin(turn)


@dataclass(frozen=True)
class Join(ScriptedCommand):
    """Takes a seat, or rewrites one's own. A duel begins once both have.

    Once play has begun, the GM must agree.
    """

    by = Role.ANYONE
    stages = (Stage.LOBBY, Stage.PLAYING)
    while_paused = True
    stored_as = "Join"
    takes_a_seat = True
    modifier: str | None
    name: str = ""
    means: str = ""
    gear: str = ""
    goal: str = ""
    side: Side | None = None
    code: str | None = None
    sheet: str | None = field(default=None, repr=False)
    stat: str = ""
    called: NamedStats = ()
    odds: Quote | None = None
    """Those of the duel that this begins, which the rules are too quick to work out."""

    @classmethod
    def check(cls, turn: ScriptedTurn, side: Side | None = None, code: str | None = None) -> None:
        arriving.sit(turn, side, "", "", code)

    def proposal(self, turn: ScriptedTurn) -> str | None:
        if not turn.table.began or turn.table.mode is Mode.DUEL:
            return None
        rolled = f"{self.stat} {parse_modifiers(self.modifier or '')}".strip()
        gear = ", ".join(map(str, parse_gear(self.gear)))
        return arriving.request(turn, self.name, f"{rolled} and {gear}" if gear else rolled)

    def apply(self, turn: ScriptedTurn) -> None:
        seat = arriving.sit(turn, self.side, self.name, self.means, self.code)
        equip(turn, seat, self.modifier, self.gear, self.stat)
        seating.bring(turn, seat, self.sheet)
        name_stats(turn, seat.id, self.called)
        goals.offer_goal(turn, seat, self.goal)
        turn.board = replace(turn.board, odds=self.odds)
        _show_if_late(turn, seat)
        begin_duel_if_ready(turn)


@dataclass(frozen=True)
class SetUp(ScriptedCommand):
    """The GM's terms, as typed. None leaves a thing as it is."""

    by = Role.GM
    stages = (Stage.LOBBY,)
    name: str | None = None
    modifier: str | None = None
    gear: str | None = None
    goal: str | None = None
    players_goal: str | None = None
    strikes: str | None = None
    sheet: str | None = field(default=None, repr=False)
    stat: str = ""

    def apply(self, turn: ScriptedTurn) -> None:
        if self.name or self.modifier or self.gear:
            seat = seating.opposing_seat(turn)
            seat = seating.rewrite(turn, seat, self.name)
            equip(turn, seat, self.modifier or None, self.gear, self.stat or None)
            if self.sheet:
                seating.bring(turn, seat, self.sheet)
        goals.set_goals(turn, (self.goal, self.players_goal))
        if self.strikes is not None:
            turn.board = turn.board.starting_with(parse_text.strikes(self.strikes))


@dataclass(frozen=True)
class AddNpc(ScriptedCommand):
    """Gives the GM's side another member. In play, it takes its turn from the next round."""

    by = Role.GM
    stages = (Stage.LOBBY, Stage.PLAYING)
    while_paused = True
    name: str
    modifier: str
    means: str = ""
    gear: str = ""
    sheet: str | None = field(default=None, repr=False)
    stat: str = ""

    @classmethod
    def check(cls, turn: ScriptedTurn) -> None:
        seating.opposing_seat(turn, another=True)

    def apply(self, turn: ScriptedTurn) -> None:
        seat = arriving.add_npc(turn, self.name, self.means)
        equip(turn, seat, self.modifier, self.gear, self.stat)
        seating.bring(turn, seat, self.sheet)
        _show_if_late(turn, seat)


@dataclass(frozen=True)
class AddPlayer(ScriptedCommand):
    """Fills an empty seat. In play, they take their turn from the next round."""

    by = Role.GM
    stages = (Stage.LOBBY, Stage.PLAYING)
    while_paused = True
    brings_someone = True
    user: int
    name: str
    modifier: str
    side: Side = 1

    def loads(self, actor: Actor | None) -> tuple[HasUsedFeint]:
        return (HasUsedFeint(self.user),)

    def apply(self, turn: ScriptedTurn) -> None:
        side = self.side if turn.table.mode is Mode.TEAMS else 1
        who = replacing.admit(turn, self.user, self.name, side)
        seat = seating.add_seat(turn, side, who)
        equip(turn, seat, self.modifier, None)
        turn.announce(Noted("seated", (who,), seat.id))
        _show_if_late(turn, seat)


@dataclass(frozen=True)
class SeatComputer(ScriptedCommand):
    """Makes a duel a practice one."""

    by = Role.DUELLIST
    stages = (Stage.LOBBY,)
    style: Style
    modifier: str
    gear: str = ""
    name: str = ""

    def apply(self, turn: ScriptedTurn) -> None:
        seat = seating.add_seat(turn, 1, None, npc=True)
        seat = seating.rewrite(turn, seat, self.name or f"The {self.style} computer")
        equip(turn, seat, self.modifier, self.gear)
        turn.board = replace(turn.board, styles=put(turn.board.styles, 1, self.style))
        begin_duel_if_ready(turn)
