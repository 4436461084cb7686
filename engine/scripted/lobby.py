"""Setting a scripted conflict up: who brings which numbers, and Begin."""

from dataclasses import dataclass, field, replace

from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.scripted import disposition, equipping, gear_edits, recasting, rounds, score
from engine.scripted.actions import Action
from engine.scripted.adjusting import stat_name
from engine.scripted.board import (
    Board,
    Contest,
    DuelOdds,
    Length,
    Phase,
    Position,
    ScriptedCommand,
    ScriptedTurn,
    Stakes,
)
from engine.scripted.combatant import Modifiers, NamedStats, OwnNumbers, parse_modifiers
from engine.scripted.dice_systems import system_of
from engine.scripted.duel_terms import even_out
from engine.scripted.events import Began, Entered, Starter
from engine.scripted.exchange import Standing
from engine.scripted.gear import parse_gear
from engine.scripted.lead import seat_leads_first
from engine.scripted.starting_strikes import starting_strikes, with_typed_strikes
from engine.scripted.styles import Style
from engine.sides import SIDES, Side, both, put
from engine.table import arriving, goals, replacing, seating
from engine.table.conscripting import HasUsedFeint
from engine.table.history import Noted
from engine.table.people import Seat, Words
from engine.table.state import Mode, Stage, Table
from engine.table.story_lines import mid_sentence
from engine.table.transient import without_transients
from engine.table.turn import Actor, Role


def unready(table: Table, board: Board) -> str | None:
    """Why the conflict cannot begin yet, or None if it can."""
    a_number = system_of(board.ruleset).a_number
    for side in SIDES:
        team = table.team(side)
        if not team and table.mode is Mode.GM and side == 0:
            return f"The opposition needs {a_number}: the GM taps Set up."
        if not team:
            return "Each side needs someone: tap Join." if table.gm is not None else "Tap Accept."
        for seat in team:
            if board.combatant(seat.id).modifiers is None:
                button = "Set up" if seat.npc or table.gm is None else "Join"
                return f"Tap {button} to give {mid_sentence(table.name(seat.id))} {a_number}."
    return None


def keep_current(turn: ScriptedTurn) -> None:
    """Brings a lobby up to date with who is seated in it now."""
    recasting.forget_empty_seats(turn)
    if turn.table.mode is Mode.GM and not turn.table.team(0):
        recasting.forget_the_foes_wounds(turn)
    equipping.match_the_party(turn)
    seat_leads_first(turn)


def _starter(board: Board, seat: Seat) -> Starter:
    modifiers = board.after_disarms(seat.id).modifiers
    return Starter(seat.id, seat.holder, modifiers, tuple(board.gear_left(seat.id)))


def _show_if_late(turn: ScriptedTurn, seat: Seat) -> None:
    """Tells a latecomer's numbers, since the line-up was shown without them."""
    if turn.table.began:
        if turn.board.combatant(seat.id).modifiers is None:
            dice = system_of(turn.board.ruleset)
            raise BadInput(
                f"Someone who joins play needs {dice.a_number}, like {dice.write_number(5)}."
            )
        turn.tell(Entered(_starter(turn.board, seat)))


def begin(turn: ScriptedTurn) -> None:
    if reason := unready(turn.table, turn.board):
        raise NotNow(reason)
    keep_current(turn)
    turn.board = replace(turn.board, began_with=tuple(seat.id for seat in turn.table.seats))
    rolls = disposition.roll_where_due(turn)
    strikes = both(lambda side: starting_strikes(turn.table, turn.board, side) or 1)
    turn.board = replace(turn.board, position=Position(Standing(strikes, strikes)))
    starters = tuple(_starter(turn.board, seat) for seat in turn.table.seats)
    turn.tell(Began(turn.board.position.standing, starters, rolls=rolls))
    if turn.table.match and turn.table.match.deadlocked:
        turn.board = replace(turn.board, contest=Contest(opens=True, breaks_a_deadlock=True))
    if turn.board.contest.opens:
        turn.board = replace(turn.board, phase=Phase.CONTEST, stakes=Stakes())
        turn.next_prompt()
    else:
        rounds.open_scripting(turn)


def rematch(_: Table, board: Board) -> Board:
    """The board as it was in the lobby, with any corrections made since."""
    opens = board.contest.opens and not board.contest.breaks_a_deadlock
    return replace(without_transients(board), contest=Contest(opens))


def begin_duel_if_ready(turn: ScriptedTurn) -> None:
    even_out(turn)
    if turn.table.mode is Mode.DUEL and not unready(turn.table, turn.board):
        seating.begin(turn)


@dataclass(frozen=True)
class Join(ScriptedCommand):
    """Takes a seat, or edits one's own. None leaves a thing as it is.

    A duel begins once both have joined. Once play has begun, the GM must agree.
    """

    by = Role.ANYONE
    stages = (Stage.LOBBY, Stage.PLAYING)
    while_paused = True
    stored_as = "Join"
    takes_a_seat = True
    modifier: str | None
    name: str | None = None
    means: str | None = None
    gear: str | None = None
    goal: str = ""
    side: Side | None = None
    code: str | None = None
    sheet: str | None = field(default=None, repr=False)
    stat: str | None = None
    """The name of the sheet's stat that gives the usual modifier."""
    called: NamedStats = ()
    """What the sheet rolls for each action, in a scene that calls for stats."""
    lacking: tuple[Action, ...] = ()
    """The actions whose called-for stats the sheet lacks, and for which nothing was chosen."""
    own_stat: tuple[int, str] | None = None
    """The modifier and name of the stat to go back to, after a scene that calls for others."""
    drops_sheet: bool = False
    odds: DuelOdds | None = None
    """The duel's odds. The caller supplies them, because the rules may not wait for the solver."""

    @classmethod
    def check(cls, turn: ScriptedTurn, side: Side | None = None, code: str | None = None) -> None:
        arriving.sit(turn, side, "", "", code)

    def proposal(self, turn: ScriptedTurn) -> str | None:
        if not turn.table.began or turn.table.mode is Mode.DUEL:
            return None
        seat, dice = turn.table.seat_of(turn.who), system_of(turn.board.ruleset)
        present = turn.board.combatant(seat.id).modifiers if seat else None
        if self.modifier is not None or present is None:
            present = parse_modifiers(self.modifier or "", present, dice.read_number)
        numbers = f"{self.stat or ''} {present.written(dice.write_number)}".strip()
        if self.gear is not None and (gear := parse_gear(self.gear)):
            numbers += f" and {', '.join(map(str, gear))}"
        elif self.gear is not None and seat and turn.board.gear_left(seat.id):
            numbers += " and no gear"
        return arriving.join_request(turn, self._name_and_means(seat)[0], numbers)

    def apply(self, turn: ScriptedTurn) -> None:
        before, former = turn.board, turn.table.seat_of(turn.who)
        seat = self._sit(turn, former)
        is_renamed = former is not None and seat.name != former.name
        # A new name and gear alone are corrections. With new numbers, it is someone else.
        has_new_numbers = self.modifier is not None or self.sheet is not None
        is_another_character = is_renamed and has_new_numbers and self.gear is not None
        if is_another_character:
            recasting.forget_lost_gear(turn, seat)
        if self.drops_sheet or (is_another_character and self.sheet is not None):
            recasting.forget_the_sheets_stats(turn, seat)
        if self.drops_sheet or self.sheet is not None:
            seating.attach_sheet(turn, seat, self.sheet)
            self._keep_own_numbers(turn, seat)
        if self.modifier is not None:
            equipping.set_modifiers(turn, seat, self.modifier, self.stat)
        if self.sheet is not None and self.modifier is not None:
            equipping.name_stats(turn, seat.id, self.called, self.lacking)
        if self.gear is not None:
            gear_edits.set_gear(turn, seat, self.gear)
        goals.offer_goal(turn, seat, self.goal)
        turn.board = replace(turn.board, odds=self.odds)
        if former and turn.table.began and not is_renamed and (self.modifier or self.gear):
            equipping.tell_edits(turn, seat, self.modifier is not None, self.gear is not None)
        else:
            _show_if_late(turn, seat)
        if former:
            score.follow_modifiers(turn, before)
        begin_duel_if_ready(turn)

    def _name_and_means(self, seat: Seat | None) -> tuple[str, str]:
        name, means = (seat.name, seat.means) if seat else ("", "")
        return name if self.name is None else self.name, means if self.means is None else self.means

    def _sit(self, turn: ScriptedTurn, former: Seat | None) -> Seat:
        """Seats the actor. A new seat starts from any numbers that they had at this table."""
        name, means = self._name_and_means(former)
        if former and turn.table.began and turn.table.gm is not None and name == former.name:
            turn.new_card()
            return seating.rewrite(turn, former, means=means)
        seat = arriving.sit(turn, self.side, name, means, self.code)
        if former is None or former.id != seat.id:
            recasting.take_new_seat(turn, seat, former)
        return seat

    def _keep_own_numbers(self, turn: ScriptedTurn, seat: Seat) -> None:
        """Notes what the seat goes back to after this scene, unless that is known."""
        old = turn.board.combatant(seat.id)
        if self.own_stat is None or old.own:
            return
        if old.modifiers and old.lacking:  # It came with these, and no called-for stat was found.
            own = OwnNumbers(old.modifiers, old.stat)
        else:
            own = OwnNumbers(Modifiers(self.own_stat[0]), stat_name(turn, self.own_stat[1]))
        turn.board = turn.board.with_combatant(seat.id, replace(old, own=own))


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
    length: Length | None = None

    def apply(self, turn: ScriptedTurn) -> None:
        typed = self.name, self.modifier, self.gear
        if any(typed) or (turn.table.team(0) and typed != (None, None, None)):
            self._set_up_the_foe(turn)
        goals.set_goals(turn, (self.goal, self.players_goal))
        if self.length:
            turn.board = replace(turn.board, length=self.length)
        if self.strikes is not None:
            given = parse_text.strikes(self.strikes, system_of(turn.board.ruleset).strikes_name)
            for side, strikes in zip(SIDES, given, strict=True):
                turn.board = with_typed_strikes(turn.board, side, strikes)

    def _set_up_the_foe(self, turn: ScriptedTurn) -> None:
        seat = seating.opposing_seat(turn)
        # A new name alone is a correction. With a sheet or a modifier, it is someone else.
        is_renamed = seat.name and self.name not in (None, seat.name)
        if is_renamed and (self.sheet or self.modifier):
            seat = recasting.make_way_for_another_foe(turn, seat, bool(self.sheet))
        seat = seating.rewrite(turn, seat, self.name)
        if self.modifier:
            equipping.set_modifiers(turn, seat, self.modifier, self.stat or None)
        elif self.modifier is not None:
            unset = replace(turn.board.combatant(seat.id), modifiers=None, relative=None)
            turn.board = turn.board.with_combatant(seat.id, replace(unset, stat=Words()))
        if self.gear is not None:
            gear_edits.set_gear(turn, seat, self.gear, gives_back=True)
        if self.sheet:
            seating.attach_sheet(turn, seat, self.sheet)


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
        seating.opposing_seat(turn, new=True)

    def apply(self, turn: ScriptedTurn) -> None:
        seat = arriving.add_npc(turn, self.name, self.means)
        equipping.set_modifiers(turn, seat, self.modifier, self.stat)
        gear_edits.set_gear(turn, seat, self.gear)
        seating.attach_sheet(turn, seat, self.sheet)
        _show_if_late(turn, seat)


@dataclass(frozen=True)
class AddPlayer(ScriptedCommand):
    """Seats another person. In play, they take their turn from the next round."""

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
        turn.board = turn.board.with_combatant(seat.id, recasting.newcomer(turn.board))
        equipping.set_modifiers(turn, seat, self.modifier)
        turn.announce(Noted("seated", (who,), seat.id))
        _show_if_late(turn, seat)


@dataclass(frozen=True)
class SeatComputer(ScriptedCommand):
    """Seats the computer on the second side, which makes a duel a practice duel."""

    by = Role.DUELLIST
    stages = (Stage.LOBBY,)
    style: Style
    modifier: str
    gear: str = ""
    name: str = ""

    def apply(self, turn: ScriptedTurn) -> None:
        seat = seating.add_seat(turn, 1, None, npc=True)
        seat = seating.rewrite(turn, seat, self.name or f"The {self.style} computer")
        equipping.set_modifiers(turn, seat, self.modifier)
        gear_edits.set_gear(turn, seat, self.gear)
        turn.board = replace(turn.board, styles=put(turn.board.styles, 1, self.style))
        begin_duel_if_ready(turn)
