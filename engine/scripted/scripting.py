"""Choosing a script in secret."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from engine.errors import BadInput, LockedIn, NotAllowed, NotNow
from engine.scripted import rounds
from engine.scripted.actions import ACTIONS, EXCHANGES, Action
from engine.scripted.board import Board, Phase, ScriptedCommand, ScriptedTurn, Scripting, pick_key
from engine.sides import SIDES, Side
from engine.table import descriptions
from engine.table.turn import Role


def slots_of(board: Board, side: Side | None, seats: Iterable[int]) -> tuple[int, ...]:
    """The slots that someone moving for these seats is asked about: the open ones, or else all."""
    scripting, mine = board.scripting, set(seats)
    if board.phase is not Phase.SCRIPTING or not scripting or side is None or board.styles[side]:
        return ()
    slots = {slot: seat for slot, seat in enumerate(scripting.actors[side]) if seat in mine}
    return tuple(n for n, seat in slots.items() if seat not in scripting.locked) or tuple(slots)


def _mine(turn: ScriptedTurn) -> tuple[Scripting, Side, tuple[int, ...]]:
    scripting, side = turn.board.scripting, turn.table.side_of(turn.who)
    if turn.board.phase is not Phase.SCRIPTING or scripting is None or side is None:
        raise NotNow("This is not the time to script: that comes at the start of each round.")
    slots = slots_of(turn.board, side, turn.my_seats)
    if not slots:
        raise NotAllowed("You have no action to choose this round.")
    return scripting, side, slots


def _hide(turn: ScriptedTurn, side: Side, key: str, action: Action, intent: str | None) -> None:
    turn.hide(side, key, action, None if intent is None else descriptions.clean(intent))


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
    by = Role.PLAYER
    secret = True
    slot: int
    action: Action = field(repr=False)

    @classmethod
    def check(cls, turn: ScriptedTurn) -> None:
        _mine(turn)

    def apply(self, turn: ScriptedTurn) -> None:
        scripting, side, slots = _mine(turn)
        if self.slot not in slots:
            raise NotAllowed(f"Action {self.slot + 1} is not yours to choose.")
        if scripting.actors[side][self.slot] in scripting.locked:
            raise LockedIn("You have locked in. Tap Unlock to change your script.")
        _hide(turn, side, pick_key(scripting.round, self.slot), self.action, None)


@dataclass(frozen=True)
class Intend(ScriptedCommand):
    """Writes intents beside picks, to be revealed with them."""

    by = Role.PLAYER
    secret = True
    intents: tuple[tuple[int, str], ...] = field(repr=False)

    @classmethod
    def check(cls, turn: ScriptedTurn) -> None:
        _mine(turn)

    def apply(self, turn: ScriptedTurn) -> None:
        scripting, side, slots = _mine(turn)
        for slot, intent in self.intents:
            pick = turn.peek(side, pick_key(scripting.round, slot))
            if slot not in slots or pick is None or turn.who not in pick.witnesses:
                raise NotNow(f"Choose action {slot + 1} before describing it.")
            _hide(turn, side, pick.key, pick.value, intent)


@dataclass(frozen=True)
class LockIn(ScriptedCommand):
    by = Role.PLAYER

    def apply(self, turn: ScriptedTurn) -> None:
        scripting, side, slots = _mine(turn)
        for slot in slots:
            if turn.peek(side, pick_key(scripting.round, slot)) is None:
                raise NotNow(f"Choose action {slot + 1} first.")
        _lock(turn, (scripting.actors[side][slot] for slot in slots))


@dataclass(frozen=True)
class Unlock(ScriptedCommand):
    by = Role.PLAYER

    def apply(self, turn: ScriptedTurn) -> None:
        scripting, _, _ = _mine(turn)
        locked = tuple(seat for seat in scripting.locked if seat not in turn.my_seats)
        turn.board = replace(turn.board, scripting=replace(scripting, locked=locked))


@dataclass(frozen=True)
class Script(ScriptedCommand):
    """Picks and locks in at once. Intents are matched to the actions in order."""

    by = Role.PLAYER
    actions: tuple[Action, ...] = field(repr=False)
    intents: tuple[str, ...] = field(default=(), repr=False)

    def apply(self, turn: ScriptedTurn) -> None:
        scripting, side, slots = _mine(turn)
        if len(self.actions) != len(slots):
            owed = ("one action", "two actions", "three actions")[len(slots) - 1]
            raise BadInput(
                f"You owe {owed} this round, and that was {len(self.actions)}. "
                f"Type something like {'adf'[: len(slots)]}."
            )
        if len(self.intents) > len(slots):
            raise BadInput("There are more intents than actions. Separate them with |.")
        intents = dict(enumerate(self.intents))
        for n, (slot, action) in enumerate(zip(slots, self.actions, strict=True)):
            _hide(turn, side, pick_key(scripting.round, slot), action, intents.get(n))
        _lock(turn, (scripting.actors[side][slot] for slot in slots))


@dataclass(frozen=True)
class ComputerScript(ScriptedCommand):
    by = Role.FEINT
    side: Side
    actions: tuple[Action, ...] = field(repr=False)

    def apply(self, turn: ScriptedTurn) -> None:
        scripting = turn.board.scripting
        assert scripting is not None
        for slot, action in zip(range(EXCHANGES), self.actions, strict=True):
            turn.hide(self.side, pick_key(scripting.round, slot), action)
        _lock(turn, scripting.actors[self.side])


def pick_at_random(turn: ScriptedTurn, seats: tuple[int, ...]) -> None:
    """The default move. What they had already picked stands."""
    scripting = turn.board.scripting
    assert scripting is not None
    for side in SIDES:
        for slot, seat in enumerate(scripting.actors[side]):
            key = pick_key(scripting.round, slot)
            if seat in seats and turn.peek(side, key) is None:
                face = turn.secret_dice.roll(f"pick.{key}.{side + 1}", len(ACTIONS))
                turn.hide(side, key, ACTIONS[face - 1])
    _lock(turn, seats)
