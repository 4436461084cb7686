"""Choosing a script in secret."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from engine.dice import SeededDice
from engine.errors import BadInput, LockedIn, NotAllowed, NotNow
from engine.scripted import rounds
from engine.scripted.actions import ACTIONS, EXCHANGES, Action
from engine.scripted.board import (
    Board,
    Phase,
    ScriptedCommand,
    ScriptedTurn,
    Scripting,
    pick_key,
)
from engine.scripted.secret_script import pick_of, swaps_of
from engine.scripted.styles import Style
from engine.scripted.swaps import Order, swaps_key
from engine.sides import SIDES, Side, put
from engine.table import descriptions
from engine.table.turn import Role


def slots_of(board: Board, side: Side | None, seats: Iterable[int]) -> tuple[int, ...]:
    """The slots that someone moving for these seats is asked about: the open ones, or else all."""
    scripting, mine = board.scripting, set(seats)
    if board.phase is not Phase.SCRIPTING or not scripting or side is None or board.styles[side]:
        return ()
    slots = {slot: seat for slot, seat in enumerate(scripting.actors[side]) if seat in mine}
    return tuple(n for n, seat in slots.items() if seat not in scripting.locked) or tuple(slots)


def my_turns(turn: ScriptedTurn) -> tuple[Scripting, Side, tuple[int, ...]]:
    """The round being scripted, the actor's side, and their slots in the order of play."""
    scripting, side = turn.board.scripting, turn.table.side_of(turn.who)
    if turn.board.phase is not Phase.SCRIPTING or scripting is None or side is None:
        raise NotNow("This is not the time to script: that comes at the start of each round.")
    slots = slots_of(turn.board, side, turn.my_seats)
    if not slots:
        raise NotAllowed("You have no action to choose this round.")
    order = _order_known(turn, scripting, side)
    return scripting, side, tuple(slot for slot in order if slot in slots)


def _order_known(turn: ScriptedTurn, scripting: Scripting, side: Side) -> Order:
    """The side's order, as far as the actor may know it."""
    return swaps_of(turn.conflict.known_to(turn.who), side, scripting.round).order


def _drop_an_unseen_order(turn: ScriptedTurn, side: Side, round_number: int) -> None:
    """Puts a side's turns back as they were dealt, if the actor cannot see how they were swapped.

    It is for someone who is about to write the whole script, which must then be played as written.
    """
    swaps = turn.peek(side, swaps_key(round_number))
    if swaps and turn.who not in swaps.witnesses:
        turn.take(side, swaps.key)


def _number(turn: ScriptedTurn, scripting: Scripting, side: Side, slot: int) -> int:
    """The number that the actor's picker shows beside a slot."""
    order = _order_known(turn, scripting, side)
    return 1 + (order.index(slot) if slot in order else slot)


def _expect_unlocked(scripting: Scripting, side: Side, *slots: int) -> None:
    if any(scripting.actors[side][slot] in scripting.locked for slot in slots):
        raise LockedIn("You have locked in. Tap Unlock to change your script.")


def _keep_pick(
    turn: ScriptedTurn, side: Side, key: str, action: Action, intent: str | None
) -> None:
    turn.keep_secret(side, key, action, None if intent is None else descriptions.clean(intent))


def _lock(turn: ScriptedTurn, seats: Iterable[int]) -> None:
    scripting = turn.board.scripting
    assert scripting is not None
    locked = tuple(sorted({*scripting.locked, *seats}))
    turn.board = replace(turn.board, scripting=replace(scripting, locked=locked))
    if turn.who is not None:
        turn.accept_terms([turn.who])
    if all(seat in locked for side in SIDES for seat in scripting.actors[side]):
        rounds.start_round(turn)


@dataclass(frozen=True)
class Pick(ScriptedCommand):
    """Chooses one action in secret, without locking in."""

    by = Role.PLAYER
    secret = True
    slot: int
    action: Action = field(repr=False)

    @classmethod
    def check(cls, turn: ScriptedTurn) -> None:
        my_turns(turn)

    def apply(self, turn: ScriptedTurn) -> None:
        scripting, side, slots = my_turns(turn)
        if self.slot not in slots:
            number = _number(turn, scripting, side, self.slot)
            raise NotAllowed(f"Action {number} is not yours to choose.")
        _expect_unlocked(scripting, side, self.slot)
        _keep_pick(turn, side, pick_key(scripting.round, self.slot), self.action, None)


@dataclass(frozen=True)
class Intend(ScriptedCommand):
    """Writes intents beside picks, to be revealed with them."""

    by = Role.PLAYER
    secret = True
    intents: tuple[tuple[int, str], ...] = field(repr=False)

    @classmethod
    def check(cls, turn: ScriptedTurn) -> None:
        my_turns(turn)

    def apply(self, turn: ScriptedTurn) -> None:
        scripting, side, slots = my_turns(turn)
        for slot, intent in self.intents:
            pick = pick_of(turn.secrets, side, scripting.round, slot)
            if slot not in slots or pick is None or turn.who not in pick.witnesses:
                number = _number(turn, scripting, side, slot)
                raise NotNow(f"Choose action {number} before describing it.")
            _keep_pick(turn, side, pick.key, pick.value, intent)


@dataclass(frozen=True)
class LockIn(ScriptedCommand):
    """Locks the actor's picks. By post it also takes what they say of them in advance."""

    by = Role.PLAYER
    intents: tuple[tuple[int, str], ...] = field(default=(), repr=False)
    answers_reveals: bool | None = None
    """Whether play is to wait for them at their reveals. None leaves that as it is."""

    @classmethod
    def check(cls, turn: ScriptedTurn) -> None:
        scripting, side, slots = my_turns(turn)
        for slot in slots:
            if turn.peek(side, pick_key(scripting.round, slot)) is None:
                raise NotNow(f"Choose action {_number(turn, scripting, side, slot)} first.")

    def apply(self, turn: ScriptedTurn) -> None:
        self.check(turn)
        scripting, side, slots = my_turns(turn)
        Intend(self.intents).apply(turn)
        if self.answers_reveals is not None:
            answers = turn.board.answers_reveals | {turn.me: self.answers_reveals}
            turn.board = replace(turn.board, answers_reveals=answers)
        _lock(turn, (scripting.actors[side][slot] for slot in slots))


@dataclass(frozen=True)
class Unlock(ScriptedCommand):
    by = Role.PLAYER

    def apply(self, turn: ScriptedTurn) -> None:
        scripting, _, _ = my_turns(turn)
        locked = tuple(seat for seat in scripting.locked if seat not in turn.my_seats)
        turn.board = replace(turn.board, scripting=replace(scripting, locked=locked))


@dataclass(frozen=True)
class Script(ScriptedCommand):
    """Picks and locks in at once. Intents are matched to the actions in order."""

    by = Role.PLAYER
    actions: tuple[Action, ...] = field(repr=False)
    intents: tuple[str, ...] = field(default=(), repr=False)

    def apply(self, turn: ScriptedTurn) -> None:
        scripting, side, slots = my_turns(turn)
        if len(self.actions) != len(slots):
            owed = ("one action", "two actions", "three actions")[len(slots) - 1]
            raise BadInput(
                f"You owe {owed} this round, and that was {len(self.actions)}. "
                f"Type something like {'adf'[: len(slots)]}."
            )
        if len(self.intents) > len(slots):
            raise BadInput("There are more intents than actions. Separate them with |.")
        if len(slots) == EXCHANGES:
            _drop_an_unseen_order(turn, side, scripting.round)
        intents = dict(enumerate(self.intents))
        for n, (slot, action) in enumerate(zip(slots, self.actions, strict=True)):
            _keep_pick(turn, side, pick_key(scripting.round, slot), action, intents.get(n))
        _lock(turn, (scripting.actors[side][slot] for slot in slots))


@dataclass(frozen=True)
class ComputerScript(ScriptedCommand):
    by = Role.FEINT
    side: Side
    actions: tuple[Action, ...] = field(repr=False)

    def apply(self, turn: ScriptedTurn) -> None:
        scripting = turn.board.scripting
        assert scripting is not None
        _drop_an_unseen_order(turn, self.side, scripting.round)
        for slot, action in zip(range(EXCHANGES), self.actions, strict=True):
            turn.keep_secret(self.side, pick_key(scripting.round, slot), action)
        _lock(turn, scripting.actors[self.side])


@dataclass(frozen=True)
class ScriptForMe(ScriptedCommand):
    """Fills the GM's picks as the computer would in one style, to be changed or locked in."""

    by = Role.GM
    secret = True
    style: Style = field(repr=False)

    def apply(self, turn: ScriptedTurn) -> None:
        scripting, side, slots = my_turns(turn)
        _expect_unlocked(scripting, side, *slots)
        actions = _as_the_computer_would(turn, side, self.style)
        if len(slots) == EXCHANGES:
            _drop_an_unseen_order(turn, side, scripting.round)
        for slot, action in zip(_order_known(turn, scripting, side), actions, strict=True):
            if slot in slots:
                _keep_pick(turn, side, pick_key(scripting.round, slot), action, None)


def _as_the_computer_would(turn: ScriptedTurn, side: Side, style: Style) -> tuple[Action, ...]:
    """The script that the computer would choose. It sees no picks, and has its own dice."""
    computer, view = turn.context.computer, turn.game.computer_view(turn.conflict)
    assert computer is not None, "the bot always has one"
    in_style = replace(view.board, styles=put(view.board.styles, side, style))
    seed = turn.secret_dice.roll(f"script for me.{turn.table.prompt}.{style}", 2**128)
    (script,) = computer.moves(replace(view, board=in_style), side, SeededDice(str(seed)))
    assert isinstance(script, ComputerScript)
    return script.actions


def pick_at_random(turn: ScriptedTurn, seats: tuple[int, ...]) -> None:
    """The default move while scripting: random actions for the picks that are missing."""
    scripting = turn.board.scripting
    assert scripting is not None
    for side in SIDES:
        for slot, seat in enumerate(scripting.actors[side]):
            key = pick_key(scripting.round, slot)
            if seat in seats and turn.peek(side, key) is None:
                face = turn.secret_dice.roll(f"pick.{key}.{side + 1}", len(ACTIONS))
                turn.keep_secret(side, key, ACTIONS[face - 1])
    missed = turn.board.missed_scripts | dict.fromkeys(seats, scripting.round)
    turn.board = replace(turn.board, missed_scripts=missed)
    _lock(turn, seats)
